//! Refusals, in a form that the interface can put into the player's language.

wire! {
    #[derive(Copy)]
    pub enum Cause {
        NoRecord, UnknownTag, UnknownRules, UnknownDeal, CutShort, MovesNothing, TooLarge,
        FutureDate, WouldBeHelp,
        NoBackup, NewerBackup, BackupCutShort, BackupAltered, BadBackupEntry,
        NotANumber, Negative, NumberTooLarge, NoOne, BadList, TooManyCoins,
        FileFailed, ShareFailed, NotPossible, Stopped,
        NoServer, BadAddress, Offline, BadName, NameTaken, BadPassword, WrongPassword, SignedOut,
        SlowDown, ServerFailed,
    }

    pub struct Problem {
        pub cause: Cause,
        /// The number or the words that the message points at.
        pub detail: String,
    }
}

impl Cause {
    pub fn about(self, detail: impl ToString) -> Problem {
        Problem { cause: self, detail: detail.to_string() }
    }
}

impl From<Cause> for Problem {
    fn from(cause: Cause) -> Self {
        cause.about("")
    }
}
