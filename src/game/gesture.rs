//! Swipes by finger, pen or mouse, anywhere in the window. One touch makes at most one move.

use std::time::Duration;

use dobbar_protocol::Swipe;
use leptos::{ev, prelude::*};
use web_sys::PointerEvent;

use super::swipes::{between_boxes, swipe};
use crate::{
    input, layers,
    listeners::{on_window, swallow_clicks},
    state::peek,
};

/// Two fingers never land together. On boards with boxes, a one-finger swipe therefore waits this
/// long for a second finger, or until the first lifts.
const SECOND_FINGER: Duration = Duration::from_millis(110);

#[derive(Default)]
struct Touch {
    /// Tells this touch's timer from an earlier one's.
    number: u64,
    /// Each pointer that is down, and where it landed.
    fingers: Vec<(i32, [i32; 2])>,
    landed_at: f64,
    had_two: bool,
    waiting: bool,
    direction: Option<Swipe>,
    /// When it had gone far enough to have one.
    swiped_at: f64,
    fired: bool,
}

impl Touch {
    fn fire_if_ready(&mut self) {
        if let Some(direction) = self.direction.filter(|_| !self.waiting && !self.fired) {
            self.fired = true;
            swipe(if self.had_two { between_boxes(direction) } else { direction }, self.swiped_at);
        }
    }

    fn stop_waiting(&mut self) {
        self.waiting = false;
        self.fire_if_ready();
    }

    fn moved(&mut self, event: &PointerEvent) {
        let Some((_, [x, y])) = self.fingers.iter().find(|(id, _)| *id == event.pointer_id())
        else {
            return;
        };
        if self.direction.is_none() {
            self.direction = input::dragged(event.client_x() - x, event.client_y() - y);
            self.swiped_at = event.time_stamp();
            self.fire_if_ready();
        }
    }
}

pub fn listen() {
    let touch = StoredValue::new(Touch::default());
    on_window(ev::pointerdown, move |event| touch.update_value(|now| landed(touch, now, &event)));
    on_window(ev::pointermove, move |event| {
        // A mouse that was released outside the window sends no pointerup.
        if event.buttons() != 0 {
            touch.write_value().moved(&event);
        }
    });
    on_window(ev::pointerup, move |event| {
        let mut touch = touch.write_value();
        touch.moved(&event);
        touch.stop_waiting();
        touch.fingers.retain(|(id, _)| *id != event.pointer_id());
    });
    // The system took the touch, perhaps for its Back gesture.
    on_window(ev::pointercancel, move |_| {
        touch.update_value(|touch| *touch = Touch { number: touch.number, ..Touch::default() });
    });
    // A swipe that begins and ends on a button must not press it.
    swallow_clicks(move |_| touch.read_value().direction.is_some());
}

/// Unless the page claims a swipe, Chromium takes it for a fling and drops the next tap.
pub fn claim(event: ev::TouchEvent) {
    if event.cancelable() {
        event.prevent_default();
    }
}

fn landed(handle: StoredValue<Touch>, touch: &mut Touch, event: &PointerEvent) {
    // Two thumbs take turns, and one may land before the other has lifted.
    let landed_at = event.time_stamp();
    let takes_over = touch.fired && landed_at - touch.landed_at > SECOND_FINGER.as_millis() as f64;
    if event.is_primary() || touch.fingers.is_empty() || takes_over {
        *touch = Touch { number: touch.number + 1, landed_at, ..Touch::default() };
    }
    if event.button() != 0 || !untrack(layers::at_game) {
        return;
    }
    touch.fingers.push((event.pointer_id(), [event.client_x(), event.client_y()]));
    if touch.fingers.len() > 1 {
        touch.had_two = true;
        touch.stop_waiting();
    } else if event.pointer_type() == "touch" && peek(|view| view.game.rules.sides.len() > 2) {
        touch.waiting = true;
        let number = touch.number;
        let give_up =
            move |touch: &mut Touch| (touch.number == number).then(|| touch.stop_waiting());
        set_timeout(move || _ = handle.try_update_value(give_up), SECOND_FINGER);
    }
}
