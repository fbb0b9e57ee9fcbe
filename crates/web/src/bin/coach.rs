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

/// Gives nothing if the job needs the weights, and they have not been provided.
#[wasm_bindgen]
pub fn judge(job: &str) -> Result<Option<String>, JsError> {
    let job: CoachJob = serde_json::from_str(job)?;
    match COACH.with_borrow_mut(|coach| job.run(coach)) {
        Err(Error::NoWeights) => Ok(None),
        answer => Ok(Some(answer?)),
    }
}

#[wasm_bindgen(js_name = provideWeights)]
pub fn provide_weights(classic: &[u8], late: &[u8]) {
    weights::provide(classic, late);
}
