//! The language in use, and its strings. To add one, add a file to `locales`.

use std::cell::Cell;

use leptos::prelude::window;

pub struct Language {
    pub code: &'static str,
    pub name: &'static str,
    pub digits: &'static str,
    pub separator: &'static str,
    /// The size of each group of digits before the last three: 3 in English, 2 in Nepali.
    pub later_groups: usize,
    texts: &'static [&'static str],
}

/// English first.
pub static LANGUAGES: &[Language] = include!(concat!(env!("OUT_DIR"), "/languages.rs"));

thread_local! {
    static CURRENT: Cell<usize> = const { Cell::new(0) };
}

pub fn current() -> &'static Language {
    &LANGUAGES[CURRENT.get()]
}

/// Takes the chosen language, or else the system's first that we have. Strings are read once,
/// when they are drawn, so the whole interface is drawn again after this.
pub fn switch_to(chosen: Option<String>) {
    let system = window().navigator().languages().into_iter().filter_map(|tag| tag.as_string());
    let found = chosen.into_iter().chain(system).find_map(|tag| {
        LANGUAGES.iter().position(|language| tag.split(['-', '_']).next() == Some(language.code))
    });
    CURRENT.set(found.unwrap_or(0));
}

/// One function for each string in `locales/en.toml`, and one for each table of variants.
pub mod say {
    fn text(index: usize) -> &'static str {
        super::current().texts[index]
    }

    /// In one pass, so that braces in a player's own text stay as they are.
    fn fill(template: &str, values: &[(&str, &str)]) -> String {
        let value = |name| values.iter().find(|pair| pair.0 == name).map_or("", |pair| pair.1);
        let pieces = template.split(['{', '}']).enumerate();
        pieces.map(|(index, piece)| if index % 2 == 1 { value(piece) } else { piece }).collect()
    }

    include!(concat!(env!("OUT_DIR"), "/say.rs"));
}
