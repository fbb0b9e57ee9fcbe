//! Where swipes from keys, gestures and the pad all arrive.

use dobbar_protocol::{GameAction, Swipe};

use super::announce;
use crate::{
    ipc, later,
    state::{peek, perform},
    timers::steady_millis,
};

/// `time_stamp` is that of the key or the touch, so that a move is timed however late it is drawn.
pub fn swipe(swipe: Swipe, time_stamp: f64) {
    later::forget_what_was_asked();
    let at = steady_millis(time_stamp);
    ipc::enqueue(async move {
        let before = peek(|view| view.stamp.clone());
        perform(GameAction::TimedSwipe(swipe, at)).await;
        if peek(|view| view.stamp == before) {
            announce::blocked(swipe);
        }
    });
}

/// The swipe between boxes that goes the same way on the screen as this one inside a box.
pub fn between_boxes(direction: Swipe) -> Swipe {
    let axes = peek(|view| view.game.rules.sides.len());
    // The boxes of 3D lie in one line, so both directions serve for it.
    let is_across = direction.axis() == 0 || axes == 3;
    match (is_across, direction.is_toward_higher()) {
        _ if axes == 2 => direction,
        (true, false) => Swipe::West,
        (true, true) => Swipe::East,
        (false, false) => Swipe::North,
        (false, true) => Swipe::South,
    }
}
