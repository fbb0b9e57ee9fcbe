//! The core's worker: gives the core its inputs, and carries out its effects. It decides nothing.

mod host;
mod later;
mod outside;
mod storage;

use std::{cell::RefCell, time::Duration};

use chrono::DateTime;
use dobbar_app::{Addresses, App, Asked, Device, Effect, Input, Moment};
use dobbar_protocol::{AnswerInvitation, Cause, FollowLink, Request, RequestError, RequestId};
use host::outcome;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;

thread_local! {
    static APP: RefCell<Option<App>> = const { RefCell::new(None) };
}

fn main() {
    dobbar_web::start_logging();
}

#[wasm_bindgen]
pub fn start(server: &str, site: &str) {
    let (app, effects) = App::start_to_play(Addresses { server, site }, moment());
    APP.set(Some(app));
    effects.into_iter().for_each(begin);
}

/// Loads the code that follows a link, while the page is still drawing the game.
#[wasm_bindgen(js_name = expectALink)]
pub fn expect_a_link() {
    spawn_local(async { _ = later::read_link("", "").await });
}

#[wasm_bindgen]
pub fn request(id: u32, command: String, json: String) {
    let id = RequestId(id.into());
    let take = move |asked| send(Input::Request(id, asked));
    match Asked::read_to_play(&command, &json) {
        Some(asked) => take(asked),
        None => spawn_local(async move {
            read_later(&command, &json).await.map_or_else(|why| reply(id, Err(why)), take);
        }),
    }
}

async fn read_later(command: &str, json: &str) -> Result<Asked, RequestError> {
    if [FollowLink::COMMAND, AnswerInvitation::COMMAND].contains(&command)
        && let Some(asked) = later::read_link(command, json).await.map_err(|_| Cause::NotFetched)?
    {
        return Ok(asked);
    }
    (rest().await.ok_or(Cause::NotFetched)?.read_request)(command, json)
}

/// Fetches it if need be. None if that fails.
async fn rest() -> Option<later::Rest> {
    let rest = later::rest().await.ok()?;
    let effects = APP.with_borrow_mut(|app| app.as_mut().map(rest.add_sync));
    effects.into_iter().flatten().for_each(begin);
    Some(rest)
}

/// For what must not fail for want of its code: a save must not pass for one that is damaged.
async fn wait_for_the_rest() -> later::Rest {
    loop {
        match rest().await {
            Some(rest) => return rest,
            None => sleep(Duration::from_secs(1)).await,
        }
    }
}

/// Returns once the games are stored.
#[wasm_bindgen]
pub async fn suspend() {
    send(Input::Suspend);
    while APP.with_borrow(|app| app.as_ref().is_some_and(App::is_saving)) {
        sleep(Duration::from_millis(10)).await;
    }
}

fn moment() -> Moment {
    let mut random = [0; 32];
    host::random(&mut random);
    let now = DateTime::from_timestamp_millis(js_sys::Date::now() as i64);
    Moment::new(now.unwrap_or_default(), random)
}

fn send(input: Input) {
    let effects = APP.with_borrow_mut(|app| {
        let app = app.as_mut()?;
        let (was_unsaved, effects) = (app.has_unsaved_games(), app.handle(input, moment()));
        if app.has_unsaved_games() != was_unsaved {
            host::tell(if was_unsaved { "saved" } else { "unsaved" });
        }
        Some(effects)
    });
    effects.into_iter().flatten().for_each(begin);
}

fn reply(RequestId(id): RequestId, answer: Result<String, RequestError>) {
    match answer {
        Ok(json) => host::reply(id as u32, true, &json),
        Err(error) => {
            host::reply(id as u32, false, &serde_json::to_string(&error).unwrap_or_default());
        }
    }
}

async fn sleep(time: Duration) {
    let _ = outcome(host::sleep(time.as_millis() as f64)).await;
}

/// Tasks start in the order in which they are spawned, so storage is asked in order too.
fn begin(effect: Effect) {
    spawn_local(async { carry_out(effect).await.into_iter().for_each(send) });
}

async fn carry_out(effect: Effect) -> Option<Input> {
    match effect {
        Effect::Reply(id, answer) => reply(id, answer),
        Effect::Tell(event) => host::event(&serde_json::to_string(&event).unwrap_or_default()),
        Effect::Store(storage) => return storage::carry_out(storage).await,
        Effect::Device(Device::Vibrate) => host::tell("vibrate"),
        Effect::Wake(after, ticket) => {
            sleep(after).await;
            return Some(ticket.done(()));
        }
        Effect::Work(work) => {
            // Any swipe that is waiting goes first.
            sleep(Duration::ZERO).await;
            return Some(work.run());
        }
        other => return (wait_for_the_rest().await.carry_out)(other).await,
    }
    None
}
