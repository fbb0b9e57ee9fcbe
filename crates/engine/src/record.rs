//! A whole game as one line of text: `dobbar1 classic daily/2026-12-25 LDRD [4]`.

use std::{fmt, str::FromStr};

use crate::{Deal, Error, Game, Rules, Swipe, error::excerpt, text};

pub const MAX_MOVES: usize = 10_000_000;

const NAME: &str = "dobbar";
const TAG: &str = "dobbar1";

/// With no moves, a record is a challenge.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Record {
    pub rules: Rules,
    pub deal: Deal,
    pub moves: Vec<Swipe>,
}

impl Record {
    /// Finds the first whole record in any text. If there is none, the error is about the first
    /// thing that began like one. Only [`Self::replay`] checks that the moves are legal.
    pub fn find(bytes: &[u8]) -> Result<Self, Error> {
        if bytes.len() > text::MAX_BYTES {
            return Err(Error::TooLarge);
        }
        let text = text::tidy(bytes);
        let (mut flaw, mut other_tag) = (None, None);
        for (start, _) in text.match_indices(NAME) {
            match Self::read_start(&text[start..]) {
                Ok(record) => return Ok(record),
                Err(Error::NoRecord) => {}
                Err(error @ Error::UnknownTag(_)) => other_tag = other_tag.or(Some(error)),
                Err(error) => flaw = flaw.or(Some(error)),
            }
        }
        Err(flaw.or(other_tag).unwrap_or(Error::NoRecord))
    }

    /// Reads the record that begins some [`text::tidy`] text.
    fn read_start(text: &str) -> Result<Self, Error> {
        let (tag, rest) = field(text).ok_or(Error::NoRecord)?;
        if tag != TAG {
            let version = tag.strip_prefix(NAME).filter(|v| v.starts_with(char::is_numeric));
            return Err(version.map_or(Error::NoRecord, |_| Error::UnknownTag(excerpt(tag))));
        }
        // A field that runs into the end of the text may itself have been cut.
        let whole_field = |text| field(text).filter(|(_, rest)| !rest.trim_start().is_empty());
        let (rules, rest) = whole_field(rest).ok_or(Error::MissingCount)?;
        let rules = rules.parse()?;
        let (deal, rest) = whole_field(rest).ok_or(Error::MissingCount)?;
        let deal = deal.parse()?;

        let is_move = |c: char| c == ' ' || Swipe::from_letter(c).is_some();
        let (letters, rest) = rest.split_at(rest.find(|c| !is_move(c)).unwrap_or(rest.len()));
        let moves: Vec<Swipe> = letters.chars().filter_map(Swipe::from_letter).collect();
        let said = count(rest).ok_or(Error::MissingCount)?;
        if moves.len() > MAX_MOVES || said > MAX_MOVES as u64 {
            return Err(Error::TooLarge);
        }
        if said != moves.len() as u64 {
            return Err(Error::WrongCount { said, found: moves.len() });
        }
        Ok(Self { rules, deal, moves })
    }

    /// A day's deal is ranked under the classic rules alone.
    pub fn can_be_ranked(&self) -> bool {
        self.deal.date().is_none() || self.rules == Rules::CLASSIC
    }

    /// The same luck, with no moves.
    pub fn challenge(&self) -> Self {
        Self { moves: Vec::new(), ..*self }
    }

    /// Refuses a move that moves nothing.
    pub fn replay(&self) -> Result<Game, Error> {
        Game::new(self.rules, self.deal).after(&self.moves)
    }
}

/// The next word and what follows it. No real field is long, and cutting long ones keeps the
/// search through a large text linear.
fn field(text: &str) -> Option<(&str, &str)> {
    const LONGEST: usize = 48;
    let text = text.trim_start();
    let mut ends = text.char_indices().filter(|&(at, c)| matches!(c, ' ' | '[') || at > LONGEST);
    let end = ends.next().map_or(text.len(), |(at, _)| at);
    (end > 0).then(|| text.split_at(end))
}

fn count(text: &str) -> Option<u64> {
    let inside = text.strip_prefix('[')?;
    let (digits, rest) = inside.split_at(inside.find(|c: char| c != ' ' && !c.is_ascii_digit())?);
    digits.replace(' ', "").parse().ok().filter(|_| rest.starts_with(']'))
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letters: String = self.moves.iter().map(|swipe| swipe.letter()).collect();
        let gap = if letters.is_empty() { "" } else { " " };
        write!(f, "{TAG} {} {} {letters}{gap}[{}]", self.rules, self.deal, self.moves.len())
    }
}

impl FromStr for Record {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::find(text.as_bytes())
    }
}
