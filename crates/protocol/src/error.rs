//! Refusals, in a form that the interface can put into the player's language.

wire! {
    #[derive(Copy, Eq, PartialOrd, Ord)]
    pub enum Cause {
        // Pasted games
        NoRecord, UnknownTag, UnknownRules, UnknownDeal, CutShort, MovesNothing, TooLarge,
        FutureDate, LinkCutShort, LinkAltered, NewerLink, UnknownPage, NotUnicode, NotLatin1, RichText,
        TooManyGames,
        // Boards, and other programs' games
        NoBoard, CellCount, NotATile, NoNewTile, NoRoomFor, BeyondCoach, IllegalStep, ImportCutShort,
        OtherSize, OtherVersion, UnclearEnd, NotClassic,
        // These are questions. The request may be sent again with the player's consent.
        WouldBeHelp, RankedBoard, WouldReplace,
        // Backups and saves
        NoBackup, NewerBackup, BackupCutShort, BackupAltered, BadBackupEntry, FileFailed,
        CannotSave, WaitsForSave,
        // Making change
        NotANumber, Negative, NumberTooLarge, NoOne, LongList, NotACoin, UnclearCommas,
        TooManyCoins,
        // Players
        BadPlayerName, PlayerNameInUse,
        // Friends
        TooManyGroups, GroupIsFull, TooManyChallenges, NoNotifications,
        // The account
        NoServer, BadAddress, Offline, BadName, NameTaken, BadPassword, WrongPassword, WrongSignIn,
        WrongCode, SignedOut, SlowDown, ServerBusy, ServerFailed, OldServer,
        // Anything else
        NeverJoins, NoCoach, NotFetched, NotPossible, Stopped,
    }

    pub struct RequestError {
        pub cause: Cause,
        /// The number or the words that the message points at.
        pub detail: String,
    }

    /// The player's answer to a question that a request raised.
    #[derive(Copy, Default)]
    pub struct Consent {
        /// Seeing this luck may close the ranked game that has it.
        pub help: bool,
        /// Play the ranked game first, and keep this one to watch afterwards.
        pub play_first: bool,
        /// The practice game under way may go to the history.
        pub replace: bool,
    }
}

impl Cause {
    /// The request would go ahead if the player agreed to what it costs.
    pub fn asks_consent(self) -> bool {
        matches!(self, Self::WouldBeHelp | Self::RankedBoard | Self::WouldReplace)
    }

    pub fn with(self, detail: impl ToString) -> RequestError {
        RequestError { cause: self, detail: detail.to_string() }
    }
}

impl From<Cause> for RequestError {
    fn from(cause: Cause) -> Self {
        cause.with("")
    }
}
