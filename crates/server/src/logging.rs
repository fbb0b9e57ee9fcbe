//! The log: one JSON object a line, on standard output. `RUST_LOG` sets the level.

use std::{fmt::Display, io::Write};

use chrono::Utc;
use env_logger::{Env, Target};
use log::Level;
use serde_json::{Value, json};

pub fn start() {
    env_logger::Builder::from_env(Env::default().default_filter_or("info"))
        .target(Target::Stdout)
        // The libraries' lines are not JSON, and may quote a caller.
        .format(|out, record| match record.target() == module_path!() {
            true => writeln!(out, "{}", record.args()),
            false => Ok(()),
        })
        .init();
}

/// `fields` is an object.
pub fn info(fields: Value) {
    write(Level::Info, fields);
}

pub fn error(message: &str, cause: impl Display) {
    write(Level::Error, json!({"message": message, "cause": format!("{cause:#}")}));
}

fn write(level: Level, mut fields: Value) {
    fields["timestamp"] = json!(Utc::now());
    fields["level"] = level.as_str().into();
    // As a string it is written in one piece, and not token by token.
    let line = fields.to_string();
    log::log!(level, "{line}");
}
