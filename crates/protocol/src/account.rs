//! The Account page. The token never crosses IPC.

use crate::{Cause, Date};

wire! {
    pub enum AccountAct {
        Look,
        UseServer(String),
        SignUp { name: String, password: String },
        SignIn { name: String, password: String },
        Recover { name: String, code: String, password: String },
        ChangePassword { old: String, new: String },
        BeListed(bool),
        SyncNow,
        SignOut,
        Delete { password: String },
    }

    #[derive(Copy)]
    pub enum SyncState { Working, Done, Failed(Cause) }

    pub struct AccountView {
        pub server: String,
        /// None while signed out.
        pub name: Option<String>,
        pub listed: bool,
        pub sync: SyncState,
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
        /// Rank, name and score.
        pub top: Vec<(u64, String, u64)>,
    }
}
