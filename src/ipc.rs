//! Calls to the shell. No other file knows which shell this is.

use std::{cell::RefCell, collections::VecDeque, pin::Pin, thread::LocalKey};

use dobbar_protocol::{Cause, Event, Exit, Keeping, Request, RequestError};
use leptos::{ev, task::spawn_local};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use wasm_bindgen::prelude::*;

use crate::{from_js::from_js, listeners::on_window};

#[wasm_bindgen]
extern "C" {
    /// boot.js puts Tauri's here, unless the browser's shell has put its own.
    #[wasm_bindgen(js_namespace = dobbarShell, catch)]
    async fn invoke(command: &str, arguments: JsValue) -> Result<JsValue, JsValue>;
}

// Only a browser has these.
#[wasm_bindgen(js_namespace = ["dobbarShell", "keeping"])]
extern "C" {
    #[wasm_bindgen(catch)]
    fn advice() -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch)]
    fn offer() -> Result<JsValue, JsValue>;
    /// Only after [`Keeping::Install`].
    pub fn install();
}

#[wasm_bindgen(js_namespace = ["dobbarShell", "leaving"])]
extern "C" {
    #[wasm_bindgen(catch, js_name = exits)]
    fn list_exits() -> Result<JsValue, JsValue>;
    #[wasm_bindgen(js_name = leave)]
    async fn try_to_leave(exit: JsValue, fragment: &str) -> JsValue;
}

#[wasm_bindgen]
extern "C" {
    /// From boot.js: the text of a file that ships with the interface.
    #[wasm_bindgen(js_name = dobbarFile, catch)]
    async fn fetch_file(name: &str) -> Result<JsValue, JsValue>;
}

pub async fn read_file(name: &str) -> Option<String> {
    fetch_file(name).await.ok()?.as_string()
}

/// A browser opens a link in a new tab. The app's shell stops one that is for its own page, and
/// hands it to the system's browser.
pub fn target_for_outside() -> Option<&'static str> {
    advice().is_ok().then_some("_blank")
}

pub fn keeping_advice() -> Option<Keeping> {
    from_js(advice().ok()?)?
}

/// As [`keeping_advice`], but only the first time.
pub fn keeping_offer() -> Option<Keeping> {
    from_js(offer().ok()?)?
}

pub fn exits() -> Vec<Exit> {
    list_exits().ok().and_then(from_js).unwrap_or_default()
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Leaving {
    pub has_left: bool,
    pub is_copied: bool,
}

/// Only by one of [`exits`].
pub async fn leave(exit: Exit, fragment: &str) -> Leaving {
    let exit = serde_wasm_bindgen::to_value(&exit).unwrap_or_default();
    from_js(try_to_leave(exit, fragment).await).unwrap_or_default()
}

/// How much of the coach a browser has fetched, while it is doing so.
pub fn on_coach_download(then: impl Fn(Option<f64>) + 'static) {
    let event = ev::Custom::<web_sys::CustomEvent>::new("dobbar-coach");
    on_window(event, move |event| then(event.detail().as_f64()));
}

pub async fn ask<R: Request>(request: R) -> Result<R::Answer, RequestError> {
    #[derive(Serialize)]
    struct Arguments<R> {
        request: R,
    }
    let serializer = serde_wasm_bindgen::Serializer::json_compatible();
    let arguments =
        Arguments { request }.serialize(&serializer).map_err(|_| unexpected(R::COMMAND))?;
    match invoke(R::COMMAND, arguments).await {
        Ok(answer) => from_js(answer).ok_or_else(|| unexpected(R::COMMAND)),
        Err(error) => Err(from_js(error).unwrap_or_else(|| unexpected(R::COMMAND))),
    }
}

fn unexpected(about: &str) -> RequestError {
    leptos::logging::error!("the shell and the interface disagree about {about}");
    Cause::NotPossible.into()
}

/// For as long as the caller is drawn.
pub fn on_event<Progress: DeserializeOwned>(then: impl Fn(Event<Progress>) + 'static) {
    let event = ev::Custom::<web_sys::CustomEvent>::new("dobbar");
    on_window(event, move |event| {
        from_js(event.detail()).map_or_else(|| drop(unexpected("an event")), &then);
    });
}

type Job = Pin<Box<dyn Future<Output = ()>>>;

/// None while no job is running.
type Queue = RefCell<Option<VecDeque<Job>>>;

thread_local! {
    static GAME: Queue = const { RefCell::new(None) };
    static PUZZLES: Queue = const { RefCell::new(None) };
}

/// Runs jobs one at a time, in order, because the shell may take concurrent calls in any order.
pub fn enqueue(job: impl Future<Output = ()> + 'static) {
    add_to(&GAME, Box::pin(job));
}

/// Puzzles wait for the coach, which the game's swipes must never do.
pub fn enqueue_for_puzzle(job: impl Future<Output = ()> + 'static) {
    add_to(&PUZZLES, Box::pin(job));
}

fn add_to(queue: &'static LocalKey<Queue>, job: Job) {
    let was_idle = queue.with_borrow_mut(|waiting| {
        let was_idle = waiting.is_none();
        waiting.get_or_insert_default().push_back(job);
        was_idle
    });
    if was_idle {
        spawn_local(async {
            while let Some(job) = queue.with_borrow_mut(|waiting| waiting.as_mut()?.pop_front()) {
                job.await;
            }
            queue.set(None);
        });
    }
}
