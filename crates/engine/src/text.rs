//! Undoes what chat apps, mail and Notepad do to text on its way from one player to another.

use crate::{Error, error::excerpt};

/// The most input that a record may come in.
pub const MAX_BYTES: usize = 16 << 20;

/// The largest number that anybody may type.
pub const MAX_NUMBER: u64 = 1_000_000_000_000_000_000;

/// A file's text. A `.vrs` file is Latin-1 and any other is UTF-8, unless a byte-order mark says
/// otherwise. What cannot be read becomes U+FFFD. A browser does the same in crates/web/js/device.js.
#[cfg(not(target_family = "wasm"))]
pub fn decode<'a>(file_name: &str, bytes: &'a [u8]) -> std::borrow::Cow<'a, str> {
    let is_latin_1 = file_name.to_ascii_lowercase().ends_with(".vrs");
    (if is_latin_1 { encoding_rs::WINDOWS_1252 } else { encoding_rs::UTF_8 }).decode(bytes).0
}

pub(crate) fn is_rich(text: &str) -> bool {
    text.starts_with("{\\rtf")
}

/// Why nothing could be read from a text, if that is because of how it was saved.
pub fn check_plain(text: &str) -> Result<(), Error> {
    match text.contains(char::REPLACEMENT_CHARACTER) {
        _ if is_rich(text) => Err(Error::RichText),
        true => Err(Error::NotUnicode),
        false => Ok(()),
    }
}

/// Gives lower case, ASCII digits and hyphens, no invisible characters, and a plain space for
/// every kind of white space and quoting.
pub fn tidy(text: &str) -> String {
    text.chars().filter_map(plain).map(|c| c.to_ascii_lowercase()).collect()
}

/// As [`tidy`], without any spaces or backslashes, so that a line may have been broken anywhere.
pub fn squeeze(text: &str) -> String {
    let mut squeezed = String::with_capacity(text.len());
    let kept = text.chars().filter_map(plain).filter(|c| !matches!(c, ' ' | '\\'));
    squeezed.extend(kept.map(|c| c.to_ascii_lowercase()));
    squeezed
}

pub(crate) fn plain(c: char) -> Option<char> {
    match c {
        '\0' | '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{180e}' | '\u{feff}' => None,
        '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' => None,
        '"' | '\'' | '`' | '>' | '\u{2018}'..='\u{201f}' | char::REPLACEMENT_CHARACTER => Some(' '),
        '\u{2010}'..='\u{2015}' | '\u{2043}' | '\u{2212}' | '\u{2e3a}' | '\u{2e3b}' => Some('-'),
        '\u{fe58}' | '\u{fe63}' | '\u{ff0d}' => Some('-'),
        '०'..='९' => char::from_digit(u32::from(c) - u32::from('०'), 10),
        _ if c.is_whitespace() || c.is_control() => Some(' '),
        _ => Some(c),
    }
}

/// Reads a whole number up to 10^18, in either script, plain or grouped as 1,234,567 or 12,34,567.
/// Anything that might be a fraction, such as 1,5 or 1.234, is refused rather than guessed.
pub fn number(typed: &str) -> Result<u64, Error> {
    let text = tidy(typed);
    let text = text.trim();
    if text.starts_with('-') {
        return Err(Error::Negative(excerpt(typed)));
    }
    let groups: Vec<&str> = text.split([',', '_', ' ']).collect();
    let grouped_well = match groups[..] {
        [first, ref middle @ .., last] => {
            first.len() <= 3 && last.len() == 3 && middle.iter().all(|g| matches!(g.len(), 2 | 3))
        }
        _ => true,
    };
    let is_digits = |group: &&str| !group.is_empty() && group.bytes().all(|b| b.is_ascii_digit());
    if !grouped_well || !groups.iter().all(is_digits) {
        return Err(Error::NotANumber(excerpt(typed)));
    }
    groups.concat().parse().ok().filter(|&n| n <= MAX_NUMBER).ok_or(Error::NumberTooLarge)
}
