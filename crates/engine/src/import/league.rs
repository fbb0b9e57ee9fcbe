//! The replay of 2048league and of the old 2048verse: the word `replay`, and one character a step.
//!
//! Spaces, quotes and `>` are steps too, so at each end of a line they may belong to the game or to
//! its wrapping. Every such reading is followed for as long as its steps are legal.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    rc::Rc,
};

use super::{ELLIPSES, LONGER_THAN_A_WORD, Position, Step, is_plain_word, size_at};
use crate::{Board, Error, Game, Rules, Swipe};

pub const TAG: &str = "replay";
const AFTER_ASCII: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒá";
/// Ordinary words after "replay" can pass for a few steps, and never for this many.
const SURELY_STEPS: usize = 8;
/// No more than this many of the steps at the start of a line look like quoting.
const MOST_LIKE_QUOTING: usize = 3;
/// No program wraps lines that are shorter than this.
const NARROWEST: usize = 20;
const CODE_FENCE: &str = "```";
/// In bytes. What lies further from a replay says nothing about it.
const NEAR: usize = 256;
/// A longer run of lines with no step in them is the end.
const MOST_EMPTY_LINES: usize = 100;
const MOST_READINGS: usize = 64;
const BRACKETS: [(char, char); 8] = [
    ('"', '"'),
    ('\'', '\''),
    ('`', '`'),
    ('*', '*'),
    ('_', '_'),
    ('(', ')'),
    ('[', ']'),
    ('<', '>'),
];

fn step(c: char) -> Option<Step> {
    let number = match c {
        ' '..='~' => c as usize - 32,
        _ => 95 + AFTER_ASCII.chars().position(|other| other == c)?,
    };
    let swipe = Some([Swipe::Up, Swipe::Right, Swipe::Down, Swipe::Left][number >> 5]);
    Some(Step { swipe, x: number >> 2 & 3, y: number & 3, is_four: number & 16 != 0, millis: None })
}

/// Read as Latin-1, an accented step in UTF-8 starts with one of two letters that are no step.
fn garbled(c: char) -> Option<Error> {
    matches!(c, 'Â' | 'Ã').then_some(Error::NotLatin1).or(super::garbled(c))
}

fn opening() -> Position {
    Position::new(Board::empty(Rules::CLASSIC))
}

pub fn is_just_after_tag(before: &str) -> bool {
    before.strip_suffix(['_', ':']).unwrap_or(before).ends_with(TAG)
}

/// Where the steps may begin, likeliest first, since a mark or a size could also be read as steps.
fn beginnings(text: &str) -> Result<Vec<&str>, Error> {
    let after = &text[TAG.len().min(text.len())..];
    let marked = after.strip_prefix(['_', ':']);
    let size = size_at(marked.unwrap_or(after));
    if let Some(size) = size.filter(|&size| size != "4x4") {
        return Err(Error::OtherSize(size.into()));
    }
    let sized = size.map(|size| &marked.unwrap_or(after)[size.len()..]);
    let all = [sized.and_then(|it| it.strip_prefix(['_', ':', '-'])), sized, marked, Some(after)];
    Ok(all.into_iter().flatten().take(if after.starts_with('_') { 1 } else { 4 }).collect())
}

/// Whether a text that starts with the tag is a replay, and not words or the name of a file.
pub fn starts(before: &str, text: &str) -> bool {
    let after = &text[TAG.len().min(text.len())..];
    let first_line = |text: &str| {
        String::from_iter(text.chars().take(10 * SURELY_STEPS).take_while(|&c| !is_line_end(c)))
    };
    if let Some(steps) = after.strip_prefix('_').map(first_line) {
        let word = steps.split(' ').next().unwrap_or_default().trim_end_matches(is_punctuation);
        let is_small = |part: &str| part.chars().all(|c| c.is_ascii_lowercase());
        let is_name = word.chars().all(|c| c.is_ascii_alphanumeric() || "._-".contains(c))
            && (word.rsplit_once('.').is_some_and(|(_, end)| end.len() > 2 && is_small(end))
                || (word.len() > 4 && is_small(word)));
        return !is_name || has_steps(&steps);
    }
    let is_legal_for_long = |steps: &str| {
        let (steps, mut position) = (first_line(steps), opening());
        let legal = steps.chars().map_while(|c| position.step(step(c)?).ok().map(|_| c));
        let legal = String::from_iter(legal);
        legal.split(' ').any(|run| run.chars().count() >= SURELY_STEPS && !is_plain_word(run))
            || (position.steps > 2 && has_steps(&legal))
    };
    let is_inside_a_word = before.ends_with(|c: char| c.is_alphanumeric() || c == '/');
    !is_inside_a_word && beginnings(text).map_or(true, |all| all.into_iter().any(is_legal_for_long))
}

