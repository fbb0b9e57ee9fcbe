//! What the browser's two workers share: the log.

use wasm_bindgen::prelude::*;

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
