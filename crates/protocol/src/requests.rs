//! The one table of requests. Each row is a command, and the core must have a handler for it.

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

pub type Answered<R> = Result<<R as Request>::Answer, RequestError>;

pub trait Handles<R: Request> {
    fn handle(&self, request: R) -> impl Future<Output = Answered<R>> + Send;
}

pub fn to_json(answer: impl Serialize) -> Result<String, RequestError> {
    serde_json::to_string(&answer).map_err(|error| Cause::NotPossible.with(error))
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
            pub fn command(&self) -> &'static str {
                match self {
                    $(Self::$request(_) => $command,)*
                }
            }

            /// As JSON.
            pub async fn answer<H: $(Handles<$request> +)*>(self, core: &H) -> Result<String, RequestError> {
                match self {
                    $(Self::$request(request) => to_json(core.handle(request).await?),)*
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
    "games": AskGames => GameList,
    "calendar": AskCalendar => Calendar,
    "outcome": AskOutcome => Outcome,
    "statistics": AskStatistics => Vec<Statistics>,
    "watch": Watch => Opened,
    "seek": Seek => Frame,
    "paste": Paste => Opened,
    "take_link": TakeLink => Option<String>,
    "follow_link": FollowLink => Opened,
    "open_file": OpenFile => Opened,
    "open_one": OpenOne => Opened,
    "share": Share => Shared,
    "save_picture": SavePicture => Saved,
    "back_up": BackUp => BackedUp,
    "restore": Restore => Opened,
    "hint": AskHint => Option<Hint>,
    "coachs_move": AskMove => Option<Swipe>,
    "warning": AskWarning => Option<Warning>,
    "habits": AskHabits => Habits,
    "start_review": StartReview => (),
    "faced": AskFaced => Faced,
    "stop_review": StopReview => (),
    "course": AskCourse => Course,
    "level": LevelAct => Level,
    "endings": AskEndings => Vec<EndingCard>,
    "drill": DrillAct => Drill,
    "prompt": AskPrompt => Option<Prompt>,
    "pace": AskPace => RacePace,
    "races": AskRaces => Races,
    "save_verse": SaveVerse => Saved,
    "training": AskTraining => Training,
    "puzzle": PuzzleAct => Exercise,
    "missed_again": MissedAgain => (),
    "read_board": ReadBoard => Vec<u64>,
    "analyse": Analyse => Analysis,
    "players": AskPlayers => Vec<PlayerCard>,
    "player": PlayerAct => (),
    "own_games": AskOwnGames => SomeGames,
    "rankings": AskRankings => Vec<Ranking>,
    "friends": AskFriends => Friends,
    "group": AskGroup => GroupView,
    "start_group": StartGroup => Ranking,
    "friends_act": FriendsAct => (),
    "invitation": AnswerInvitation => Opened,
    "remind": Remind => Reminded,
    "carry": AskCarry => String,
    "account": AccountAct => AccountView,
    "standings": AskStandings => Standings,
}
