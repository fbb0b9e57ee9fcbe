//! Undoes what chat apps, mail and Notepad do to text on its way from one player to another.

use crate::{Error, error::excerpt};

/// The most input that a record may come in.
pub const MAX_BYTES: usize = 16 << 20;

/// The largest number that anybody may type.
pub const MAX_NUMBER: u64 = 1_000_000_000_000_000_000;

/// Decodes UTF-8 or UTF-16 and returns it in lower case, with ASCII digits, without invisible
/// characters, and with a plain space for every kind of white space and quoting.
pub fn tidy(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    if let Some(unit) = utf16_order(bytes) {
        let units = bytes.chunks_exact(2).map(|pair| unit([pair[0], pair[1]]));
        let decoded = char::decode_utf16(units).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER));
        text.extend(decoded.filter_map(plain));
        return text;
    }
    for chunk in bytes.utf8_chunks() {
        text.extend(chunk.valid().chars().filter_map(plain));
        // Windows-1252 has its curly quotes and its no-break space at these bytes.
        text.extend(chunk.invalid().iter().map(|byte| match byte {
            0x91..=0x94 | 0xa0 => ' ',
            _ => char::REPLACEMENT_CHARACTER,
        }));
    }
    text
}

/// ASCII in UTF-16 has a zero in every other byte, which tells the order even without a mark.
fn utf16_order(bytes: &[u8]) -> Option<fn([u8; 2]) -> u16> {
    const SHORTEST_TAG: usize = 7;
    let zeros = |first: usize| bytes.iter().skip(first).step_by(2).filter(|&&b| b == 0).count();
    let (even, odd) = (zeros(0), zeros(1));
    match bytes {
        [0xff, 0xfe, ..] => Some(u16::from_le_bytes),
        [0xfe, 0xff, ..] => Some(u16::from_be_bytes),
        _ if odd >= even + SHORTEST_TAG => Some(u16::from_le_bytes),
        _ if even >= odd + SHORTEST_TAG => Some(u16::from_be_bytes),
        _ => None,
    }
}

fn plain(c: char) -> Option<char> {
    match c {
        '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{180e}' | '\u{feff}' => None,
        '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' => None,
        '"' | '\'' | '`' | '>' | '\u{2018}'..='\u{201f}' => Some(' '),
        '०'..='९' => char::from_digit(u32::from(c) - u32::from('०'), 10),
        _ if c.is_whitespace() => Some(' '),
        _ => Some(c.to_ascii_lowercase()),
    }
}

/// Reads a whole number up to 10^18, in either script, plain or grouped as 1,234,567 or 12,34,567.
/// Anything that might be a fraction, such as 1,5 or 1.234, is refused rather than guessed.
pub fn number(typed: &str) -> Result<u64, Error> {
    let text = tidy(typed.as_bytes());
    let text = text.trim();
    if text.starts_with(['-', '−']) {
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
