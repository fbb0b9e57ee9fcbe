//! The player's free game, and the greedy strategy's showing beside it.

use dobbar_engine::{Rules, TileSet, change::FreeGame};
use dobbar_protocol::{Cause, FreeAct, FreeAction, FreeView, RequestError};
use serde::{Deserialize, Serialize};

use crate::to_view::{self, TileStyler};

#[derive(Debug, Default)]
pub(crate) struct Free {
    pub game: Option<FreeGame>,
    showing: Option<FreeGame>,
    turn: usize,
}

/// A free game as saves and backups hold it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct SavedFree {
    pub set: String,
    pub cells: usize,
    pub tiles: Vec<u64>,
}

impl SavedFree {
    pub fn open(&self) -> Option<FreeGame> {
        FreeGame::new(self.set.parse().ok()?, self.cells, self.tiles.clone())
    }
}

impl Free {
    pub fn saved(&self) -> Option<SavedFree> {
        let game = self.game.as_ref()?;
        Some(SavedFree {
            set: game.set().to_string(),
            cells: game.cells(),
            tiles: game.tiles().into(),
        })
    }

    pub fn act(&mut self, act: FreeAct) -> Result<FreeView, RequestError> {
        let empty = |set, cells| FreeGame::new(set, cells, Vec::new()).ok_or(Cause::NotPossible);
        let game = match &mut self.game {
            Some(game) => game,
            none => none.insert(empty(TileSet::PowersOfTwo, 4)?),
        };
        let mut makes = None;
        let showing = self.showing.take();
        match act.action {
            FreeAction::Refresh => {}
            _ if act.turn != self.turn => self.showing = showing,
            FreeAction::Start { family, cells } => {
                let set = to_view::read_set(family)?;
                *game = empty(set, cells.min(FreeGame::targets(set).len()))?;
            }
            FreeAction::Drop => _ = game.drop_one(),
            FreeAction::Pick(places) => makes = game.joined(&places),
            FreeAction::Join(places) => _ = game.join(&places),
            FreeAction::Show(steps) => {
                let mut shown = showing.map_or_else(|| empty(game.set(), game.cells()), Ok)?;
                (0..steps).all(|_| shown.greedy_step());
                self.showing = Some(shown);
            }
        }
        self.turn += 1;
        let game = self.showing.as_ref().unwrap_or(game);
        let styler = TileStyler::sample(Rules::Sums(game.set().preset(), game.set()));
        // Unlike a sliding game, this one has 1s in every set, so colours count from there.
        let tile = |tile: u64| {
            let mut drawn = styler.tile(tile);
            if game.set() == TileSet::PowersOfTwo {
                drawn.shade = tile.ilog2() as usize;
            }
            drawn
        };
        Ok(FreeView {
            turn: self.turn,
            family: to_view::family(game.set()),
            cells: game.cells(),
            tiles: game.tiles().iter().copied().map(tile).collect(),
            total: game.total(),
            target: game.target(),
            over: game.is_over(),
            showing: self.showing.is_some(),
            makes: makes.map(tile),
            targets: FreeGame::targets(game.set()),
        })
    }
}
