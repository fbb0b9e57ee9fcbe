//! Closed games: listing, watching, sharing and backing up.

use crate::{
    Arrived, Board, Consent, Date, Frame, GameSummary, Invitation, Key, Luck, PageName, PlayerKey,
    RequestError, Rules, SomeGames, Tile,
};

wire! {
    /// This many games, newest first, after skipping some.
    pub struct AskGames {
        pub skip: usize,
        pub count: usize,
    }

    pub struct Listed {
        pub target: WatchTarget,
        pub started: Date,
        pub game: GameSummary,
    }

    pub struct GameList {
        pub listed: Vec<Listed>,
        pub total: usize,
        pub unreadable: usize,
    }

    pub struct AskCalendar {
        pub months_back: u32,
        /// Go by the months of Bikram Sambat, as far as those are known.
        pub by_bikram: bool,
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
        pub is_bikram: bool,
        pub streak: u32,
        pub longest_streak: u32,
    }

    /// About the game on the board, once it is over.
    pub struct AskOutcome;

    /// How a ranked game compares with the player's others.
    #[derive(Copy)]
    pub enum Verdict {
        FirstGame, FirstTileAndBest, FirstTile, NewBest,
        Beats { beaten: usize, of: usize },
        Below { average: u64 },
    }

    pub struct Outcome {
        /// None for practice.
        pub verdict: Option<Verdict>,
        /// Seven days, ending with today.
        pub week: Vec<Day>,
        pub offers_the_course: bool,
    }

    pub struct AskStatistics {
        /// Go by the months of Bikram Sambat, as far as those are known.
        pub by_bikram: bool,
    }

    /// The share of games that made a tile. A month with no games has none.
    pub struct Reached {
        pub tile: Tile,
        pub ever: f32,
        pub this_month: Option<f32>,
        pub last_month: Option<f32>,
    }

    /// Smoothed, and oldest first.
    pub struct Trend {
        pub values: Vec<f32>,
        pub from: Date,
        pub to: Date,
    }

    pub struct Statistics {
        pub rules: Rules,
        pub games: usize,
        pub best: u64,
        pub average: u64,
        /// Largest first, down to the first tile that every game made.
        pub reached: Vec<Reached>,
        pub scores: Trend,
        /// Of the games that have been reviewed.
        pub accuracy: Option<Trend>,
    }

    /// Names a watched game, for seeking, sharing, review and playing on.
    #[derive(Copy, Eq, PartialOrd, Ord)]
    pub struct GameHandle(pub u32);

    pub enum WatchTarget {
        /// The game on the board, if it is over.
        Finished,
        /// The view's `result`.
        Result,
        /// By its place in the history.
        Closed(usize),
        /// The game that was left unfinished on this day.
        Lapsed(Date),
        /// From a ranking.
        Place { group: Option<Key>, luck: Luck, person: Key },
    }

    pub struct Watch {
        pub target: WatchTarget,
        pub consent: Consent,
    }

    pub struct Replay {
        pub handle: GameHandle,
        pub game: GameSummary,
        /// Reviewing it is quick, and needs no large download.
        pub is_quick_to_review: bool,
        /// The milliseconds before each move, where they are known. Empty for a game with no times.
        pub steps: Vec<Option<u64>>,
        /// It can be written as a 2048verse replay.
        pub fits_verse: bool,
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

    /// Answers, once, with a link that the system has opened the app with.
    pub struct TakeLink;

    /// As a paste, except that it always asks before it restores a backup: any web page can make a link.
    pub struct FollowLink(pub Paste);

    /// As a paste, from a file that the player picks. With consent, it is the same file again.
    pub struct OpenFile(pub Consent);

    /// One of several things in a text.
    pub enum Offer {
        Game(GameSummary),
        /// A game that has not been replayed, since those before it took long enough.
        Unchecked { rules: Rules, moves: usize },
        Board(Board),
        Puzzle(Date),
        Backup,
        Broken(RequestError),
    }

    pub struct Several {
        /// Tells this list from a later one.
        pub list: u32,
        /// In the order of the text.
        pub offers: Vec<Offer>,
    }

    /// As a paste of just that one of [`Several`].
    pub struct OpenOne {
        pub list: u32,
        pub index: usize,
        pub consent: Consent,
    }

    pub enum Opened {
        Several(Several),
        /// There is a game on the board to play.
        Playing,
        Watching(Box<Replay>),
        /// Friends' links have been taken in.
        Arrived(Arrived),
        Invitation(Invitation),
        Restored(Restored),
        /// A backup that may not be this player's, with the name in it.
        WhoseBackup { name: Option<String>, games: SomeGames },
        Page(PageName),
        /// A classic board, for the analysis board.
        Board(Vec<u64>),
        Puzzle(Date),
        /// The player picked no file.
        Nothing,
    }

    /// A PNG file in base 64, as a canvas gives it.
    pub struct Png(pub String);

    /// The words come first, and then a link.
    pub enum Share {
        /// A challenge to beat a watched game, or with none the game on the board.
        Game { game: Option<GameHandle>, words: String, picture: Option<Png> },
        /// A group's table, with the player's result at this game.
        Table { group: Key, luck: Luck, words: String, picture: Option<Png> },
        Replay { game: GameHandle, words: String },
        /// The race on the board, once it is finished.
        Race { words: String },
        /// As a 2048verse replay, alone.
        Verse(GameHandle),
        Page { page: PageName, words: String },
        Board { board: String, words: String },
        Puzzle { date: Date, words: String },
        /// Its text alone, for where no file can be saved.
        Backup,
    }

    pub enum Shared {
        /// There is no share sheet. The text is on the clipboard, without any picture.
        Copied,
        Sent,
        /// Some chat apps drop the text that comes with a picture, so it is on the clipboard too.
        SentAndCopied,
        Cancelled,
        /// With the text, for the player to copy.
        Failed(String),
    }

    #[derive(Copy)]
    pub enum Saved {
        Written,
        /// A browser was handed the file, and does not say what it did with it.
        Offered,
        Cancelled,
    }

    pub struct SavePicture(pub Png);

    /// A watched game, as a 2048verse replay.
    pub struct SaveVerse(pub GameHandle);

    pub struct BackUp;

    pub struct BackedUp {
        pub games: usize,
        pub file: Saved,
    }

    pub enum Restore {
        FromFile,
        /// Answers [`Opened::WhoseBackup`], with none for a new player.
        For(Option<PlayerKey>),
    }

    #[derive(Copy, Default)]
    pub struct Restored {
        pub games: usize,
        pub new: usize,
        /// Other backups in the same text, which were not whole.
        pub skipped: usize,
    }
}