fn is_punctuation(c: char) -> bool {
    ".,!?;:".contains(c)
}

fn is_line_end(c: char) -> bool {
    matches!(c, '\n' | '\r')
}

fn is_quoting(c: char) -> bool {
    c.is_whitespace() || matches!(c, '>' | '|' | '\u{feff}')
}

/// One step in four is a swipe left, which is an accented letter.
fn has_steps(text: &str) -> bool {
    text.split_whitespace().filter(|word| !word.contains("://")).any(|word| {
        let is_accented = |part: &str| part.contains(|c| AFTER_ASCII.contains(c));
        let mut parts = word.split(|c: char| c.is_ascii_punctuation());
        parts.any(|part| is_accented(part) && (part.chars().count() < 3 || !is_plain_word(part)))
            || word.chars().filter_map(step).count() >= LONGER_THAN_A_WORD
    })
}

/// What stands before a replay on its line.
struct Setting<'a> {
    /// Its later lines may start with this too.
    quoting: &'a str,
    /// What would close the quote or bracket that opens just before it.
    closing: Option<char>,
    /// It is part of a sentence, so punctuation may follow it.
    is_in_a_sentence: bool,
    /// It opens a block of Markdown's code.
    is_fenced: bool,
    /// Of the line up to its first step.
    width: usize,
}

impl<'a> Setting<'a> {
    fn new(before: &'a str) -> Self {
        let before = &before[before.ceil_char_boundary(before.len().saturating_sub(NEAR))..];
        let line = before.rsplit(is_line_end).next().unwrap_or_default();
        let line = line.trim_start_matches('\u{feff}');
        let words = line.trim_start_matches(is_quoting);
        let closing = BRACKETS.iter().find(|(opening, _)| words.ends_with(*opening));
        Self {
            width: words.chars().count() + TAG.len() + 1,
            is_fenced: before.trim_end_matches(is_quoting).ends_with(CODE_FENCE),
            quoting: &line[..line.len() - words.len()],
            closing: closing.map(|&(_, closing)| closing),
            is_in_a_sentence: !words.is_empty()
                || before.trim_end_matches(is_quoting).ends_with(':'),
        }
    }

    /// Whether the quote that opened before the game, if any, closes at the start of `rest`.
    fn is_closed_by(&self, rest: &str) -> bool {
        self.closing.is_none_or(|closing| {
            let after = rest.trim_start_matches(is_quoting).strip_prefix(closing);
            let after = after.or(rest.trim_start_matches(is_punctuation).strip_prefix(closing));
            after.is_some_and(|it| !it.starts_with(|c: char| c.is_alphanumeric() || c == closing))
        })
    }

    /// Whether the game may end where `rest` of the text is left, and if so whether that is likely.
    fn may_end_before(&self, rest: &str) -> Option<bool> {
        if self.closing.is_some() {
            let is_line_end = rest.chars().next().is_none_or(is_line_end);
            return self.is_closed_by(rest).then_some(true).or(is_line_end.then_some(false));
        }
        let after = rest.trim_start_matches(|c| is_punctuation(c) && self.is_in_a_sentence);
        let after = after.split(is_line_end).next().unwrap_or_default();
        // An emoji may touch the last step. Letters that do are steps in some other encoding.
        let touching = after.split(char::is_whitespace).next().unwrap_or_default();
        let is_a_gap = touching.chars().next().is_none_or(|c| step(c).is_none())
            && !touching.contains(char::is_alphanumeric);
        let word = after.trim_start().split([' ', '\t', '\'', '’']).next();
        let word = word.map(|word| word.trim_end_matches(is_punctuation));
        // A capital or two after a space are as likely to be steps.
        let is_long =
            |word: &str| word.len() > 2 - usize::from(word.starts_with(char::is_lowercase));
        let is_words = word.is_some_and(|word| is_long(word) && is_plain_word(word));
        let is_foreign = after.trim_start().starts_with(|c| step(c).is_none());
        is_a_gap
            .then_some(self.is_in_a_sentence || after.trim().is_empty() || is_words || is_foreign)
    }
}

