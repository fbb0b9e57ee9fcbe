//! The coach's worker. js/coach-worker.js calls these.

use std::cell::RefCell;

use dobbar_app::CoachJob;
use dobbar_coach::{Coach, Error, weights};
use wasm_bindgen::prelude::*;

thread_local! {
    static COACH: RefCell<Coach> = RefCell::default();
}

fn main() {
    dobbar_web::start_logging();
}

/// Gives the answer, or else the name of the weights that must be provided first.
#[wasm_bindgen]
pub fn judge(job: &str) -> Result<Vec<String>, JsError> {
    let job: CoachJob = serde_json::from_str(job)?;
    Ok(match COACH.with_borrow_mut(|coach| job.run(coach)) {
        Err(Error::NoWeights(name)) => vec!["wanted".into(), name.into()],
        answer => vec!["answer".into(), answer?],
    })
}

#[wasm_bindgen(js_name = provideWeights)]
pub fn provide_weights(name: &str, file: &[u8]) {
    weights::provide(name, file);
}
