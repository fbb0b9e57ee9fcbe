//! The game screen: what the player does, and the whole view that comes back.

use crate::{Date, Frame, Rules, Settings, Swipe, Tile};

wire! {
    /// One moment of one game. An action on a game does nothing unless its stamp is current, so
    /// one that is delivered twice or late is harmless.
    #[derive(Default)]
    pub struct Stamp {
        pub game: String,
        /// The move's number, except that undo and redo count upward too.
        pub turn: usize,
    }

    pub struct Act {
        pub stamp: Stamp,
        pub action: Action,
    }

    pub enum Action {
        /// Only checks the date.
        Look,
        Swipe(Swipe),
        Undo,
        Redo,
        /// Closes a ranked game and carries on in a practice copy, as the coach requires.
        TakeHelp,
        /// A fresh deal; or, for a day's game, a practice try at the same one.
        PlayAgain,
        ChooseToday,
        ChooseNew(Rules),
        ChooseVisit,
        OpenDay(Date),
        /// Practice from the fullest board that the rules allow.
        OpenSummit(Rules),
        /// Practice from this move of the game being watched.
        PlayOn(usize),
        Prefer(Settings),
    }

    #[derive(Copy)]
    pub enum Seat {
        Today,
        New,
        /// Practice that came from elsewhere: a past day, a challenge or a replay.
        Visit,
    }

    pub struct Join {
        pub tiles: Vec<Tile>,
        pub makes: Tile,
    }

    /// Which game a board belongs to, and how it stands.
    pub struct About {
        pub rules: Rules,
        pub date: Option<Date>,
        pub ranked: bool,
        pub score: u64,
        pub moves: usize,
        pub top: Tile,
        pub over: bool,
        /// False for a game from the summit, which no record can describe.
        pub recordable: bool,
    }

    pub struct View {
        pub stamp: Stamp,
        pub seat: Seat,
        pub about: About,
        pub frame: Frame,
        pub best: u64,
        /// The goal, once it has been met.
        pub won: Option<Tile>,
        pub can_redo: bool,
        /// Unlike tiles join on the next move.
        pub numberwang: bool,
        /// Joins among the tiles on the board, where they are not obvious.
        pub joins: Vec<Join>,
        pub today: Date,
        pub millis_left: u64,
        /// Another day's game that is waiting: today's, or an earlier one left unfinished.
        pub offer: Option<Date>,
        pub visit_waiting: bool,
        pub streak: u32,
        pub settings: Settings,
    }

    /// What the player must be told about their saves.
    #[derive(Copy)]
    pub enum Trouble { UsedPreviousSave, NoUsableSave, NewerSave, CannotSave }

    pub struct Reply {
        pub view: View,
        /// This move met the goal for the first time.
        pub celebrate: bool,
        pub troubles: Vec<Trouble>,
    }
}

impl About {
    /// Undo or the coach would close a ranked game.
    pub fn at_stake(&self) -> bool {
        self.ranked && !self.over
    }
}
