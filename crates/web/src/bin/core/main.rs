//! The core's worker: gives the core its inputs, and carries out its effects. It decides nothing.

mod host;
mod storage;

use std::{cell::RefCell, time::Duration};

use chrono::DateTime;
use dobbar_app::{
    Addresses, App, Contents, Device, Effect, FIRST_BYTES, Input, Message, Moment, Picked,
    Reminding, is_too_large,
};
use dobbar_protocol::{Cause, Png, RequestError, RequestId, Saved, Shared};
use dobbar_sync::HttpResponse;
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
    let (app, effects) = App::start(Addresses { server, site }, moment());
    APP.set(Some(app));
    effects.into_iter().for_each(begin);
}

/// `json` is `{"<command>": <request>}`.
#[wasm_bindgen]
pub fn request(id: u32, json: &str) {
    match serde_json::from_slice(json.as_bytes()) {
        Ok(request) => send(Input::Request(RequestId(id.into()), request)),
        Err(error) => reply(RequestId(id.into()), Err(Cause::NotPossible.with(error))),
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
        Effect::Device(effect) => return use_device(effect).await,
        Effect::Wake(after, ticket) => {
            sleep(after).await;
            return Some(ticket.done(()));
        }
        Effect::Work(work) => {
            // Any swipe that is waiting goes first.
            sleep(Duration::ZERO).await;
            return Some(work.run());
        }
        Effect::Coach(job, ticket) => {
            let answer =
                outcome(host::judge(&serde_json::to_string(&job).unwrap_or_default())).await;
            return Some(ticket.done(answer.map(|json| json.as_string().unwrap_or_default())));
        }
        Effect::Http(request, ticket) => {
            let millis = request.patience().as_millis() as f64;
            let sent = outcome(host::send(&request.url, request.token, request.body, millis)).await;
            let response = sent.map(JsValue::unchecked_into::<host::Response>);
            let read = |it: host::Response| HttpResponse { status: it.status(), body: it.body() };
            return Some(ticket.done(response.map(read)));
        }
    }
    None
}

async fn use_device(effect: Device) -> Option<Input> {
    Some(match effect {
        Device::Vibrate => {
            host::tell("vibrate");
            return None;
        }
        Device::Share(Message { text, picture }, ticket) => {
            let picture = picture.map(|Png(base64)| base64);
            ticket.done(outcome(host::share(&text, picture)).await.map(|how| {
                match how.as_string().as_deref() {
                    Some("Sent") => Shared::Sent,
                    Some("SentAndCopied") => Shared::SentAndCopied,
                    Some("Copied") => Shared::Copied,
                    _ => Shared::Cancelled,
                }
            }))
        }
        Device::SaveFile { name, contents, ticket } => {
            let saving = match contents {
                Contents::Text(text) => host::save_text(&name, &text, "text/plain"),
                Contents::Calendar(text) => host::save_text(&name, &text, "text/calendar"),
                Contents::Replay(bytes) => {
                    host::save_bytes(&name, bytes, "application/octet-stream")
                }
                Contents::Picture(Png(base64)) => host::save_picture(&name, &base64),
            };
            ticket.done(outcome(saving).await.map(|_| Saved::Offered))
        }
        // A page cannot schedule one without a push server.
        Device::Remind(_, ticket) => ticket.done(Ok(Reminding::NoNotifications)),
        Device::OpenFile(ticket) => ticket.done(read_picked_file().await),
    })
}

async fn read_picked_file() -> Result<Picked, String> {
    let Ok(file) = outcome(host::pick_file()).await?.dyn_into::<host::File>() else {
        return Ok(Picked::Nothing);
    };
    let read =
        async |bytes| Ok::<_, String>(outcome(host::read_text(&file, bytes)).await?.as_string());
    let start = read(FIRST_BYTES as f64).await?.unwrap_or_default();
    if is_too_large(file.size() as u64, &start) {
        return Ok(Picked::TooLarge);
    }
    read(file.size()).await?.map(Picked::Text).ok_or("this browser cannot read so much".into())
}
