//! Animates a move with transform and opacity alone. The board already shows the move's result:
//! tiles are drawn arriving, so cancelling at any moment leaves it right.

use dobbar_protocol::Motion;
use wasm_bindgen::prelude::*;
use web_sys::Element;

use super::geometry::{Point, percent};
use crate::timers::now;

/// Exactly 1 - (1 - t)², so a tile's place can be worked out without asking for layout.
const EASE_OUT: &str = "cubic-bezier(0.333, 0.667, 0.667, 1)";

const POP: &str = r#"[{"opacity":0,"transform":"scale(0.8)"},
    {"opacity":1,"transform":"scale(0.9)","offset":0.01},
    {"transform":"scale(1.14)","offset":0.5}, {"opacity":1,"transform":"none"}]"#;
const GROW: &str = r#"[{"opacity":0,"transform":"scale(0.2)"}, {"opacity":1,"transform":"none"}]"#;

// web-sys has these only behind its unstable flag.
#[wasm_bindgen]
extern "C" {
    type KeyframeEffect;
    #[wasm_bindgen(constructor)]
    fn new(target: &Element, keyframes: &JsValue) -> KeyframeEffect;
    #[wasm_bindgen(method, js_name = setKeyframes)]
    fn set_keyframes(this: &KeyframeEffect, keyframes: &JsValue);
    #[wasm_bindgen(method, js_name = updateTiming)]
    fn update_timing(this: &KeyframeEffect, timing: &JsValue);

    type Animation;
    #[wasm_bindgen(constructor)]
    fn new(effect: &KeyframeEffect) -> Animation;
    #[wasm_bindgen(method, getter)]
    fn effect(this: &Animation) -> KeyframeEffect;
    #[wasm_bindgen(method)]
    fn play(this: &Animation);
    #[wasm_bindgen(method)]
    fn cancel(this: &Animation);
}

/// A node for each cell, and one animation for each node. WebKitGTK never frees an animation, so
/// making new ones would cost 100 KB a move.
struct Pool(Vec<Animation>);

impl Pool {
    fn new(parent: &Element) -> Self {
        let nodes =
            std::iter::successors(parent.first_element_child(), Element::next_element_sibling);
        Self(
            nodes.map(|node| Animation::new(&KeyframeEffect::new(&node, &JsValue::NULL))).collect(),
        )
    }

    fn run(&self, cell: usize, frames: &str, delay: f64, millis: f64) {
        let (delay, millis) = (delay as u32, millis as u32);
        let timing = format!(
            r#"{{"delay":{delay},"duration":{millis},"easing":"{EASE_OUT}","fill":"backwards"}}"#
        );
        let parsed = (js_sys::JSON::parse(frames), js_sys::JSON::parse(&timing));
        if let (Some(animation), (Ok(frames), Ok(timing))) = (self.0.get(cell), parsed) {
            let effect = animation.effect();
            effect.set_keyframes(&frames);
            effect.update_timing(&timing);
            animation.play();
        }
    }
}

pub struct Slide {
    /// The tile that rests in each cell.
    resting: Pool,
    /// A spare tile for each cell, which shows one leaving it to join another.
    leaving: Pool,
    /// For each arrival, its cell and where it set out from.
    arrivals: Vec<(usize, Point)>,
    started: f64,
}

impl Slide {
    pub fn new(resting: &Element, leaving: &Element) -> Self {
        let (resting, leaving) = (Pool::new(resting), Pool::new(leaving));
        Self { resting, leaving, arrivals: Vec::new(), started: 0.0 }
    }

    pub fn stop(&mut self) {
        self.resting.0.iter().chain(&self.leaving.0).for_each(Animation::cancel);
        self.arrivals.clear();
    }

    /// Takes over from wherever the last move's tiles have got to.
    pub fn start(&mut self, motion: &Motion, cells: &[Point], millis: f64) {
        let to_go = (1.0 - (now() - self.started) / millis).max(0.0).powi(2);
        let earlier = std::mem::take(&mut self.arrivals);
        self.stop();
        self.started = now();
        for path in &motion.paths {
            let (Some(&home), Some(&to)) = (cells.get(path.from), cells.get(path.to)) else {
                continue;
            };
            let origin = earlier.iter().rfind(|(cell, _)| *cell == path.from).map_or(home, |a| a.1);
            let from = [0, 1].map(|way| home[way] + (origin[way] - home[way]) * to_go);
            self.arrivals.push((path.to, from));
            if path.joins {
                self.leaving.run(path.from, &travel(home, from, to), 0.0, millis);
            } else if from != to {
                self.resting.run(path.to, &travel(to, from, to), 0.0, millis);
            }
        }
        for cell in motion.joined_cells() {
            self.resting.run(cell, POP, 0.9 * millis, 1.6 * millis);
        }
        if let Some(cell) = motion.appeared {
            self.resting.run(cell, GROW, 0.8 * millis, 1.4 * millis);
        }
    }
}

/// In shares of the tile's own size, so resizing in mid-slide changes nothing but the layout.
fn travel(node: Point, from: Point, to: Point) -> String {
    let frame = |at: Point| {
        let [across, down] = [0, 1].map(|way| percent(at[way] - node[way]));
        format!(r#"{{"opacity":1,"transform":"translate({across},{down})"}}"#)
    };
    format!("[{},{}]", frame(from), frame(to))
}
