//! What the browser's two workers share: a coach's job and its answer as JSON, and the log.

use dobbar_app::{CoachAnswer, CoachJob};
use dobbar_coach::{Effort, Hint};
use dobbar_engine::{Board, Swipe};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

#[derive(Serialize, Deserialize)]
struct Job {
    /// Each with the name of its rules.
    boards: Vec<(String, Vec<u64>)>,
    is_deep: bool,
}

/// For each board, each swipe's letter and the bits of its value, which JSON would round.
type Answer = Vec<Vec<(char, u32)>>;

pub fn write_job(job: &CoachJob) -> String {
    let boards = job.boards.iter().map(|it| (it.rules().to_string(), it.cells().into())).collect();
    serde_json::to_string(&Job { boards, is_deep: job.effort == Effort::Deep }).unwrap_or_default()
}

pub fn read_job(json: &str) -> Result<CoachJob, JsError> {
    let Job { boards, is_deep } = serde_json::from_str(json)?;
    let board = |(rules, cells): (String, _)| Board::new(rules.parse()?, cells);
    let boards = boards.into_iter().map(board).collect::<Result<_, _>>()?;
    Ok(CoachJob { boards, effort: if is_deep { Effort::Deep } else { Effort::Quick } })
}

pub fn write_answer(hints: &[Hint]) -> String {
    let values =
        |it: &Hint| it.0.iter().map(|(swipe, at)| (swipe.letter(), at.to_bits())).collect();
    serde_json::to_string::<Answer>(&hints.iter().map(values).collect()).unwrap_or_default()
}

pub fn read_answer(json: &str) -> CoachAnswer {
    let answer: Answer = serde_json::from_str(json).map_err(|error| error.to_string())?;
    let value = |(letter, bits)| Some((Swipe::from_letter(letter)?, f32::from_bits(bits)));
    Ok(answer.into_iter().map(|it| Hint(it.into_iter().filter_map(value).collect())).collect())
}

#[wasm_bindgen(js_namespace = console)]
extern "C" {
    fn warn(message: &str);
    fn error(message: &str);
}

struct Console;

impl log::Log for Console {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        warn(&record.args().to_string());
    }

    fn flush(&self) {}
}

/// Sends failures and panics to the browser's console.
pub fn start_logging() {
    std::panic::set_hook(Box::new(|panic| error(&panic.to_string())));
    if log::set_logger(&Console).is_ok() {
        log::set_max_level(log::LevelFilter::Warn);
    }
}
