//! The IPC commands. Each takes one `request` type from `protocol`, and only passes it on.

mod account;
mod backup;
mod coach;
mod game;
mod history;
mod learn;

use std::sync::Arc;

use dobbar_protocol::{Cause, Problem, Request};
use tauri::{Runtime, State, ipc::Invoke};

use crate::saves::Keeper;

type Keeping<'a> = State<'a, Arc<Keeper>>;
type Answer<Q> = Result<<Q as Request>::Answer, Problem>;

pub fn handler<R: Runtime>() -> impl Fn(Invoke<R>) -> bool + Send + Sync + 'static {
    tauri::generate_handler![
        game::act,
        game::free,
        learn::help,
        learn::gallery,
        learn::why_it_ends,
        learn::change,
        learn::limits,
        history::games,
        history::calendar,
        history::statistics,
        history::watch,
        history::seek,
        history::paste,
        history::share,
        backup::back_up,
        backup::restore,
        coach::hint,
        coach::review,
        coach::stop_review,
        account::account,
        account::standings,
    ]
}

/// Runs work that may take a while away from the main thread, where swipes are answered.
async fn aside<S: Send + Sync + 'static, T: Send + 'static>(
    state: &Arc<S>,
    work: impl FnOnce(&S) -> Result<T, Problem> + Send + 'static,
) -> Result<T, Problem> {
    let state = Arc::clone(state);
    let done = tauri::async_runtime::spawn_blocking(move || work(&state)).await;
    done.map_err(|error| Cause::NotPossible.about(error))?
}
