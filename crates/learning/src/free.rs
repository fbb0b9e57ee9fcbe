//! The player's free game, and the greedy strategy's showing beside it.

use dobbar_engine::{
    TileSet,
    change::{Coins, FreeGame},
};
use dobbar_protocol::{Cause, Face, FreeAct, FreeAction, FreeView, RequestError, Tile};
use dobbar_views::to_view;
use serde::{Deserialize, Serialize};

/// A first game should take under a minute.
const SHORT_TARGET: u64 = 20;
const TILES_LISTED: usize = 10;

#[derive(Debug, Clone, Default)]
pub struct Free {
    game: Option<FreeGame>,
    changes: u32,
    showing: Option<FreeGame>,
    turn: usize,
}

/// A free game as saves and backups hold it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SavedFree {
    /// A tile set's name, or coins with `+` between.
    pub set: String,
    pub cells: usize,
    pub tiles: Vec<u64>,
    /// How often the player has changed it, which tells the newer of two.
    #[serde(default)]
    pub changes: u32,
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
            set: game.coins().to_string(),
            cells: game.cells(),
            tiles: game.tiles().into(),
            changes: self.changes,
        })
    }

    /// Takes another device's game if it is the newer.
    pub fn merge(&mut self, theirs: Option<&SavedFree>) {
        let order = |it: &SavedFree| (it.changes, it.tiles.clone(), it.set.clone(), it.cells);
        let newer = theirs.filter(|theirs| Some(order(theirs)) > self.saved().as_ref().map(order));
        // Version 2 kept no count, and its game must not replace one that is under way.
        let is_begun = self.game.as_ref().is_some_and(|game| !game.tiles().is_empty());
        let newer = newer.filter(|theirs| theirs.changes > 0 || !is_begun);
        if let Some((theirs, game)) = newer.and_then(|theirs| Some((theirs, theirs.open()?))) {
            (self.game, self.changes) = (Some(game), theirs.changes);
        }
    }

    pub fn act(&mut self, act: FreeAct) -> Result<FreeView, RequestError> {
        let before = self.saved();
        let view = self.apply(act)?;
        // Choosing coins for a first game is not yet playing it.
        if self.saved() != before && (self.changes > 0 || !view.tiles.is_empty()) {
            self.changes = self.changes.saturating_add(1);
        }
        Ok(view)
    }

    fn apply(&mut self, act: FreeAct) -> Result<FreeView, RequestError> {
        let game = match &mut self.game {
            Some(game) => game,
            none => none.insert(start(TileSet::PowersOfTwo.into(), None)?),
        };
        let mut picked = Vec::new();
        let showing = self.showing.take();
        match act.action {
            FreeAction::Refresh => {}
            FreeAction::Suggest(coins) => {
                let coins = to_view::read_coins(&coins)?;
                if (game.tiles().is_empty() || game.is_over()) && coins != *game.coins() {
                    *game = start(coins, None)?;
                }
            }
            _ if act.turn != self.turn => self.showing = showing,
            FreeAction::Start { coins, cells } => {
                *game = start(to_view::read_coins(&coins)?, cells)?
            }
            FreeAction::Drop => _ = game.drop_one(),
            FreeAction::Pick(places) => picked = places,
            FreeAction::Join(places) => _ = game.join(&places),
            FreeAction::ShowAgain => {
                self.showing = Some(start(game.coins().clone(), Some(game.cells()))?)
            }
            FreeAction::Show(steps) => {
                let fresh = || start(game.coins().clone(), Some(game.cells()));
                let mut shown = showing.map_or_else(fresh, Ok)?;
                (0..steps).all(|_| shown.greedy_step());
                self.showing = Some(shown);
            }
        }
        self.turn += 1;
        Ok(view(self.showing.as_ref().unwrap_or(game), &picked, self.turn, self.showing.is_some()))
    }
}

fn start(coins: Coins, cells: Option<usize>) -> Result<FreeGame, RequestError> {
    let short = || FreeGame::targets(&coins).partition_point(|&target| target <= SHORT_TARGET);
    let cells = cells.unwrap_or_else(short);
    FreeGame::new(coins, cells, Vec::new()).ok_or(Cause::NotPossible.into())
}

fn view(game: &FreeGame, picked: &[usize], turn: usize, showing: bool) -> FreeView {
    let all = game.coins().up_to(game.target());
    // Unlike a sliding game, this one has 1s in every set, so colours count from there.
    let tile = |tile: u64| Tile {
        face: Face::Number(tile),
        shade: all.partition_point(|&smaller| smaller < tile),
    };
    let tiles = |tiles: &[u64]| Vec::from_iter(tiles.iter().copied().map(tile));
    let next_two = all.partition_point(|&tile| tile <= game.total()) + 2;
    let last_listed = next_two.max(TILES_LISTED).min(all.len());
    let places = game.tiles().iter().enumerate().filter(|(place, _)| picked.contains(place));
    FreeView {
        turn,
        coins: to_view::coins(game.coins()),
        cells: game.cells(),
        tiles: tiles(game.tiles()),
        total: game.total(),
        target: game.target(),
        over: game.is_over(),
        can_join: game.can_join(),
        showing,
        sum: places.map(|(_, tile)| tile).sum(),
        makes: game.joined(picked).map(tile),
        nearby: tiles(&all[last_listed.saturating_sub(TILES_LISTED)..last_listed]),
        greedy: tiles(&game.coins().greedy(game.total()).unwrap_or_default()),
        targets: FreeGame::targets(game.coins()),
    }
}
