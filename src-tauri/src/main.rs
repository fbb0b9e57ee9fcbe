//! The desktop's shell. It has the phones' source, since their library cannot be linked from Rust.
#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

include!("lib.rs");

fn main() {
    run();
}
