//! The keyboard. Swipes go by physical position, so they work on any layout.

use dobbar_protocol::{BoardSize, GameAction, Swipe, VariantArray};
use leptos::{ev, prelude::*};

use super::{
    help,
    race::Racing,
    swipes::{between_boxes, swipe},
};
use crate::{
    actions::act,
    input, later, layers,
    listeners::on_window,
    state::{change_settings, peek},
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
    letter.to_ascii_lowercase()
}

fn resize_the_board(by: isize) {
    change_settings(move |settings| {
        let size = (settings.board_size.unwrap_or_default() as usize).saturating_add_signed(by);
        settings.board_size = BoardSize::VARIANTS.get(size).copied().or(settings.board_size);
    });
}

pub fn listen(race: Racing) {
    on_window(ev::paste, |paste| {
        let text = paste.clipboard_data().and_then(|data| data.get_data("text/plain").ok());
        if let Some(text) = text.filter(|_| untrack(layers::at_game)) {
            later::with(|later| (later.open_pasted)(text));
        }
    });
    on_window(ev::keydown, move |key| {
        let in_a_field =
            document().active_element().is_some_and(|focus| focus.tag_name() == "INPUT");
        if in_a_field || key.alt_key() || !untrack(layers::at_game) {
            return;
        }
        if key.ctrl_key() || key.meta_key() {
            match (latin_letter(&key).as_str(), key.shift_key()) {
                ("z", false) if untrack(|| race.is_shown()) => act(GameAction::TakeBackRestart),
                ("z", false) => help::undo(),
                ("z", true) | ("y", _) => act(GameAction::Redo),
                _ => return,
            }
        } else if let Some(direction) = swipe_for(&key.code()) {
            swipe(direction, key.time_stamp());
        } else if latin_letter(&key) == "r" && race.is_at_hand() {
            // A key that is held down must not throw away one race after another.
            if !key.repeat() {
                act(GameAction::PlayAgain);
            }
        } else if let Some(by) = [("-", -1), ("+", 1), ("=", 1)].iter().find(|it| it.0 == key.key())
        {
            resize_the_board(by.1);
        } else {
            return;
        }
        key.prevent_default();
    });
}
