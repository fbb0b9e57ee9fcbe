//! A record as the fragment of a link: `#game1/classic/daily/2026-12-25/4/<moves><check>`.
//! This is a public format: see docs/formats.md.
//!
//! It ends in letters and digits alone, which no chat app takes for punctuation or mark-up, and its
//! count says where it ends, so whatever follows it is ignored.

use crate::{Error, MAX_MOVES, Record, Swipe};

const VERSION: &str = "1";
const DIGITS: &[u8; 62] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const BASE: u64 = DIGITS.len() as u64;
/// Moves are written in groups, each as many as fit in this many digits.
const GROUP_DIGITS: u32 = 10;
const CHECK_DIGITS: u32 = 6;

/// What a game was sent for. A record that is written out is always sent to be watched.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sent {
    ToWatch,
    ToBeat,
}

impl Sent {
    pub(crate) fn tag(self) -> &'static str {
        match self {
            Self::ToWatch => "game",
            Self::ToBeat => "beat",
        }
    }
}

impl Record {
    /// With its `#`.
    pub fn fragment(&self, sent: Sent) -> String {
        let Self { rules, deal, moves } = self;
        let (name, ways) = (rules.to_string().replace(':', "."), self.ways());
        let mut fragment = format!("#{}{VERSION}/{name}/{deal}/{}/", sent.tag(), moves.len());
        for group in moves.chunks(group_size(ways)) {
            let number = group.iter().fold(0, |number, &swipe| number * ways + swipe as u64);
            fragment.extend(write_digits(number, group_digits(ways, group.len())));
        }
        fragment.extend(write_digits(self.check(), CHECK_DIGITS));
        fragment
    }

    fn ways(&self) -> u64 {
        self.rules.shape().swipes().len() as u64
    }

    fn check(&self) -> u64 {
        crc32fast::hash(self.to_string().as_bytes()).into()
    }
}

/// `after_tag` has no spaces or escapes left in it.
pub(crate) fn read(after_tag: &str) -> Result<Record, Error> {
    let version = after_tag.split(|c: char| !c.is_ascii_digit()).next().unwrap_or_default();
    if version != VERSION {
        return Err(Error::NewerLink);
    }
    let [_, rules, kind, deal, count, rest] = after_tag.splitn(6, '/').collect::<Vec<_>>()[..]
    else {
        return Err(Error::LinkCutShort);
    };
    let (rules, deal) = (rules.replace('.', ":").parse()?, format!("{kind}/{deal}").parse()?);
    let count: usize = count.parse().map_err(|_| Error::LinkAltered)?;
    if count > MAX_MOVES {
        return Err(Error::TooLarge);
    }
    let mut record = Record { rules, deal, moves: Vec::new() };
    let (ways, swipes, mut digits) = (record.ways(), record.rules.shape().swipes(), rest.bytes());
    while record.moves.len() < count {
        let size = group_size(ways).min(count - record.moves.len());
        let number = read_digits(&mut digits, group_digits(ways, size))?;
        if number >= ways.pow(size as u32) {
            return Err(Error::LinkAltered);
        }
        let swipe = |place| -> Swipe { swipes[(number / ways.pow(place) % ways) as usize] };
        record.moves.extend((0..size as u32).rev().map(swipe));
    }
    let is_whole = read_digits(&mut digits, CHECK_DIGITS)? == record.check();
    is_whole.then_some(record).ok_or(Error::LinkAltered)
}

fn group_size(ways: u64) -> usize {
    BASE.pow(GROUP_DIGITS).ilog(ways) as usize
}

fn group_digits(ways: u64, moves: usize) -> u32 {
    (ways.pow(moves as u32) - 1).ilog(BASE) + 1
}

fn write_digits(number: u64, count: u32) -> impl Iterator<Item = char> {
    (0..count).rev().map(move |place| DIGITS[(number / BASE.pow(place) % BASE) as usize].into())
}

fn read_digits(text: &mut impl Iterator<Item = u8>, count: u32) -> Result<u64, Error> {
    (0..count).try_fold(0, |number, _| {
        let digit = text.next().and_then(|digit| DIGITS.binary_search(&digit).ok());
        Ok(number * BASE + digit.ok_or(Error::LinkCutShort)? as u64)
    })
}
