//! Random changes to bytes, to the fields of a text, and to JSON.

use std::ops::Range;

use rand_chacha::{
    ChaCha8Rng,
    rand_core::{RngCore, SeedableRng},
};
use serde_json::Value;

/// Words of the formats, and values at their edges. Each row can stand in for its own kind.
const WORDS: &str = "\
    0 1 2 3 19 20 255 256 257 4096 65536 10000000 4294967296 36028797018963968 \
        9223372036854775807 18446744073709551615 -1 -62167219200000 253402300799999
    0000-01-01 1985-12-31 2026-12-24 2026-12-25 2026-12-26 2026-02-29 9999-12-31 +262142-12-31
    0000-01-01T00:00:00Z 2016-12-31T23:59:60.5Z 2026-12-24T18:14:59.9999Z 9999-12-31T23:59:59Z
    classic 3d 4d 5d fifths numberwang 2x2:mersenne 2x3:primes 8x8:practical 3x3:a126684 \
        4x4:fibonacci 2x2x2x2x4:threes 3x3:3-smooth 9x9:primes
    powers-of-two fibonacci 3-smooth threes practical a126684 mersenne primes
    closed open free prefer end ranked practice summit account
    day new visit daily seed true false null
    dobbar1 dobbar2 dobbar-backup1 dobbar-backup2 {\"v\": ; , [ ] / \" २ – \u{200b} \u{feff}";

pub struct Mutator {
    luck: ChaCha8Rng,
    samples: Vec<Vec<u8>>,
    words: Vec<Vec<&'static str>>,
}

impl Mutator {
    pub fn new(seed: u64, samples: &[Vec<u8>]) -> Self {
        let words = WORDS.lines().map(|row| row.split_whitespace().collect()).collect();
        Self { luck: ChaCha8Rng::seed_from_u64(seed), samples: samples.to_vec(), words }
    }

    pub fn below(&mut self, end: usize) -> usize {
        self.luck.next_u32() as usize % end.max(1)
    }

    pub fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    pub fn pick<'a, T>(&mut self, choices: &'a [T]) -> &'a T {
        &choices[self.below(choices.len())]
    }

    pub fn sample(&mut self) -> Vec<u8> {
        let index = self.below(self.samples.len());
        self.samples[index].clone()
    }

    /// Mostly short.
    fn range(&mut self, length: usize) -> Range<usize> {
        let (start, most) = (self.below(length + 1), 1 << self.below(9));
        start..length.min(start + 1 + self.below(most))
    }

    /// Mostly of the same kind as `like`.
    fn word(&mut self, like: &[u8]) -> Vec<u8> {
        let is_listed = |row: &Vec<&str>| row.iter().any(|word| word.as_bytes() == like);
        let row = match self.words.iter().position(is_listed) {
            _ if self.one_in(8) => self.below(self.words.len()),
            Some(row) => row,
            None if like.contains(&b'T') && like.contains(&b':') => 2,
            None => usize::from(like.contains(&b'-')),
        };
        let index = self.below(self.words[row].len());
        self.words[row][index].into()
    }

    /// One change that knows nothing of any format.
    pub fn bytes(&mut self, input: &[u8]) -> Vec<u8> {
        let range = self.range(input.len());
        let old = &input[range.clone()];
        let new = match self.below(6) {
            0 => Vec::new(),
            1 => old.repeat(2),
            2 => [&[self.below(256) as u8], old].concat(),
            3 => [&self.word(old), old].concat(),
            4 => {
                let other = self.sample();
                other[self.range(other.len())].to_vec()
            }
            _ => match old {
                [first, rest @ ..] => [&[first ^ 1 << self.below(8)], rest].concat(),
                [] => Vec::new(),
            },
        };
        replaced(input, range, &new)
    }

    /// One change, mostly to a whole field, which leaves the rest readable.
    pub fn text(&mut self, input: &[u8]) -> Vec<u8> {
        let fields = fields(input);
        if fields.is_empty() || self.one_in(4) {
            return self.bytes(input);
        }
        let range = self.pick(&fields).clone();
        let old = &input[range.clone()];
        let new = if old.iter().all(|letter| b"LRUDWENSIO".contains(letter)) {
            let kept = if self.one_in(2) { old.len() } else { self.below(old.len()) };
            let more = (0..self.below(4)).map(|_| *self.pick(b"LRUDLRUDWENSIO"));
            old[..kept].iter().copied().chain(more).collect()
        } else if self.one_in(3) {
            // Another field of this length is likely to be of this kind: an id, a seed or a date.
            let alike = Vec::from_iter(fields.iter().filter(|field| field.len() == old.len()));
            input[(*self.pick(&alike)).clone()].to_vec()
        } else {
            self.word(old)
        };
        replaced(input, range, &new)
    }

    /// One change somewhere in `value`. Parts of `donor` may be grafted in.
    pub fn json(&mut self, value: &mut Value, donor: &Value) {
        let places = pointers(value);
        let pointer = self.pick(&places);
        let name = pointer.rsplit('/').next().unwrap();
        let mut grafts = pointers(donor);
        grafts.retain(|other| other.rsplit('/').next() == Some(name));
        let node = value.pointer_mut(pointer).unwrap();
        if !grafts.is_empty() && self.one_in(3) {
            return node.clone_from(donor.pointer(self.pick(&grafts).as_str()).unwrap());
        }
        match node {
            _ if self.one_in(12) => *node = self.json_word(),
            Value::Null | Value::Number(_) => *node = self.json_word(),
            Value::Bool(on) => *on = !*on,
            Value::String(text) => *text = self.string(text),
            Value::Array(items) if !items.is_empty() => {
                let (from, to) = (self.below(items.len()), self.below(items.len()));
                match self.below(3) {
                    0 => _ = items.remove(from),
                    1 => items.insert(to, items[from].clone()),
                    _ => items.swap(from, to),
                }
            }
            Value::Object(entries) if !entries.is_empty() => {
                let key = self.pick(&Vec::from_iter(entries.keys().cloned())).clone();
                match self.below(4) {
                    0 => _ = entries.remove(&key),
                    1 => _ = entries.insert("summit".into(), true.into()),
                    _ => _ = entries.insert(self.string(&key), entries[&key].clone()),
                }
            }
            empty => *empty = self.json_word(),
        }
    }

    fn string(&mut self, text: &str) -> String {
        let changed = match text.contains('T') && text.ends_with('Z') && self.one_in(2) {
            true => self.word(text.as_bytes()),
            false => self.text(text.as_bytes()),
        };
        String::from_utf8_lossy(&changed).into()
    }

    fn json_word(&mut self) -> Value {
        let word = self.word(b"0");
        serde_json::from_slice(&word).unwrap_or_else(|_| String::from_utf8_lossy(&word).into())
    }
}

fn replaced(input: &[u8], range: Range<usize>, new: &[u8]) -> Vec<u8> {
    [&input[..range.start], new, &input[range.end..]].concat()
}

fn fields(text: &[u8]) -> Vec<Range<usize>> {
    let mut start = 0;
    let ranges = text.split(|byte| b" \n,;/[]".contains(byte)).map(|field| {
        let range = start..start + field.len();
        start = range.end + 1;
        range
    });
    ranges.filter(|range| !range.is_empty()).collect()
}

/// A JSON pointer to `value` itself, and to everything inside it.
fn pointers(value: &Value) -> Vec<String> {
    let children: Vec<(String, &Value)> = match value {
        Value::Array(items) => (0..).map(|index: u32| index.to_string()).zip(items).collect(),
        Value::Object(entries) => entries
            .iter()
            .map(|(key, child)| (key.replace('~', "~0").replace('/', "~1"), child))
            .collect(),
        _ => Vec::new(),
    };
    let inside = children.into_iter().flat_map(|(key, child)| {
        pointers(child).into_iter().map(move |rest| format!("/{key}{rest}"))
    });
    [String::new()].into_iter().chain(inside).collect()
}
