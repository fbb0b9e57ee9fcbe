//! Players' names.

use caseless::Caseless;
use dobbar_sync::Reason;
use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

/// Counted as a reader would: a letter with its vowel signs is one.
const MAX_GRAPHEMES: usize = 24;
/// A grapheme may carry any number of marks.
const MAX_BYTES: usize = 320;

pub struct Name {
    pub shown: String,
    /// The same for names that differ only in case or Unicode form.
    pub key: String,
}

/// Devanagari uses the two joiners to pick a letter's shape, so a name may have them.
fn is_joiner(c: char) -> bool {
    matches!(c, '\u{200c}' | '\u{200d}' | '\u{fe00}'..='\u{fe0f}')
}

/// Characters that hide, or that turn the text around them.
fn is_deceptive(c: char) -> bool {
    c.is_control()
        || matches!(
            c,
            '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{180b}'..='\u{180f}'
        )
        || matches!(c, '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}')
        || matches!(
            c,
            '\u{2800}' | '\u{3164}' | '\u{feff}' | '\u{ffa0}' | '\u{e0000}'..='\u{e0fff}'
        )
}

fn tidy(typed: &str) -> String {
    typed.split_whitespace().collect::<Vec<_>>().join(" ").nfc().collect()
}

/// What a name is looked up by.
pub fn key(typed: &str) -> String {
    tidy(typed).chars().filter(|&c| !is_joiner(c)).nfkd().default_case_fold().nfkc().collect()
}

impl Name {
    pub fn new(typed: &str) -> Result<Self, Reason> {
        let (shown, key) = (tidy(typed), key(typed));
        // The minimum is in code points, because one syllable such as श्री is a whole name.
        let is_valid = key.trim().chars().count() >= 2
            && shown.len() <= MAX_BYTES
            && shown.graphemes(true).count() <= MAX_GRAPHEMES
            && !shown.contains(is_deceptive);
        is_valid.then_some(Self { shown, key }).ok_or(Reason::BadName)
    }
}