/// One way to read the lines so far.
#[derive(Clone)]
struct Reading<'a> {
    position: Position,
    /// Of its steps, so that two ways to the same game count as one.
    hash: u64,
    taken: Option<Rc<Taken<'a>>>,
}

/// The pieces of text that are a reading's steps, last first.
struct Taken<'a>(&'a str, Option<Rc<Taken<'a>>>);

impl Drop for Taken<'_> {
    // A long list would otherwise overflow the stack.
    fn drop(&mut self) {
        while let Some(mut earlier) = self.1.take().and_then(Rc::into_inner) {
            self.1 = earlier.1.take();
        }
    }
}

impl<'a> Reading<'a> {
    fn step(&mut self, c: char) -> Result<(), Error> {
        let step = step(c).ok_or_else(|| garbled(c).unwrap_or(self.position.illegal()))?;
        self.position.step(step)?;
        let mut hasher = DefaultHasher::new();
        (self.hash, step).hash(&mut hasher);
        self.hash = hasher.finish();
        Ok(())
    }

    /// Notes the text of the steps that were made since this was last called.
    fn having_taken(&self, piece: &'a str) -> Self {
        Self { taken: Some(Rc::new(Taken(piece, self.taken.clone()))), ..self.clone() }
    }

    fn game(&self) -> Result<Game, Error> {
        let pieces = std::iter::successors(self.taken.as_deref(), |taken| taken.1.as_deref());
        let pieces = Vec::from_iter(pieces.map(|taken| taken.0));
        opening().play(pieces.into_iter().rev().flat_map(str::chars).filter_map(step))
    }
}

struct Search<'a> {
    setting: &'a Setting<'a>,
    text: &'a str,
    /// What lies before here is surely more steps than words.
    words_from: usize,
    /// Those that have reached the end of the latest line.
    going_on: Vec<Reading<'a>>,
    /// Each with whether it is a likely place to end.
    ended: Vec<(Reading<'a>, bool)>,
    /// Of the reading that got furthest, with its number of steps.
    flaw: (usize, Error),
    has_met_an_ellipsis: bool,
}

impl<'a> Search<'a> {
    fn run(setting: &'a Setting<'a>, text: &'a str) -> Result<Game, Error> {
        let place = |part: &str| part.as_ptr().addr() - text.as_ptr().addr();
        let last_steps = text.split_whitespace().rfind(|word| has_steps(word));
        let mut search = Self {
            setting,
            text,
            words_from: last_steps.map_or(0, |word| {
                let accent = word.rfind(|c| AFTER_ASCII.contains(c));
                place(word) + 1 + accent.unwrap_or(word.len().saturating_sub(SURELY_STEPS))
            }),
            going_on: vec![Reading { position: opening(), hash: 0, taken: None }],
            ended: Vec::new(),
            flaw: (0, Error::ImportCutShort),
            has_met_an_ellipsis: false,
        };
        let (mut width, mut empty_lines) = (setting.width, 0);
        for (index, line) in text.split(is_line_end).enumerate() {
            match index {
                0 => search.going_on.pop().into_iter().for_each(|it| search.follow(it, line)),
                _ => search.follow_a_later_line(line, width),
            }
            let length = line.strip_prefix(setting.quoting).unwrap_or(line).chars().count();
            width = width.max(length + if index == 0 { setting.width } else { 0 });
            if search.going_on.len().max(search.ended.len()) > MOST_READINGS {
                return Err(Error::UnclearEnd);
            }
            empty_lines = if line.chars().all(is_quoting) { empty_lines + 1 } else { 0 };
            if search.going_on.is_empty() || empty_lines > MOST_EMPTY_LINES {
                break;
            }
        }
        search.only_game()
    }

