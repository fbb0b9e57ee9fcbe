//! The game screen: what the player does, and the whole view that comes back.

use crate::{
    Consent, Counts, Date, Frame, GameHandle, Luck, PlayerName, Race, Rival, Rules, Settings,
    SignIn, Swipe, Tile, VariantArray,
};

wire! {
    /// One moment of one game.
    #[derive(Default)]
    pub struct Stamp {
        pub game: String,
        /// The move's number, except that undo and redo count upward too.
        pub turn: usize,
    }

    pub struct Act {
        pub stamp: Stamp,
        pub action: Action,
        #[serde(default)]
        pub consent: Consent,
    }

    pub enum Action {
        /// Only checks the date.
        Refresh,
        InGame(GameAction),
        ChooseToday,
        ChooseNew(Rules),
        ChoosePractice,
        OpenDay(Date),
        TakeChallenge(Luck),
        /// Practice from the fullest board that the rules allow.
        OpenSummit(Rules),
        /// Practice from a board, given as it might be typed.
        PlayFrom(String),
        PlayWithTheCoach,
        /// To this tile.
        StartRace(Rules, u64),
        ChooseRace,
        SetSettings(Settings),
    }

    /// It does nothing unless its stamp is current, so one that is delivered twice or late is harmless.
    #[derive(Copy)]
    pub enum GameAction {
        Swipe(Swipe),
        /// With when its key was pressed, in milliseconds of a clock that never goes back while it runs.
        TimedSwipe(Swipe, i64),
        /// Returns to the race that was just left for another.
        TakeBackRestart,
        Undo,
        Redo,
        /// Closes a ranked game and carries on in a practice copy, as the coach requires. Before
        /// the first move of Today's game it opens practice on another deal instead. A game is
        /// closed only once the coach has answered, so this may take as long as fetching it does.
        TakeHelp,
        /// A fresh deal; or, for a day's game or practice, another try from where it began or
        /// from its checkpoint.
        PlayAgain,
        /// Practice from this move of a watched game.
        PlayOn { game: GameHandle, moves: usize },
    }

    /// The page has come into view, or gone out of it.
    pub struct Visible(pub bool);

    /// Where the game on the board is kept while another is played.
    #[derive(Copy)]
    pub enum Slot {
        Today,
        New,
        Race,
        /// Practice that came from elsewhere: a past day, a challenge or a replay.
        Practice,
    }

    pub struct Join {
        pub tiles: Vec<Tile>,
        pub makes: Tile,
        /// On a game's board, no swipe would make it yet.
        pub is_out_of_reach: bool,
    }

    /// Which game a board belongs to, and how it stands.
    pub struct GameSummary {
        pub rules: Rules,
        pub date: Option<Date>,
        pub ranked: bool,
        pub score: u64,
        pub moves: usize,
        pub top: Tile,
        pub over: bool,
        pub origin: Origin,
        pub can_review: bool,
        /// Of a race that made its tile: that tile, and the milliseconds that it took.
        pub finish: Option<(Tile, u64)>,
    }

    /// How a game began. Only one that was dealt has a record, and so a link.
    #[derive(Copy)]
    pub enum Origin { Dealt, Summit, SetUp, Imported }

    /// The first game's teaching, in order. A save holds these names.
    #[derive(Copy, VariantArray)]
    #[serde(rename_all = "lowercase")]
    pub enum Tip { Swipe, Join, Goal, Corner }

    /// The next tile to make, and roughly how near it is.
    #[derive(Copy)]
    pub struct Aim {
        pub tile: Tile,
        pub percent: u8,
    }

    /// A new top tile.
    #[derive(Copy)]
    pub struct Milestone {
        pub tile: Tile,
        /// No earlier ranked game made it.
        pub is_first: bool,
    }

    pub struct View {
        pub stamp: Stamp,
        pub slot: Slot,
        pub game: GameSummary,
        /// The closed ranked game that this one follows: the day's result, or the finished game
        /// that a practice copy was made from.
        pub result: Option<GameSummary>,
        pub frame: Frame,
        pub best: u64,
        /// The top tile, once it has met the goal. In the circle of fifths, the laps.
        pub won: Option<Tile>,
        pub can_redo: bool,
        pub race: Option<Race>,
        /// If the settings ask for them.
        pub counts: Option<Counts>,
        /// It is the course's whole game.
        pub is_coached: bool,
        /// One is under way, on the board or not.
        pub has_coached_game: bool,
        /// The tile that starting it again goes back to.
        pub checkpoint: Option<Tile>,
        /// Unlike tiles join on the next move.
        pub numberwang: bool,
        /// Joins among the tiles on the board, where they are not obvious.
        pub joins: Vec<Join>,
        pub today: Date,
        /// Today's ranked try is closed.
        pub today_is_done: bool,
        pub millis_left: u64,
        /// When that will be, in milliseconds since 1970.
        pub day_ends: i64,
        /// Another day's game that is waiting: today's, or yesterday's left unfinished.
        pub offer: Option<Date>,
        pub practice_waiting: bool,
        pub tip: Option<Tip>,
        pub aim: Option<Aim>,
        pub rival: Option<Rival>,
        /// A group or a friend has a table for the game on the board.
        pub has_rankings: bool,
        /// Some if the player should be asked for a name before they share, with one to suggest.
        pub name_to_ask: Option<String>,
        /// No ranked game has closed yet.
        pub is_newcomer: bool,
        /// The player's own classic game is under way, so choosing it deals nothing new.
        pub has_own_game: bool,
        pub streak: u32,
        /// Today counts for the streak already.
        pub has_played_today: bool,
        pub settings: Settings,
        /// None on a device with one player.
        pub turn_of: Option<PlayerName>,
        pub sign_in: SignIn,
        /// The build, the site or the player has named a server for accounts.
        pub has_server: bool,
        /// The player wants to sync, but their sign-in has ended or waits for an answer.
        pub must_sign_in: bool,
        pub warnings: Vec<SaveWarning>,
        /// The address of the browser's app, if this one knows it.
        pub site: Option<String>,
    }

    #[derive(Copy, Eq)]
    pub enum SaveFault {
        UsedPreviousSave, NoUsableSave, NewerSave, CannotRead, CannotReadHistory, CannotSave,
        /// A browser has refused its storage, so games last only until the page closes.
        NotKept,
        /// A browser has a save that cannot be read. It is left alone, and nothing new is kept.
        CannotReadOrKeep,
    }

    /// What the player must be told about their saves.
    pub struct SaveWarning {
        pub fault: SaveFault,
        /// The system's own words for the cause, if it gave any.
        pub detail: String,
    }

    /// What would make games last in a browser that may clear them.
    #[derive(Copy)]
    pub enum Keeping {
        /// The browser can install the app when asked.
        Install,
        /// On an iPhone or iPad the player must do it.
        AddByHand,
        /// The page is inside another app, such as Messenger.
        OpenInBrowser,
        BackUp,
    }

    /// Where a browser's page can take the player and their games.
    #[derive(Copy)]
    pub enum Exit {
        /// From inside another app.
        Browser,
        App,
    }

    /// Why the board has changed, when the player did not change it.
    #[derive(Copy)]
    pub enum Notice { CarriedOn, ClosedElsewhere, StandingsClosed }

    /// What an action did, beyond what the view shows.
    pub struct News {
        /// This move met the goal for the first time.
        pub celebrate: bool,
        pub milestone: Option<Milestone>,
        pub notice: Option<Notice>,
    }

    pub struct Reply {
        pub view: View,
        pub news: News,
    }
}

impl From<GameAction> for Action {
    fn from(action: GameAction) -> Self {
        Self::InGame(action)
    }
}

impl Act {
    pub fn refresh() -> Self {
        Self { stamp: Stamp::default(), action: Action::Refresh, consent: Consent::default() }
    }
}

impl GameSummary {
    /// Undo or the coach would close a ranked game.
    pub fn at_stake(&self) -> bool {
        self.ranked && !self.over
    }
}

impl SaveFault {
    pub fn with(self, detail: impl ToString) -> SaveWarning {
        SaveWarning { fault: self, detail: detail.to_string() }
    }
}

impl Action {
    /// It names its game in a text that has to be read.
    pub fn has_text(&self) -> bool {
        matches!(self, Self::TakeChallenge(_) | Self::PlayFrom(_))
    }
}
