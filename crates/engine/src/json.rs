//! Boards and swipes in JSON, for passing them to the coach and for keeping its answers.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use crate::{Board, Swipe};

impl Serialize for Board {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        (self.rules().to_string(), self.cells()).serialize(out)
    }
}

impl<'de> Deserialize<'de> for Board {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        let (rules, cells) = <(String, Vec<u64>)>::deserialize(json)?;
        rules.parse().and_then(|rules| Self::new(rules, cells)).map_err(D::Error::custom)
    }
}

impl Serialize for Swipe {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        self.letter().serialize(out)
    }
}

impl<'de> Deserialize<'de> for Swipe {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        Self::from_letter(char::deserialize(json)?).ok_or_else(|| D::Error::custom("not a swipe"))
    }
}
