#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

fn main() {
    dobbar_shell::run();
}
