//! The geometry of a board, and the swipes that it takes.

use std::{fmt, str::FromStr};

use strum::VariantArray;

use crate::{Error, error::excerpt};

/// Listed from the last axis to the first, toward the lower index and then the higher.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, VariantArray)]
pub enum Swipe {
    Left,
    Right,
    Up,
    Down,
    West,
    East,
    North,
    South,
    In,
    Out,
}

const LETTERS: [u8; Swipe::VARIANTS.len()] = *b"LRUDWENSIO";

impl Swipe {
    pub fn letter(self) -> char {
        char::from(LETTERS[self as usize])
    }

    pub fn from_letter(letter: char) -> Option<Self> {
        Self::VARIANTS.iter().copied().find(|swipe| swipe.letter() == letter.to_ascii_uppercase())
    }

    pub fn letters(swipes: &[Self]) -> String {
        let bytes = swipes.iter().map(|&swipe| LETTERS[swipe as usize]).collect();
        String::from_utf8(bytes).unwrap_or_default()
    }

    /// None if any letter is not a swipe's.
    pub fn from_letters(letters: &str) -> Option<Vec<Self>> {
        letters.chars().map(Self::from_letter).collect()
    }
}

/// Two to five sides, each from 2 to 8, and at most 64 cells. The last axis runs fastest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shape {
    axes: u8,
    sides: [u8; 5],
}

/// The cells of one line, from the wall outward.
#[derive(Clone, Copy)]
pub(crate) struct Line {
    wall: usize,
    step: isize,
    pub len: usize,
}

impl Line {
    pub fn cell(self, from_wall: usize) -> usize {
        self.wall.wrapping_add_signed(self.step * from_wall as isize)
    }
}

impl Shape {
    pub(crate) const LONGEST_SIDE: usize = 8;
    pub const CUBE: Self = Self { axes: 3, sides: [3, 3, 3, 0, 0] };
    pub const HYPERCUBE: Self = Self { axes: 4, sides: [2, 2, 2, 2, 0] };
    pub const PENTERACT: Self = Self { axes: 5, sides: [2; 5] };

    pub(crate) const fn flat(rows: u8, columns: u8) -> Self {
        Self { axes: 2, sides: [rows, columns, 0, 0, 0] }
    }

    pub fn new(sides: &[u8]) -> Option<Self> {
        let mut shape = Self { axes: u8::try_from(sides.len()).ok()?, sides: [0; 5] };
        shape.sides.get_mut(..sides.len())?.copy_from_slice(sides);
        let sides_fit = sides.len() >= 2 && sides.iter().all(|side| (2..=8).contains(side));
        (sides_fit && shape.cells() <= 64).then_some(shape)
    }

    pub fn sides(&self) -> &[u8] {
        &self.sides[..usize::from(self.axes)]
    }

    pub fn cells(&self) -> usize {
        self.sides().iter().map(|&side| usize::from(side)).product()
    }

    /// The most tiles that can meet in one swipe.
    pub fn longest_side(&self) -> usize {
        self.sides().iter().copied().max().map_or(0, usize::from)
    }

    pub fn swipes(&self) -> &'static [Swipe] {
        &Swipe::VARIANTS[..2 * usize::from(self.axes)]
    }

    /// Calls `visit` with every line along a swipe; with none if the board lacks that axis.
    pub(crate) fn for_each_line(&self, swipe: Swipe, mut visit: impl FnMut(Line)) {
        let Some(axis) = self.sides().len().checked_sub(1 + swipe as usize / 2) else { return };
        let product = |sides: &[u8]| sides.iter().map(|&side| usize::from(side)).product();
        let blocks: usize = product(&self.sides()[..axis]);
        let stride: usize = product(&self.sides()[axis + 1..]);
        let len = usize::from(self.sides[axis]);
        let toward_lower = (swipe as usize).is_multiple_of(2);
        let (offset, step) = if toward_lower {
            (0, stride as isize)
        } else {
            ((len - 1) * stride, -(stride as isize))
        };
        for block in 0..blocks {
            for across in 0..stride {
                visit(Line { wall: block * len * stride + across + offset, step, len });
            }
        }
    }

    /// The cells of every row, column and other line of the board.
    pub fn lines(&self) -> Vec<Vec<usize>> {
        let mut lines = Vec::new();
        for &swipe in self.swipes().iter().step_by(2) {
            self.for_each_line(swipe, |line| {
                lines.push((0..line.len).map(|n| line.cell(n)).collect())
            });
        }
        lines
    }

    /// Every cell once, from cell 0, each a neighbour of the one before.
    pub fn snake(&self) -> Vec<usize> {
        self.sides().iter().rev().fold(vec![0], |inner, &side| {
            let mut path = Vec::new();
            for layer in 0..usize::from(side) {
                let start = path.len();
                path.extend(inner.iter().map(|cell| cell + layer * inner.len()));
                if layer % 2 == 1 {
                    path[start..].reverse();
                }
            }
            path
        })
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sides: Vec<String> = self.sides().iter().map(u8::to_string).collect();
        f.write_str(&sides.join("x"))
    }
}

impl FromStr for Shape {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let sides: Option<Vec<u8>> = name.split('x').map(|side| side.parse().ok()).collect();
        sides.and_then(|sides| Self::new(&sides)).ok_or_else(|| Error::BadShape(excerpt(name)))
    }
}
