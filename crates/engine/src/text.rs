//! Undoes what chat apps, mail and Notepad do to text on its way from one player to another.

use std::borrow::Cow;

use crate::{Error, error::excerpt};

/// The most input that a record may come in.
pub const MAX_BYTES: usize = 16 << 20;

/// The largest number that anybody may type.
pub const MAX_NUMBER: u64 = 1_000_000_000_000_000_000;

/// Reads UTF-8, or UTF-16 that starts with a byte-order mark. In UTF-16 without one, and in
/// Windows-1252, ASCII is surrounded by NUL and U+FFFD, which tidying removes.
#[cfg(not(target_family = "wasm"))]
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// A browser has decoded its files already, so it need not download encoding_rs's tables.
#[cfg(target_family = "wasm")]
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    String::from_utf8_lossy(bytes)
}

/// Gives lower case, ASCII digits and hyphens, no invisible characters, and a plain space for
/// every kind of white space and quoting.
pub fn tidy(text: &str) -> String {
    text.chars().filter_map(plain).map(|c| c.to_ascii_lowercase()).collect()
}

/// As [`tidy`], without any spaces, so that a line may have been broken anywhere.
pub fn squeeze(text: &str) -> String {
    let mut squeezed = squeeze_keeping_case(text);
    squeezed.make_ascii_lowercase();
    squeezed
}

pub(crate) fn squeeze_keeping_case(text: &str) -> String {
    let mut squeezed = String::with_capacity(text.len());
    squeezed.extend(text.chars().filter_map(plain).filter(|&c| c != ' '));
    squeezed
}

fn plain(c: char) -> Option<char> {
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
