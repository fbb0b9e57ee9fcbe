//! Calls to the shell.

use std::{cell::RefCell, collections::VecDeque, pin::Pin};

use dobbar_protocol::{Cause, Problem, Request};
use leptos::task::spawn_local;
use serde::{Serialize, de::DeserializeOwned};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = __TAURI_INTERNALS__, catch)]
    async fn invoke(command: &str, arguments: JsValue) -> Result<JsValue, JsValue>;
}

pub async fn ask<R: Request>(request: R) -> Result<R::Answer, Problem> {
    #[derive(Serialize)]
    struct Arguments<R> {
        request: R,
    }
    let serializer = serde_wasm_bindgen::Serializer::json_compatible();
    let arguments = Arguments { request }.serialize(&serializer).map_err(unexpected)?;
    match invoke(R::COMMAND, arguments).await {
        Ok(answer) => read(answer),
        Err(problem) => Err(read(problem)?),
    }
}

fn read<T: DeserializeOwned>(value: JsValue) -> Result<T, Problem> {
    serde_wasm_bindgen::from_value(value).map_err(unexpected)
}

fn unexpected(error: serde_wasm_bindgen::Error) -> Problem {
    leptos::logging::error!("the shell and the interface disagree: {error}");
    Cause::NotPossible.into()
}

type Job = Pin<Box<dyn Future<Output = ()>>>;

thread_local! {
    /// None while no job is running.
    static WAITING: RefCell<Option<VecDeque<Job>>> = const { RefCell::new(None) };
}

/// Runs jobs one at a time, in order, because invokes alone promise no order.
pub fn in_turn(job: impl Future<Output = ()> + 'static) {
    let was_idle = WAITING.with_borrow_mut(|waiting| {
        let was_idle = waiting.is_none();
        waiting.get_or_insert_default().push_back(Box::pin(job));
        was_idle
    });
    if was_idle {
        spawn_local(async {
            while let Some(job) = WAITING.with_borrow_mut(|waiting| waiting.as_mut()?.pop_front()) {
                job.await;
            }
            WAITING.set(None);
        });
    }
}
