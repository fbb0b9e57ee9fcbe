//! Closed games: listing, watching, sharing and backing up.

use crate::{About, Date, Frame, Rules, Tile};

wire! {
    /// This many games, newest first, after skipping some.
    pub struct AskGames {
        pub skip: usize,
        pub count: usize,
    }

    pub struct Listed {
        /// Its place in the history, for [`Watch::Kept`].
        pub place: usize,
        pub started: Date,
        pub about: About,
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
        /// The top tile of the day's ranked game.
        pub top: Option<Tile>,
        /// That game, once it is closed.
        pub result: Option<Listed>,
    }

    pub struct Calendar {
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

    /// Picks the game that seeking, sharing, review and playing on are about.
    pub enum Watch {
        /// The game on the board, if it is over.
        Finished,
        /// With `as_help` as for [`Paste`].
        Kept { place: usize, as_help: bool },
    }

    pub struct Replay {
        pub about: About,
        pub last: Frame,
    }

    /// The watched game after this many moves.
    pub struct Seek(pub usize);

    pub struct Paste {
        pub text: String,
        /// The player accepts that seeing this luck closes their ranked try.
        pub as_help: bool,
    }

    pub enum Pasted {
        Started,
        Watching(Replay),
        Restored(Restored),
    }

    pub enum Share {
        Result(String),
        /// The watched game's record, after these words.
        Record(String),
        Challenge(String),
    }

    #[derive(Copy)]
    pub enum Shared { Copied, Sent, Cancelled }

    /// Answers with the number of games written, or nothing if the player picked no file.
    pub struct BackUp;

    pub struct Restore;

    #[derive(Copy)]
    pub struct Restored {
        pub games: usize,
        pub new: usize,
    }
}
