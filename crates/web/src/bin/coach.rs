//! The coach's worker. js/coach-worker.js calls these.

use std::cell::RefCell;

use dobbar_coach::{Coach, Error, network::Network};
use dobbar_web::{read_job, write_answer};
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
    let job = read_job(job)?;
    match COACH.with_borrow_mut(|coach| job.run(coach)) {
        Err(Error::NoWeights) => Ok(None),
        hints => Ok(Some(write_answer(&hints?))),
    }
}

#[wasm_bindgen(js_name = provideWeights)]
pub fn provide_weights(file: &[u8]) {
    Network::provide(file);
}
