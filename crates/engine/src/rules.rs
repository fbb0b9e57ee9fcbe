//! A set of rules, and its name.

use std::{fmt, str::FromStr};

use strum::VariantArray;

use crate::{Error, Shape, TileSet, error::excerpt, fifths};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Rules {
    /// Tiles join when their sum is a tile. Classic is one of these.
    Sums(Shape, TileSet),
    Fifths,
    Numberwang,
}

const SHORT_NAMES: [(&str, Rules); 6] = [
    ("classic", Rules::CLASSIC),
    ("3d", Rules::doubling(Shape::CUBE)),
    ("4d", Rules::doubling(Shape::HYPERCUBE)),
    ("5d", Rules::doubling(Shape::PENTERACT)),
    ("fifths", Rules::Fifths),
    ("numberwang", Rules::Numberwang),
];

impl Rules {
    pub const CLASSIC: Self = Self::doubling(Shape::flat(4, 4));

    const fn doubling(shape: Shape) -> Self {
        Self::Sums(shape, TileSet::PowersOfTwo)
    }

    /// The games beside classic that the app offers ready made.
    pub fn presets() -> Vec<Self> {
        let squares = [3, 5, 6].map(|side| Shape::flat(side, side));
        let shapes = squares.into_iter().chain([Shape::CUBE, Shape::HYPERCUBE, Shape::PENTERACT]);
        let sets = TileSet::VARIANTS[1..].iter().map(|&tiles| Self::Sums(tiles.preset(), tiles));
        shapes.map(Self::doubling).chain(sets).chain([Self::Fifths, Self::Numberwang]).collect()
    }

    pub fn shape(self) -> Shape {
        match self {
            Self::Sums(shape, _) => shape,
            Self::Fifths | Self::Numberwang => Shape::flat(4, 4),
        }
    }

    /// Any tile at least this large meets the goal. Some rules have only a score.
    pub fn goal(self) -> Option<u64> {
        match self {
            Self::Sums(shape, tiles) => tiles.goal_on(shape),
            Self::Fifths => Some(fifths::CLOSED),
            Self::Numberwang => Some(2048),
        }
    }

    pub(crate) fn has_tile(self, tile: u64) -> bool {
        match self {
            Self::Sums(_, tiles) => tiles.contains(tile),
            Self::Fifths => tile > 0,
            Self::Numberwang => tile.is_power_of_two(),
        }
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (SHORT_NAMES.iter().find(|(_, rules)| rules == self), self) {
            (Some((name, _)), _) => f.write_str(name),
            (None, Self::Sums(shape, tiles)) => write!(f, "{shape}:{tiles}"),
            (None, _) => Err(fmt::Error),
        }
    }
}

impl FromStr for Rules {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let name = name.to_ascii_lowercase();
        if let Some(&(_, rules)) = SHORT_NAMES.iter().find(|(short, _)| *short == name) {
            return Ok(rules);
        }
        let (shape, tiles) =
            name.split_once(':').ok_or_else(|| Error::UnknownRules(excerpt(&name)))?;
        Ok(Self::Sums(shape.parse()?, tiles.parse()?))
    }
}
