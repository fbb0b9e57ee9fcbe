//! Why something was not done, and the player's leave to do it anyway.

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Refusal {
    /// It would show the luck of the ranked game that has this score.
    WouldBeHelp(u64),
    /// It would show the coach a board of the ranked game that has this score.
    RankedBoard(u64),
    /// It would close the practice game that has this score.
    WouldReplace(u64),
    FutureDate,
    /// The day's game may be in a file that cannot be read.
    WaitsForSave,
    NotPossible,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Consent {
    /// A ranked game may be closed.
    pub help: bool,
    /// Play the ranked game first, and keep this one to watch afterwards.
    pub play_first: bool,
    /// The practice game under way may go to the history.
    pub replace: bool,
}
