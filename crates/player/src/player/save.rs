//! The player as a save holds them. This is a stored format: see docs/formats.md before changing it.

use std::{collections::BTreeMap, fmt, str::FromStr};

use dobbar_engine::{Swipe, day};
use dobbar_protocol::Settings;
use serde::{Deserialize, Serialize};

use super::{Moment, Player, Seat};
use crate::{Kept, days::Days, free::SavedFree, play::Play};

pub const SAVE_VERSION: u64 = 1;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Save {
    choice: String,
    games: BTreeMap<String, SavedPlay>,
    best: Vec<Kept>,
    days_tried: Days,
    days_played: Days,
    unfiled: Vec<Kept>,
    settings: Settings,
    free: Option<SavedFree>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct SavedPlay {
    game: Kept,
    /// Moves that were taken back, in order of play.
    redo: String,
    celebrated: bool,
}

impl SavedPlay {
    fn new(play: &Play) -> Self {
        let redo = play.undone.iter().rev().map(|swipe| swipe.letter()).collect();
        Self { game: play.kept(), redo, celebrated: play.celebrated }
    }

    fn open(&self) -> Option<Play> {
        Some(Play {
            undone: self.redo.chars().rev().map(Swipe::from_letter).collect::<Option<_>>()?,
            celebrated: self.celebrated,
            ..Play::new(self.game.label, self.game.replay().ok()?)
        })
    }
}

impl Player {
    pub fn save(&self) -> Save {
        Save {
            choice: self.seat.to_string(),
            games: self
                .seats()
                .map(|(seat, play)| (seat.to_string(), SavedPlay::new(play)))
                .collect(),
            best: self.bests.values().cloned().collect(),
            days_tried: self.tried.clone(),
            days_played: self.played.clone(),
            unfiled: self.unfiled.clone(),
            settings: self.settings.clone(),
            free: self.free.saved(),
        }
    }

    /// `None` if any game in progress does not replay.
    pub fn open(save: Save, moment: Moment) -> Option<Self> {
        let plays = save.games.iter().map(|(seat, play)| Some((seat.parse().ok()?, play.open()?)));
        let mut waiting: BTreeMap<Seat, Play> = plays.collect::<Option<_>>()?;
        let (seat, play) = waiting.remove_entry(&save.choice.parse().ok()?)?;
        let mut player = Self {
            play,
            seat,
            waiting,
            bests: save.best.into_iter().map(|kept| (kept.rules(), kept)).collect(),
            tried: save.days_tried,
            played: save.days_played,
            unfiled: save.unfiled,
            settings: save.settings,
            ..Self::new(moment)
        };
        player.free.game = save.free.and_then(|free| free.open());
        player.move_on_if_idle(moment);
        Some(player)
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Day(date) => write!(f, "day/{date}"),
            Self::New(rules) => write!(f, "new/{rules}"),
            Self::Visit => f.write_str("visit"),
        }
    }
}

impl FromStr for Seat {
    type Err = ();

    fn from_str(name: &str) -> Result<Self, ()> {
        match name.split_once('/') {
            Some(("day", date)) => day::parse(date).map(Self::Day).map_err(drop),
            Some(("new", rules)) => rules.parse().map(Self::New).map_err(drop),
            _ => (name == "visit").then_some(Self::Visit).ok_or(()),
        }
    }
}