    /// `width` is that of the longest line so far.
    fn follow_a_later_line(&mut self, line: &'a str, width: usize) {
        let quoting = self.setting.quoting;
        let line = line.strip_prefix(quoting).unwrap_or(line);
        let is_fence = self.setting.is_fenced && line.trim_end() == CODE_FENCE;
        if line.is_empty() || line == quoting.trim_end() || is_fence {
            return;
        }
        let margin = line.len() - line.trim_start_matches(is_quoting).len();
        let earlier = line[..margin].char_indices().rev().take(MOST_LIKE_QUOTING);
        let starts = Vec::from_iter(earlier.map(|(at, _)| at).chain([margin]));
        let first_word = line[margin..].chars().take_while(|&c| c != ' ').count();
        let may_be_wrapped = first_word > 0 && width + 1 + first_word >= NARROWEST;
        for reading in std::mem::take(&mut self.going_on) {
            // Mail breaks a line at a space, and drops it.
            let mut spaced = reading.clone();
            let is_dropped = may_be_wrapped && spaced.step(' ').is_ok();
            for reading in is_dropped.then(|| spaced.having_taken(" ")).into_iter().chain([reading])
            {
                starts.iter().for_each(|&start| self.follow(reading.clone(), &line[start..]));
            }
        }
    }

    /// Takes a line's steps for as long as they are legal, and notes each place where it may stop.
    fn follow(&mut self, mut reading: Reading<'a>, line: &'a str) {
        let start = line.as_ptr().addr() - self.text.as_ptr().addr();
        let padding = line.trim_end().len();
        for (at, next) in
            line.char_indices().map(|(at, c)| (at, Some(c))).chain([(line.len(), None)])
        {
            let rest = &self.text[start + at..self.text.floor_char_boundary(start + at + NEAR)];
            if reading.position.is_over() {
                return self
                    .end(reading.having_taken(&line[..at]), self.setting.is_closed_by(rest));
            }
            let is_garbled = next.and_then(garbled).is_some();
            let may_end = at > 0 && start + at >= self.words_from && !is_garbled;
            self.has_met_an_ellipsis |=
                may_end && ELLIPSES.iter().any(|it| rest.trim_start().starts_with(it));
            if let Some(is_likely) = may_end.then(|| self.setting.may_end_before(rest)).flatten() {
                self.end(reading.having_taken(&line[..at]), is_likely);
            }
            if at >= padding && self.going_on.iter().all(|other| other.hash != reading.hash) {
                self.going_on.push(reading.having_taken(&line[..at]));
            }
            if let Some(Err(flaw)) = next.map(|c| reading.step(c)) {
                if reading.position.steps >= self.flaw.0 {
                    self.flaw = (reading.position.steps, flaw);
                }
                return;
            }
        }
    }

    fn end(&mut self, reading: Reading<'a>, is_likely: bool) {
        match self.ended.iter_mut().find(|(other, _)| other.hash == reading.hash) {
            Some((_, was_likely)) => *was_likely |= is_likely,
            None if reading.position.has_begun() => self.ended.push((reading, is_likely)),
            None => {}
        }
    }

    /// Words hardly ever finish a game, so a reading that does outranks another that is as likely.
    fn only_game(self) -> Result<Game, Error> {
        let (furthest, flaw) = self.flaw;
        let rank = |(it, is_likely): &(Reading, bool)| (*is_likely, it.position.is_over());
        let best = self.ended.iter().map(rank).max();
        let mut readings = self.ended.iter().filter(|it| Some(rank(it)) == best);
        match (readings.next(), readings.next()) {
            (Some((reading, _)), None) if reading.position.is_over() => reading.game(),
            _ if matches!(flaw, Error::NotUnicode | Error::NotLatin1) => Err(flaw),
            _ if self.has_met_an_ellipsis => Err(Error::ImportCutShort),
            (None, _) => Err(flaw),
            (Some((reading, _)), _) if furthest >= reading.position.steps + SURELY_STEPS => {
                Err(flaw)
            }
            (Some((reading, _)), None) => reading.game(),
            (Some(_), Some(_)) => Err(Error::UnclearEnd),
        }
    }
}

/// `text` starts with the tag.
pub fn read(before: &str, text: &str) -> Result<Game, Error> {
    let setting = Setting::new(before);
    let mut readings = beginnings(text)?.into_iter().map(|steps| Search::run(&setting, steps));
    match readings.next().unwrap_or(Err(Error::NoRecord)) {
        Err(flaw @ Error::IllegalStep(..=SURELY_STEPS)) => {
            readings.find(Result::is_ok).unwrap_or(Err(flaw))
        }
        first => first,
    }
}
