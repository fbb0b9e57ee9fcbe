//! The interface of Dobbar 2048. It draws what the core sends, and slides no tile itself.

mod actions;
mod app;
mod board;
mod consent;
mod double_tap;
mod effects;
mod friends;
mod from_js;
mod game;
mod input;
mod ipc;
mod language;
mod later;
mod layers;
mod listeners;
mod navigation;
mod pages;
mod reasons;
mod reminder;
mod sharing;
mod state;
mod timers;
mod widgets;
mod words;

fn main() {
    // Otherwise all that a panic leaves is "unreachable".
    std::panic::set_hook(Box::new(|panic| leptos::logging::error!("{panic}")));
    leptos::mount::mount_to_body(app::App);
}
