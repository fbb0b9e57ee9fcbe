//! The people who share a device.

use crate::Date;

wire! {
    /// Names a player on this device.
    pub struct PlayerKey(pub String);

    pub struct PlayerName {
        pub name: Option<String>,
        /// Their place among the device's players, from 1, for one who has no name of their own.
        pub number: usize,
        /// An earlier player has this name too. An account or a backup can bring that about.
        pub is_namesake: bool,
    }

    pub struct AskPlayers;

    pub struct PlayerCard {
        pub key: PlayerKey,
        pub name: PlayerName,
        pub is_current: bool,
        pub streak: u32,
        pub today: TodaysTry,
    }

    #[derive(Copy)]
    pub enum TodaysTry { NotBegun, UnderWay, Done(u64) }

    /// Each leaves the player whom it names on the board, apart from `Remove`.
    pub enum PlayerAct {
        Switch(PlayerKey),
        /// `own` names the player who is on the board, if they have no name yet.
        Add { name: String, own: Option<String> },
        Rename(String),
        /// It must be the one on the board, so that a second tap removes nobody else.
        Remove(PlayerKey),
    }

    /// All the games of the player on the board.
    pub struct AskOwnGames;

    pub struct SomeGames {
        /// A try that was spent before its first move has a day, and is not counted.
        pub count: usize,
        /// The first and the last on which any began.
        pub days: Option<(Date, Date)>,
        pub best: u64,
    }
}
