//! The keyboard. Swipes go by physical position, so they work on any layout.

use dobbar_protocol::{GameAction, Swipe};
use leptos::{ev, prelude::*};

use super::{
    help,
    swipes::{between_boxes, swipe},
};
use crate::{
    actions::act,
    input, layers,
    listeners::on_window,
    navigation::open_pasted,
    state::{peek, show_error},
};

fn swipe_for(code: &str) -> Option<Swipe> {
    let has_halves = peek(|view| view.game.rules.sides.len() == 5);
    match code {
        "KeyQ" if has_halves => Some(Swipe::In),
        "KeyE" if has_halves => Some(Swipe::Out),
        _ => input::arrow_key(code).or(input::letter_key(code).map(between_boxes)),
    }
}

/// Shortcuts go by the letter, or on a layout such as Nepali's by the letter's usual place.
fn latin_letter(key: &ev::KeyboardEvent) -> String {
    let letter = if key.key().is_ascii() { key.key() } else { key.code().replace("Key", "") };
    letter.to_lowercase()
}

pub fn listen() {
    on_window(ev::paste, |paste| {
        let text = paste.clipboard_data().and_then(|data| data.get_data("text/plain").ok());
        if let Some(text) = text.filter(|_| untrack(layers::at_game)) {
            open_pasted(text, show_error);
        }
    });
    on_window(ev::keydown, |key| {
        let in_a_field =
            document().active_element().is_some_and(|focus| focus.tag_name() == "INPUT");
        if in_a_field || key.alt_key() || !untrack(layers::at_game) {
            return;
        }
        if key.ctrl_key() || key.meta_key() {
            match (latin_letter(&key).as_str(), key.shift_key()) {
                ("z", false) => help::undo(),
                ("z", true) | ("y", _) => act(GameAction::Redo),
                _ => return,
            }
        } else if let Some(direction) = swipe_for(&key.code()) {
            swipe(direction);
        } else {
            return;
        }
        key.prevent_default();
    });
}
