//! The types that cross IPC, defined once for the shell and the interface. Internal.
//!
//! Numbers that may pass 2^53 travel as strings, because JSON would round them.

/// Gives each item the derives that crossing IPC needs.
macro_rules! wire {
    ($($item:item)*) => {
        $(#[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize)] $item)*
    };
}

mod account;
mod board;
mod coach;
mod game;
mod history;
mod learn;
mod problem;
mod settings;

pub use {account::*, board::*, coach::*, game::*, history::*, learn::*, problem::*, settings::*};

/// The argument of one of the shell's commands, which gives its `Answer` or a [`Problem`].
pub trait Request: serde::Serialize {
    const COMMAND: &str;
    type Answer: serde::de::DeserializeOwned;
}

macro_rules! commands {
    ($($name:literal: $request:ty => $answer:ty,)*) => {
        $(impl Request for $request {
            const COMMAND: &str = $name;
            type Answer = $answer;
        })*
    };
}

commands! {
    "act": Act => Reply,
    "help": AskHelp => Help,
    "gallery": AskGallery => Vec<Card>,
    "free": FreeAct => FreeView,
    "why_it_ends": AskWhy => Why,
    "change": AskChange => Change,
    "limits": AskLimits => Limits,
    "games": AskGames => Games,
    "calendar": AskCalendar => Calendar,
    "statistics": AskStatistics => Vec<Statistics>,
    "watch": Watch => Replay,
    "seek": Seek => Frame,
    "paste": Paste => Pasted,
    "share": Share => Shared,
    "back_up": BackUp => Option<usize>,
    "restore": Restore => Option<Restored>,
    "hint": AskHint => Hint,
    "review": AskReview => ReviewState,
    "stop_review": StopReview => (),
    "account": AccountAct => AccountView,
    "standings": AskStandings => Standings,
}
