//! Which way a key or a drag points, on any screen that takes swipes.

use dobbar_protocol::Swipe;

const TRAVEL_PIXELS: i32 = 20;

/// None until the drag has gone far enough.
pub fn dragged(across: i32, down: i32) -> Option<Swipe> {
    (across.abs().max(down.abs()) >= TRAVEL_PIXELS).then_some(match across.abs() > down.abs() {
        true if across < 0 => Swipe::Left,
        true => Swipe::Right,
        false if down < 0 => Swipe::Up,
        false => Swipe::Down,
    })
}

pub fn arrow_key(code: &str) -> Option<Swipe> {
    among(["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"], code)
}

/// By physical position, so that they work on any layout.
pub fn letter_key(code: &str) -> Option<Swipe> {
    among(["KeyA", "KeyD", "KeyW", "KeyS"], code)
}

fn among(codes: [&str; 4], code: &str) -> Option<Swipe> {
    let mut keys = codes.into_iter().zip([Swipe::Left, Swipe::Right, Swipe::Up, Swipe::Down]);
    keys.find(|&(key, _)| key == code).map(|(_, swipe)| swipe)
}
