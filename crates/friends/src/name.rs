//! The names of players and groups.

pub const LONGEST: usize = 40;

/// On one line, with single spaces. None if that leaves nothing to see, or too much.
pub fn tidy(typed: &str) -> Option<String> {
    let is_unseen = |c: char| {
        // The two joiners stay, since they change how Nepali is written.
        c.is_control()
            || matches!(c, '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
    };
    let words = typed.split_whitespace().map(|word| word.replace(is_unseen, ""));
    let name = Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ");
    let is_visible = name.contains(|c| !matches!(c, ' ' | '\u{200c}' | '\u{200d}'));
    (is_visible && name.chars().count() <= LONGEST).then_some(name)
}

/// For a backup, in which case and spaces mean nothing.
pub fn to_hex(name: Option<&str>) -> String {
    name.into_iter().flat_map(str::bytes).map(|byte| format!("{byte:02x}")).collect()
}

/// The text has not been tidied.
pub fn from_hex(hex: &str) -> Option<String> {
    let byte = |at: usize| u8::from_str_radix(hex.get(at..at + 2)?, 16).ok();
    String::from_utf8((0..hex.len()).step_by(2).map(byte).collect::<Option<_>>()?).ok()
}
