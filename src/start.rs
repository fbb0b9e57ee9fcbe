//! The interface of Dobbar 2048. It draws what the shell sends, and knows no rule of the game.

mod app;
mod board;
mod game;
mod ipc;
mod language;
mod layers;
mod pages;
mod state;
mod timers;
mod widgets;
mod words;

fn main() {
    leptos::mount::mount_to_body(app::App);
}
