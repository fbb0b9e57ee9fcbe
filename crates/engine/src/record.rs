//! A whole game as one line of text: `dobbar1 classic daily/2026-12-25 LDRD [4]`.

use std::{fmt, str::FromStr};

use crate::{Deal, Error, Game, Rules, Sent, Swipe, error::excerpt, message};

pub const MAX_MOVES: usize = 10_000_000;

pub(crate) const NAME: &str = "dobbar";
const VERSION: char = '1';

/// With no moves, a record is a challenge.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Record {
    pub rules: Rules,
    pub deal: Deal,
    pub moves: Vec<Swipe>,
}

impl Record {
    /// Finds the first whole record or link in any text, and what it was sent for. With none, the
    /// error is about what began like one. Only [`Self::replay`] checks that the moves are legal.
    pub fn find(text: &str) -> Result<(Self, Sent), Error> {
        message::first_record(text)
    }

    /// Reads squeezed text such as `1classicdaily/2026-12-25ldrd[4]`. Every field ends by its own
    /// form, so none needs a space after it.
    pub(crate) fn read_after_name(text: &str) -> Result<Self, Error> {
        let other_tag = || Error::UnknownTag(NAME.chars().chain(text.chars().next()).collect());
        let rest = text.strip_prefix(VERSION).ok_or_else(other_tag)?;
        let (fields, rest) = rest.split_once('[').ok_or(Error::MissingCount)?;
        let said = count(rest).ok_or(Error::MissingCount)?;
        let (rules, deal, letters) = split_fields(fields)?;
        let (rules, deal) = (rules.parse()?, deal.parse()?);
        if letters.len() > MAX_MOVES || said > MAX_MOVES as u64 {
            return Err(Error::TooLarge);
        }
        let moves = Swipe::from_letters(letters).ok_or(Error::MissingCount)?;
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

/// Parts the rules, the deal and the moves, which have run together.
fn split_fields(text: &str) -> Result<(&str, &str, &str), Error> {
    const SEED_DIGITS: usize = 16;
    let unknown = || Error::UnknownDeal(excerpt(text));
    let (before, after) = text.split_once('/').ok_or_else(unknown)?;
    let (rules, length) = if let Some(rules) = before.strip_suffix("daily") {
        (rules, after.bytes().take_while(|&c| c.is_ascii_digit() || c == b'-').count())
    } else {
        // D and E are both digits and swipes, so a seed ends by its length.
        let digits = after.bytes().take(SEED_DIGITS).take_while(u8::is_ascii_hexdigit).count();
        (before.strip_suffix("seed").ok_or_else(unknown)?, digits)
    };
    let (deal, letters) = text[rules.len()..].split_at(before.len() - rules.len() + 1 + length);
    Ok((rules, deal, letters))
}

fn count(after_bracket: &str) -> Option<u64> {
    let (digits, _) = after_bracket.split_once(']')?;
    digits.parse().ok().filter(|_| !digits.starts_with('+'))
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { rules, deal, moves } = self;
        write!(f, "{NAME}{VERSION} {rules} {deal} ")?;
        // In pieces, so that a long game is not copied once more.
        moves.chunks(4096).try_for_each(|piece| f.write_str(&Swipe::letters(piece)))?;
        write!(f, "{}[{}]", if moves.is_empty() { "" } else { " " }, moves.len())
    }
}

impl FromStr for Record {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::find(text).map(|(record, _)| record)
    }
}
