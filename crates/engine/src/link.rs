//! A record as the fragment of a link: `#game1/classic/daily/2026-12-25/4/<moves><check>`. A game to
//! beat may carry a note too: `#beat2/classic/daily/2026-12-25/4/9/<moves><note><check>`.
//! This is a public format: see docs/formats.md.
//!
//! It ends in letters and digits alone, which no chat app takes for punctuation or mark-up, and its
//! count says where it ends, so whatever follows it is ignored.

use crate::{Error, MAX_MOVES, Record, Swipe, checksum};

const DIGITS: &[u8; 62] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const BASE: u64 = DIGITS.len() as u64;
const BYTE: u64 = 256;
/// Moves and bytes are written in groups, each as many as fit in this many digits.
const GROUP_DIGITS: u32 = 10;
const CHECK_DIGITS: u32 = 6;
const MOST_NOTE_BYTES: usize = 8_000;

pub(crate) const WATCH_TAG: &str = "#game";
pub(crate) const BEAT_TAG: &str = "#beat";

/// What a game was sent for. A record that is written out is always sent to be watched.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Sent {
    ToWatch,
    /// With the sender's note, which means nothing to the engine. Version 1 has an empty one.
    ToBeat(Vec<u8>),
}

impl Record {
    /// With its `#`.
    pub fn fragment(&self, sent: Sent) -> String {
        let Self { rules, deal, moves } = self;
        let game = format!("{}/{deal}/{}", rules.to_string().replace(':', "."), moves.len());
        let (mut fragment, note) = match sent {
            Sent::ToWatch => (format!("{WATCH_TAG}1/{game}/"), Vec::new()),
            Sent::ToBeat(note) if note.is_empty() => (format!("{BEAT_TAG}1/{game}/"), note),
            Sent::ToBeat(note) => (format!("{BEAT_TAG}2/{game}/{}/", note.len()), note),
        };
        fragment.extend(pack(&Vec::from_iter(moves.iter().map(|&it| it as u8)), self.ways()));
        fragment.extend(pack(&note, BYTE));
        fragment.extend(write_digits(self.check(&note), CHECK_DIGITS));
        fragment
    }

    /// A game to beat and its note, if the text is exactly what [`Self::fragment`] writes.
    pub fn from_clean_challenge(text: &str) -> Option<(Self, Vec<u8>)> {
        let (record, sent) = read(text.strip_prefix(BEAT_TAG)?, true).ok()?;
        let Sent::ToBeat(note) = sent.clone() else { return None };
        (record.fragment(sent) == text).then_some((record, note))
    }

    fn ways(&self) -> u64 {
        self.rules.shape().swipes().len() as u64
    }

    fn check(&self, note: &[u8]) -> u64 {
        checksum::of(&[self.to_string().as_bytes(), note].concat()).into()
    }
}

/// `after_tag` has no spaces or escapes left in it.
pub(crate) fn read(after_tag: &str, is_to_beat: bool) -> Result<(Record, Sent), Error> {
    let has_note = match after_tag.split(|c: char| !c.is_ascii_digit()).next() {
        Some("1") => false,
        Some("2") if is_to_beat => true,
        _ => return Err(Error::NewerLink),
    };
    let fields = Vec::from_iter(after_tag.splitn(6 + usize::from(has_note), '/'));
    let (rules, kind, deal, count, bytes, rest) = match fields[..] {
        [_, rules, kind, deal, count, rest] if !has_note => (rules, kind, deal, count, "0", rest),
        [_, rules, kind, deal, count, bytes, rest] => (rules, kind, deal, count, bytes, rest),
        _ => return Err(Error::LinkCutShort),
    };
    let (rules, deal) = (rules.replace('.', ":").parse()?, format!("{kind}/{deal}").parse()?);
    let [count, bytes] = [count, bytes].map(|it| it.parse().map_err(|_| Error::LinkAltered));
    let (count, bytes): (usize, usize) = (count?, bytes?);
    if count > MAX_MOVES || bytes > MOST_NOTE_BYTES {
        return Err(Error::TooLarge);
    }
    let mut record = Record { rules, deal, moves: Vec::new() };
    let (swipes, mut digits) = (record.rules.shape().swipes(), rest.bytes());
    let moves = unpack(&mut digits, count, record.ways())?.into_iter();
    record.moves = moves.map(|place| -> Swipe { swipes[usize::from(place)] }).collect();
    let note = unpack(&mut digits, bytes, BYTE)?;
    if read_digits(&mut digits, CHECK_DIGITS)? != record.check(&note) {
        return Err(Error::LinkAltered);
    }
    Ok((record, if is_to_beat { Sent::ToBeat(note) } else { Sent::ToWatch }))
}

/// Each value is less than `ways`.
fn pack(values: &[u8], ways: u64) -> impl Iterator<Item = char> {
    values.chunks(group_size(ways)).flat_map(move |group| {
        let number = group.iter().fold(0, |number, &value| number * ways + u64::from(value));
        write_digits(number, group_digits(ways, group.len()))
    })
}

fn unpack(text: &mut impl Iterator<Item = u8>, count: usize, ways: u64) -> Result<Vec<u8>, Error> {
    let mut values = Vec::new();
    while values.len() < count {
        let size = group_size(ways).min(count - values.len());
        let number = read_digits(text, group_digits(ways, size))?;
        if number >= ways.pow(size as u32) {
            return Err(Error::LinkAltered);
        }
        values.extend((0..size as u32).rev().map(|place| (number / ways.pow(place) % ways) as u8));
    }
    Ok(values)
}

fn group_size(ways: u64) -> usize {
    BASE.pow(GROUP_DIGITS).ilog(ways) as usize
}

fn group_digits(ways: u64, values: usize) -> u32 {
    (ways.pow(values as u32) - 1).ilog(BASE) + 1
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
