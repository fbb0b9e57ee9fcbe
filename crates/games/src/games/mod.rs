//! All of one player's games. Each file here has the methods for one thing that happens to them.

mod boards;
mod bookmark;
mod coached;
mod days;
mod merge;
mod play;
mod races;
mod results;
mod slots;
mod stored;
mod totals;
mod watch;

pub use bookmark::Bookmark;
use chrono::{DateTime, NaiveDate, Utc};
use dobbar_engine::{Deal, Game, Rules};
use litemap::LiteMap;
pub use merge::Arrival;
pub use play::{Moved, summit_tile};
pub use stored::StoredGames;

use crate::{Days, History, Kind, Moment, OpenGame, SavedGame, Slot};

#[derive(Debug)]
pub struct Games {
    /// The game on the board, and its slot.
    current: OpenGame,
    slot: Slot,
    waiting: LiteMap<Slot, OpenGame>,

    /// Until `load_history`, only the games that have closed since the save was read.
    history: History,
    /// Closed games that the stored history does not hold yet.
    pending_archive: Vec<SavedGame>,

    // These five follow from the games. They are saved so that launch need not read the history.
    /// The best closed game for each set of rules.
    bests: LiteMap<Rules, SavedGame>,
    /// The largest tile of any closed ranked game, for each set of rules.
    top_tiles: LiteMap<Rules, u64>,
    /// Days whose ranked try has begun or is spent.
    tried: Days,
    /// Days that count for the streak.
    played: Days,
    /// The closed ranked game that the screen shows beside a slot's game.
    results: LiteMap<Slot, SavedGame>,

    races: races::Races,

    /// Daily games up to this date cannot be played, as a file that cannot be read may hold them.
    held_until: Option<NaiveDate>,

    /// A game has closed, or has come from elsewhere, since these were loaded.
    has_experience: bool,
    /// The time of the player's last action, or until then of the first view.
    last_action: Option<DateTime<Utc>>,
    notice: Option<Notice>,
}

/// Why the board has changed, when the player did not change it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Notice {
    CarriedOn,
    ClosedElsewhere,
    StandingsClosed,
}

impl Games {
    pub fn new(moment: &mut Moment) -> Self {
        let today = moment.today();
        let game = Game::new(Rules::CLASSIC, Deal::Daily(today));
        Self::with_game(Slot::Day(today), OpenGame::new(moment.new_meta(Kind::Ranked), game))
    }

    fn with_game(slot: Slot, current: OpenGame) -> Self {
        Self {
            current,
            slot,
            waiting: LiteMap::new(),
            history: History::default(),
            pending_archive: Vec::new(),
            bests: LiteMap::new(),
            top_tiles: LiteMap::new(),
            tried: Days::default(),
            played: Days::default(),
            results: LiteMap::new(),
            races: races::Races::default(),
            held_until: None,
            has_experience: false,
            last_action: None,
            notice: None,
        }
    }

    /// The game on the board.
    pub fn current(&self) -> &OpenGame {
        &self.current
    }

    pub fn slot(&self) -> Slot {
        self.slot
    }

    pub fn has_experience(&self) -> bool {
        self.has_experience
    }

    pub fn take_notice(&mut self) -> Option<Notice> {
        self.notice.take()
    }
}
