//! The one table of requests. Each row is a command, and the core must have a handler for it.

use std::marker::PhantomData;

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::*;

/// Something that the interface asks for. It gets its `Answer` or a [`RequestError`].
pub trait Request: Serialize {
    const COMMAND: &str;
    type Answer: Serialize + DeserializeOwned;
}

/// Chosen by the shell, to match a reply to its request.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct RequestId(pub u64);

/// The duty to answer one request, with the right type.
#[must_use = "the interface is waiting for an answer"]
pub struct Responder<R>(pub RequestId, PhantomData<fn(R)>);

pub trait Handles<R: Request> {
    fn handle(&mut self, request: R, responder: Responder<R>);
}

macro_rules! requests {
    ($($command:literal: $request:ident => $answer:ty,)*) => {
        $(impl Request for $request {
            const COMMAND: &str = $command;
            type Answer = $answer;
        }

        impl From<$request> for AnyRequest {
            fn from(request: $request) -> Self {
                Self::$request(request)
            }
        })*

        /// Read from `{"<command>": <request>}`.
        #[derive(Deserialize)]
        pub enum AnyRequest {
            $(#[serde(rename = $command)] $request($request),)*
        }

        impl AnyRequest {
            pub fn dispatch<H: $(Handles<$request> +)*>(self, id: RequestId, handler: &mut H) {
                match self {
                    $(Self::$request(request) => handler.handle(request, Responder(id, PhantomData)),)*
                }
            }
        }
    };
}

requests! {
    "act": Act => Reply,
    "visible": Visible => (),
    "help": AskHelp => Help,
    "gallery": AskGallery => Vec<Card>,
    "card": AskCard => Card,
    "free": FreeAct => FreeView,
    "binary": AskBinary => Binary,
    "coins": AskCoins => CoinList,
    "change": AskChange => Change,
    "limits": AskLimits => Limits,
    "games": AskGames => Games,
    "calendar": AskCalendar => Calendar,
    "outcome": AskOutcome => Outcome,
    "statistics": AskStatistics => Vec<Statistics>,
    "watch": Watch => Opened,
    "seek": Seek => Frame,
    "paste": Paste => Opened,
    "follow_link": FollowLink => Opened,
    "open_file": OpenFile => Opened,
    "open_one": OpenOne => Opened,
    "share": Share => Shared,
    "save_picture": SavePicture => Saved,
    "back_up": BackUp => BackedUp,
    "restore": Restore => Option<Restored>,
    "hint": AskHint => Hint,
    "coachs_move": AskMove => Option<Swipe>,
    "blunder": AskBlunder => Option<Blunder>,
    "review": AskReview => Review,
    "fault": AskFault => Analysis,
    "stop_review": StopReview => (),
    "training": AskTraining => Training,
    "puzzle": PuzzleAct => Exercise,
    "missed_again": MissedAgain => (),
    "read_board": ReadBoard => Vec<u64>,
    "analyse": Analyse => Analysis,
    "account": AccountAct => AccountView,
    "standings": AskStandings => Standings,
}
