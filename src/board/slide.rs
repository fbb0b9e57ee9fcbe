//! Animates a move with transform and opacity alone. The board already shows the move's result:
//! tiles are drawn arriving, so cancelling at any moment leaves it right.

use dobbar_protocol::Motion;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCollection;

use super::geometry::{Point, percent};
use crate::timers::now;

/// Exactly 1 - (1 - t)², so a tile's place can be worked out without asking for layout.
const EASE_OUT: &str = "cubic-bezier(0.333, 0.667, 0.667, 1)";

const POP: &str = r#"[{"opacity":0,"transform":"scale(0.8)"},
    {"opacity":1,"transform":"scale(0.9)","offset":0.01},
    {"transform":"scale(1.14)","offset":0.5}, {"opacity":1,"transform":"none"}]"#;
const GROW: &str = r#"[{"opacity":0,"transform":"scale(0.2)"}, {"opacity":1,"transform":"none"}]"#;

#[wasm_bindgen]
extern "C" {
    // web-sys has these only behind its unstable flag.
    type Animatable;
    #[wasm_bindgen(method)]
    fn animate(this: &Animatable, keyframes: &JsValue, timing: &JsValue) -> Animation;

    type Animation;
    #[wasm_bindgen(method)]
    fn cancel(this: &Animation);
}

/// A fixed pool of nodes, two for each cell: the tile that rests there, and a stand-in that shows
/// a tile leaving it to join another.
pub struct Nodes {
    pub resting: HtmlCollection,
    pub leaving: HtmlCollection,
}

#[derive(Default)]
pub struct Slide {
    running: Vec<Animation>,
    /// For each arrival, its cell and where it set out from.
    arrivals: Vec<(usize, Point)>,
    started: f64,
}

impl Slide {
    pub fn stop(&mut self) {
        self.running.drain(..).for_each(|animation| animation.cancel());
        self.arrivals.clear();
    }

    /// Takes over from wherever the last move's tiles have got to.
    pub fn start(&mut self, motion: &Motion, cells: &[Point], nodes: &Nodes, millis: f64) {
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
                self.run(&nodes.leaving, path.from, &travel(home, from, to), 0.0, millis);
            } else if from != to {
                self.run(&nodes.resting, path.to, &travel(to, from, to), 0.0, millis);
            }
        }
        for cell in motion.joined_cells() {
            self.run(&nodes.resting, cell, POP, 0.9 * millis, 1.6 * millis);
        }
        if let Some(cell) = motion.appeared {
            self.run(&nodes.resting, cell, GROW, 0.8 * millis, 1.4 * millis);
        }
    }

    fn run(&mut self, pool: &HtmlCollection, cell: usize, frames: &str, delay: f64, millis: f64) {
        let (delay, millis) = (delay as u32, millis as u32);
        let timing = format!(
            r#"{{"delay":{delay},"duration":{millis},"easing":"{EASE_OUT}","fill":"backwards"}}"#
        );
        let parsed = (js_sys::JSON::parse(frames), js_sys::JSON::parse(&timing));
        if let (Some(node), (Ok(frames), Ok(timing))) = (pool.item(cell as u32), parsed) {
            self.running.push(node.unchecked_ref::<Animatable>().animate(&frames, &timing));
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
