//! A message without what travel has added: spaces, line breaks, quoting, backslashes and percent
//! escapes. Tags are looked for in this, so a line may have been broken anywhere.

use crate::text;

/// Stands for any character outside ASCII, so that each has one byte.
const OTHER: char = '\u{7f}';

pub(super) struct Unwrapped<'a> {
    pub original: &'a str,
    pub text: String,
    /// Where each character of `text` began in the original.
    origins: Vec<u32>,
}

impl<'a> Unwrapped<'a> {
    /// The original must be within [`text::MAX_BYTES`].
    pub fn new(original: &'a str) -> Self {
        let mut this = Self { original, text: String::new(), origins: Vec::new() };
        for (origin, c) in original.char_indices() {
            let mut next = Some((origin as u32, c));
            // An escape may give a character of another, as in a link that was wrapped twice.
            while let Some((origin, c)) = next {
                next = this.push(origin, c).and_then(|()| this.pop_escape());
            }
        }
        this
    }

    fn push(&mut self, origin: u32, c: char) -> Option<()> {
        let c = text::plain(c).filter(|c| !matches!(c, ' ' | '\\'))?;
        self.text.push(if c.is_ascii() { c } else { OTHER });
        self.origins.push(origin);
        Some(())
    }

    fn pop_escape(&mut self) -> Option<(u32, char)> {
        let start = self.text.len().checked_sub(3)?;
        let [b'%', high @ b'0'..=b'7', low] = self.text.as_bytes()[start..] else { return None };
        let c = char::from_u32(16 * u32::from(high - b'0') + char::from(low).to_digit(16)?)?;
        let origin = self.origins[start];
        self.text.truncate(start);
        self.origins.truncate(start);
        Some((origin, c))
    }

    /// Where the character at this place began in the original.
    pub fn origin(&self, at: usize) -> usize {
        self.origins.get(at).map_or(self.original.len(), |&origin| origin as usize)
    }

    /// The place of the first character that began here in the original, or later.
    pub fn place(&self, origin: usize) -> usize {
        self.origins.partition_point(|&it| (it as usize) < origin)
    }

    /// What was dropped between this character and the one before it.
    fn gap_before(&self, at: usize) -> &'a str {
        &self.original[self.origin(at.saturating_sub(1))..self.origin(at)]
    }

    /// Whether these characters were one word, apart from the ends of lines.
    pub fn is_one_word(&self, start: usize, end: usize) -> bool {
        let mut gaps = (start + 1..end).map(|at| self.gap_before(at));
        gaps.all(|gap| !gap.contains(char::is_whitespace) || gap.contains(['\n', '\r']))
    }

    /// Whether a word ended just before this place.
    pub fn is_word_end(&self, at: usize) -> bool {
        !self.text[at..].starts_with(|c: char| c.is_ascii_alphanumeric())
            || self.gap_before(at).contains(char::is_whitespace)
    }
}
