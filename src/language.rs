//! The language in use, and its strings. To add one, add a file to `locales`.

use std::{cell::Cell, pin::Pin, sync::OnceLock};

use leptos::prelude::window;

pub struct Language {
    pub code: &'static str,
    pub name: &'static str,
    pub digits: &'static str,
    pub separator: &'static str,
    /// The size of each group of digits before the last three: 3 in English, 2 in Nepali.
    pub later_groups: usize,
    /// Dates lead with Bikram Sambat.
    pub bikram_first: bool,
    /// The texts with 0 to 9 for the language's own digits, made when they are first wanted.
    western_texts: OnceLock<Vec<String>>,
    /// A file of its own. English has none: each of its texts goes with the code that shows it.
    texts: OnceLock<Vec<&'static str>>,
    fetch: fn() -> Fetching,
}

/// One string with a tab between the texts is far smaller than a table of them.
type Texts = &'static str;
type Fetching = Pin<Box<dyn Future<Output = Option<Texts>>>>;

// LANGUAGES, with English first.
include!(concat!(env!("OUT_DIR"), "/languages.rs"));

thread_local! {
    static CURRENT: Cell<usize> = const { Cell::new(0) };
    static HAS_LOCAL_DIGITS: Cell<bool> = const { Cell::new(true) };
}

impl Language {
    fn to_western(&self, text: &str) -> String {
        let western = |c: char| ('0'..='9').nth(self.digits.chars().position(|own| own == c)?);
        text.chars().map(|c| western(c).unwrap_or(c)).collect()
    }
}

pub fn current() -> &'static Language {
    &LANGUAGES[CURRENT.get()]
}

pub fn current_index() -> usize {
    CURRENT.get()
}

/// Nepali, or from any other language English.
pub fn other() -> &'static Language {
    let wanted = if current().code == "en" { "ne" } else { "en" };
    LANGUAGES.iter().find(|language| language.code == wanted).unwrap_or(current())
}

/// The ten digits that every number is written in.
pub fn digits() -> &'static str {
    if HAS_LOCAL_DIGITS.get() { current().digits } else { LANGUAGES[0].digits }
}

/// Loads the chosen language, or else the system's first that we have. If that cannot be fetched, the
/// error is its name.
pub async fn load(chosen: Option<String>) -> Result<usize, &'static str> {
    let system = window().navigator().languages().into_iter().filter_map(|tag| tag.as_string());
    let found = chosen.into_iter().chain(system).find_map(|tag| {
        LANGUAGES.iter().position(|language| tag.split(['-', '_']).next() == Some(language.code))
    });
    let index = found.unwrap_or(0);
    let language = &LANGUAGES[index];
    if language.texts.get().is_none() {
        let texts = (language.fetch)().await.ok_or(language.name)?;
        _ = language.texts.set(texts.split('\t').collect());
    }
    Ok(index)
}

/// To one that has been loaded. Strings are read once, when they are drawn, so the whole interface
/// is drawn again after this.
pub fn switch_to(loaded: usize, local_digits: bool) {
    CURRENT.set(loaded);
    HAS_LOCAL_DIGITS.set(local_digits);
}

/// One function for each string in `locales/en.toml`, and one for each table of variants.
pub mod say {
    /// The `nth` of an entry's texts. `first` is its place in every other language.
    fn text(english: &'static str, first: usize, nth: usize) -> &'static str {
        let (language, index) = (super::current(), first + nth);
        let Some(texts) = language.texts.get().filter(|_| super::current_index() > 0) else {
            return english.split('\t').nth(nth).unwrap_or_default();
        };
        if super::digits() == language.digits {
            return texts[index];
        }
        let western = || texts.iter().map(|text| language.to_western(text)).collect();
        &language.western_texts.get_or_init(western)[index]
    }

    /// In one pass, so that braces in a player's own text stay as they are.
    fn fill(template: &str, values: &[(&str, &str)]) -> String {
        let value = |name| values.iter().find(|pair| pair.0 == name).map_or("", |pair| pair.1);
        let pieces = template.split(['{', '}']).enumerate();
        pieces.map(|(index, piece)| if index % 2 == 1 { value(piece) } else { piece }).collect()
    }

    include!(concat!(env!("OUT_DIR"), "/say.rs"));
}
