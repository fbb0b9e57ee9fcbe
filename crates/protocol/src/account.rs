//! The Account page. The token never crosses IPC.

use crate::{Date, RequestError, SomeGames};

wire! {
    pub enum AccountAct {
        Refresh,
        UseServer(String),
        SignUp { name: String, password: String },
        SignIn { name: String, password: String },
        Recover { name: String, code: String, password: String },
        /// Answers a [`GamesQuestion`], and so finishes signing in.
        GamesAreMine(bool),
        /// Leaves a [`GamesQuestion`] unanswered.
        CancelSignIn,
        ChangePassword { old: String, new: String },
        NewRecoveryCode { password: String },
        BeListed(bool),
        /// In the standings, on this device.
        HideName { name: String, hidden: bool },
        /// Tells whoever runs the server, and hides it too.
        ReportName(String),
        SyncNow,
        SignOut,
        Delete { password: String },
    }

    /// Why some games are not on the server.
    #[derive(Copy, Eq, PartialOrd, Ord)]
    pub enum Delay {
        /// They have not been sent yet.
        NotSent,
        FutureDay,
        TooLong,
        /// The server does not take them for legal games.
        Refused,
        /// They are on the server, and this version of the app cannot read them.
        Unreadable,
    }

    #[derive(Default)]
    pub struct SyncStatus {
        /// While syncing: the games that have been moved, and all that are known to need it.
        pub progress: Option<(usize, usize)>,
        /// Why the last attempt failed.
        pub failure: Option<RequestError>,
        pub waiting: Vec<(Delay, usize)>,
    }

    /// The player has games that are not known to belong to the account that is signing in.
    pub struct GamesQuestion {
        pub account: String,
        pub games: SomeGames,
        /// The other account that they were played in, if any.
        pub played_in: Option<String>,
    }

    #[derive(Copy, Default)]
    pub enum SignIn {
        #[default]
        Out,
        In,
        /// The server no longer takes it, so nothing is synced until the player signs in again.
        Ended,
    }

    pub struct AccountView {
        pub server: String,
        /// None while signed out.
        pub name: Option<String>,
        pub listed: bool,
        /// The name, while the sign-in has ended.
        pub ended: Option<String>,
        pub question: Option<GamesQuestion>,
        pub sync: SyncStatus,
        /// Only in the answer to the action that made it.
        pub recovery_code: Option<String>,
    }

    pub struct AskStandings;

    pub struct Standings {
        pub date: Date,
        pub players: u64,
        /// The player's rank and score.
        pub you: Option<(u64, u64)>,
        /// The least score of each band, and the players in it.
        pub spread: Vec<(u64, u64)>,
        pub top: Vec<Leader>,
    }

    pub struct Leader {
        pub rank: u64,
        pub name: String,
        pub score: u64,
        pub is_you: bool,
        pub is_hidden: bool,
    }
}

impl SyncStatus {
    /// The server and this device hold the same games.
    pub fn is_up_to_date(&self) -> bool {
        *self == Self::default()
    }
}
