//! Closed games: listing, watching, sharing and backing up.

use crate::{Consent, Date, Frame, GameSummary, PageName, Rules, Tile};

wire! {
    /// This many games, newest first, after skipping some.
    pub struct AskGames {
        pub skip: usize,
        pub count: usize,
    }

    pub struct Listed {
        /// Its place in the history, for [`WatchTarget::Listed`].
        pub place: usize,
        pub started: Date,
        pub game: GameSummary,
    }

    pub struct Games {
        pub listed: Vec<Listed>,
        pub total: usize,
        pub unreadable: usize,
    }

    pub struct AskCalendar {
        pub months_back: u32,
    }

    pub struct Day {
        pub date: Date,
        pub future: bool,
        /// It counts for the streak.
        pub played: bool,
        /// Its ranked game can still be played.
        pub is_open: bool,
        /// The top tile of the day's ranked game.
        pub top: Option<Tile>,
        /// That game, once it is closed.
        pub result: Option<Listed>,
    }

    pub struct Calendar {
        /// Every day of one month.
        pub days: Vec<Day>,
        pub streak: u32,
        pub longest_streak: u32,
    }

    pub struct AskStatistics;

    pub struct Statistics {
        pub rules: Rules,
        pub games: usize,
        pub best: u64,
        pub average: u64,
        /// Each top tile, largest first, with the number of games that it topped.
        pub tops: Vec<(Tile, usize)>,
        /// Oldest first. A long history is averaged down to fewer points.
        pub scores: Vec<u64>,
        pub from: Date,
        pub to: Date,
    }

    /// Names a watched game, for seeking, sharing, review and playing on.
    #[derive(Copy, Eq, PartialOrd, Ord)]
    pub struct GameHandle(pub u32);

    #[derive(Copy)]
    pub enum WatchTarget {
        /// The game on the board, if it is over.
        Finished,
        /// The view's `result`.
        Result,
        Listed(usize),
        /// The game that was put off with [`Consent::play_first`].
        PutOff,
    }

    pub struct Watch {
        pub target: WatchTarget,
        pub consent: Consent,
    }

    pub struct Replay {
        pub handle: GameHandle,
        pub game: GameSummary,
        pub last: Frame,
    }

    /// A watched game after this many moves.
    pub struct Seek {
        pub game: GameHandle,
        pub moves: usize,
        /// Also show how the last of those moves went.
        pub with_motion: bool,
    }

    pub struct Paste {
        pub text: String,
        pub consent: Consent,
    }

    pub enum Opened {
        /// There is a game on the board to play.
        Playing,
        Watching(Box<Replay>),
        Restored(Restored),
        Page(PageName),
    }

    /// The words come first.
    pub enum Share {
        /// With a challenge only if that can be a link.
        Result { game: GameHandle, words: String },
        Page { page: PageName, words: String },
        Record { game: GameHandle, words: String },
        Challenge { game: GameHandle, words: String },
    }

    pub enum Shared {
        Copied, Sent, Cancelled,
        /// With the text, for the player to copy.
        Failed(String),
    }

    /// Answers with the number of games written, or nothing if the player picked no file.
    pub struct BackUp;

    pub enum Restore {
        FromFile,
        /// Goes on with the backup that was last refused as another account's.
        Anyway,
    }

    #[derive(Copy)]
    pub struct Restored {
        pub games: usize,
        pub new: usize,
    }
}
