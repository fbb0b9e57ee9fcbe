//! The people in a table.

use std::{fmt, str::FromStr};

use chrono::NaiveDate;

/// Of a person or a group. It is random, so two may share a name.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Id(pub(crate) [u8; 6]);

/// Of two for one person, the greater is the later. A made-up name thus lasts only until that
/// person's next day.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Member {
    /// The day of their latest link.
    pub heard: NaiveDate,
    pub renamings: u32,
    pub name: Option<String>,
}

impl From<u64> for Id {
    fn from(random: u64) -> Self {
        let [_, _, low @ ..] = random.to_be_bytes();
        Self(low)
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}

impl FromStr for Id {
    type Err = std::num::ParseIntError;

    fn from_str(hex: &str) -> Result<Self, Self::Err> {
        u64::from_str_radix(hex, 16).map(Self::from)
    }
}
