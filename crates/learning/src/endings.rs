//! Progress at the drills of endings. This is stored: see docs/formats.md.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::course::is_id;

const MOST_ENDINGS: usize = 100;
const WHOLE: u16 = 1000;

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Drilled {
    pub played: u32,
    /// The most of the chance that was kept in a drill that made its tile, in thousandths.
    pub best: Option<u16>,
}

/// By the ending's id. Those of endings that this release lacks are kept.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Endings(BTreeMap<String, Drilled>);

impl Endings {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn at(&self, id: &str) -> Drilled {
        self.0.get(id).copied().unwrap_or_default()
    }

    /// `kept` is None for a drill that was lost. A short one would otherwise set the best.
    pub fn finish(&mut self, id: &str, kept: Option<u16>) {
        self.raise(id, Drilled { played: self.at(id).played.saturating_add(1), best: kept });
    }

    fn raise(&mut self, id: &str, to: Drilled) {
        if self.0.len() < MOST_ENDINGS || self.0.contains_key(id) {
            let Drilled { played, best } = self.at(id);
            let raised = Drilled { played: played.max(to.played), best: best.max(to.best) };
            self.0.insert(id.into(), raised);
        }
    }

    pub fn is_valid(&self) -> bool {
        self.0.iter().all(|(id, drilled)| is_id(id) && drilled.best <= Some(WHOLE))
    }

    pub fn merge(&mut self, theirs: &Self) {
        theirs.0.iter().for_each(|(id, &drilled)| self.raise(id, drilled));
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|(id, Drilled { played, best })| {
            format!("ending, {id}, {played}, {}", best.map_or("-".into(), |it| it.to_string()))
        })
    }

    pub(crate) fn read_entry(&mut self, id: &str, played: &str, best: &str) -> Option<()> {
        let best = if best == "-" { None } else { Some(best.parse().ok()?) };
        let drilled = Drilled { played: played.parse().ok()?, best };
        (is_id(id) && best <= Some(WHOLE)).then(|| self.raise(id, drilled))
    }
}
