//! A request together with the code that answers it. A browser fetches that code in parts, so
//! nothing but [`Asked::from`] may lead to every handler.

use std::pin::Pin;

use dobbar_engine::Record;
use dobbar_player::Player;
use dobbar_protocol::{
    Act, AnswerInvitation, AnyRequest, Cause, FollowLink, Handles, Paste, Request, RequestError,
    TakeLink, Visible, to_json,
};
use dobbar_views::to_view::read_consent;
use serde::de::DeserializeOwned;

use super::play;
use crate::{core::Core, friends};

type Answering = Pin<Box<dyn Future<Output = Result<String, RequestError>> + Send>>;

pub struct Asked {
    pub(super) command: &'static str,
    pub(super) answer: Box<dyn FnOnce(Core) -> Answering + Send>,
}

impl From<AnyRequest> for Asked {
    fn from(request: AnyRequest) -> Self {
        Self::new(request.command(), |core| async move { request.answer(&core).await })
    }
}

impl Asked {
    fn new<F>(command: &'static str, answer: impl FnOnce(Core) -> F + Send + 'static) -> Self
    where
        F: Future<Output = Result<String, RequestError>> + Send + 'static,
    {
        Self { command, answer: Box::new(|core| Box::pin(answer(core))) }
    }

    /// Whatever the command.
    pub fn read(command: &str, json: &str) -> Result<Self, RequestError> {
        let json = format!(r#"{{"{command}":{json}}}"#);
        let request = serde_json::from_slice::<AnyRequest>(json.as_bytes());
        request.map(Self::from).map_err(|error| Cause::NotPossible.with(error))
    }

    /// Only what a first game asks.
    pub fn read_to_play(command: &str, json: &str) -> Option<Self> {
        let is_plain = |act: &Act| !play::may_need_the_coach(act) && !act.action.has_text();
        let act = read::<Act>(command, json).filter(is_plain);
        act.map(|act| {
            Self::new(Act::COMMAND, |core| async move {
                to_json(play::play(&core, act, Player::act_without_reading)?)
            })
        })
        .or_else(|| Self::read_only::<Visible>(command, json))
        .or_else(|| Self::read_only::<TakeLink>(command, json))
    }

    /// Only what a friend's link asks, if nothing has happened to it on the way.
    pub fn read_to_follow(command: &str, json: &str) -> Option<Self> {
        let Some(FollowLink(Paste { text, consent })) = read(command, json) else {
            return Self::read_only::<AnswerInvitation>(command, json);
        };
        let link = Record::from_clean_challenge(&text)?;
        Some(Self::new(FollowLink::COMMAND, move |core| async move {
            to_json(friends::arrive(&core, vec![link], Vec::new(), read_consent(consent)).await?)
        }))
    }

    fn read_only<R>(command: &str, json: &str) -> Option<Self>
    where
        R: Request + DeserializeOwned + Send + 'static,
        Core: Handles<R>,
    {
        let request = read::<R>(command, json)?;
        Some(Self::new(R::COMMAND, |core| async move { to_json(core.handle(request).await?) }))
    }
}

fn read<R: Request + DeserializeOwned>(command: &str, json: &str) -> Option<R> {
    (command == R::COMMAND).then(|| serde_json::from_slice(json.as_bytes()).ok())?
}
