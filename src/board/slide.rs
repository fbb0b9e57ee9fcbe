//! Animates a move. The board already shows the move's result: tiles are drawn arriving, by styles
//! that are worked out from the time at each frame, and removed at the end.
//!
//! No tile has a compositing layer of its own, so none uses `will-change` or the browser's animations.
//! When a layer is emptied and filled again between two frames of WebKitGTK's compositor, that keeps
//! the old picture, and paints it over the new one for good.

use std::{cell::RefCell, rc::Rc};

use dobbar_protocol::Motion;
use leptos::prelude::request_animation_frame;
use wasm_bindgen::JsCast;
use web_sys::{CssStyleDeclaration, Element, HtmlElement};

use super::geometry::{Point, percent};
use crate::timers::now;

#[derive(Clone, Copy)]
enum Way {
    /// From and to these places, measured from the tile's own cell.
    Travel(Point, Point),
    /// A join's new tile swells, as the two that made it arrive.
    Pop,
    /// The move's new tile.
    Grow,
}

impl Way {
    /// The opacity and the transform, or None once it is over. A slide takes a `time` of 1.
    fn at(self, time: f64) -> Option<(f64, String)> {
        let (delay, length) = match self {
            Self::Travel(..) => (0.0, 1.0),
            Self::Pop => (0.9, 1.6),
            Self::Grow => (0.8, 1.4),
        };
        let done = eased((time - delay) / length);
        let scale = |size: f64| format!("scale({})", number(size));
        (time < delay + length).then(|| match self {
            // In shares of the tile's own size, so a resize in mid-slide changes only the layout.
            Self::Travel(from, to) => {
                let [across, down] = [0, 1].map(|way| percent(between(from[way], to[way], done)));
                (1.0, format!("translate({across},{down})"))
            }
            Self::Pop if time < delay => (0.0, scale(0.9)),
            Self::Pop if done < 0.5 => (1.0, scale(between(0.9, 1.14, 2.0 * done))),
            Self::Pop => (1.0, scale(between(1.14, 1.0, 2.0 * done - 1.0))),
            Self::Grow => (done, scale(between(0.2, 1.0, done))),
        })
    }
}

fn eased(time: f64) -> f64 {
    1.0 - (1.0 - time.clamp(0.0, 1.0)).powi(2)
}

fn between(from: f64, to: f64, share: f64) -> f64 {
    from + (to - from) * share
}

/// In whole numbers, which keeps float formatting out of the download.
fn number(value: f64) -> String {
    format!("{}e-3", (value * 1000.0).round() as i64)
}

#[derive(Default)]
struct Moving {
    /// Every tile that has a style of ours.
    tiles: Vec<(CssStyleDeclaration, Way)>,
    started: f64,
    millis: f64,
    has_asked_for_a_frame: bool,
}

impl Moving {
    fn time(&self) -> f64 {
        (now() - self.started) / self.millis
    }

    fn draw(&mut self, time: f64) {
        self.tiles.retain(|(style, way)| {
            let pose = way.at(time).map(|(opacity, transform)| (number(opacity), transform));
            // An empty value removes the property.
            let (opacity, transform) = pose.as_ref().map_or(("", ""), |it| (&it.0, &it.1));
            let _ = style.set_property("opacity", opacity);
            let _ = style.set_property("transform", transform);
            pose.is_some()
        });
    }
}

fn keep_drawing(shared: Rc<RefCell<Moving>>) {
    let mut moving = shared.borrow_mut();
    if moving.tiles.is_empty() || std::mem::replace(&mut moving.has_asked_for_a_frame, true) {
        return;
    }
    drop(moving);
    request_animation_frame(move || {
        let mut moving = shared.borrow_mut();
        let time = moving.time();
        moving.has_asked_for_a_frame = false;
        moving.draw(time);
        drop(moving);
        keep_drawing(shared);
    });
}

pub struct Slide {
    /// The tile that rests in each cell.
    resting: Vec<CssStyleDeclaration>,
    /// A spare tile for each cell, which shows one leaving it to join another.
    leaving: Vec<CssStyleDeclaration>,
    /// For each arrival, its cell and where it set out from.
    arrivals: Vec<(usize, Point)>,
    moving: Rc<RefCell<Moving>>,
}

impl Slide {
    pub fn new(resting: &Element, leaving: &Element) -> Self {
        let [resting, leaving] = [resting, leaving].map(|parent| {
            std::iter::successors(parent.first_element_child(), Element::next_element_sibling)
                .map(|tile| tile.unchecked_into::<HtmlElement>().style())
                .collect()
        });
        Self { resting, leaving, arrivals: Vec::new(), moving: Rc::default() }
    }

    pub fn stop(&mut self) {
        self.moving.borrow_mut().draw(f64::INFINITY);
        self.arrivals.clear();
    }

    /// Takes over from wherever the last move's tiles have got to.
    pub fn start(&mut self, motion: &Motion, cells: &[Point], millis: f64) {
        let (done, earlier) =
            (eased(self.moving.borrow().time()), std::mem::take(&mut self.arrivals));
        self.stop();
        let mut moving = self.moving.borrow_mut();
        (moving.started, moving.millis) = (now(), millis);
        let mut add = |pool: &[CssStyleDeclaration], cell: usize, way: Way| {
            moving.tiles.extend(pool.get(cell).map(|style| (style.clone(), way)));
        };
        for path in &motion.paths {
            let (Some(&home), Some(&to)) = (cells.get(path.from), cells.get(path.to)) else {
                continue;
            };
            let from = match earlier.iter().rfind(|(cell, _)| *cell == path.from) {
                Some((_, origin)) => [0, 1].map(|way| between(origin[way], home[way], done)),
                None => home,
            };
            self.arrivals.push((path.to, from));
            let travel = |own: Point| {
                let [from, to] = [from, to].map(|at| [at[0] - own[0], at[1] - own[1]]);
                Way::Travel(from, to)
            };
            if path.joins {
                add(&self.leaving, path.from, travel(home));
            } else if from != to {
                add(&self.resting, path.to, travel(to));
            }
        }
        motion.joined_cells().into_iter().for_each(|cell| add(&self.resting, cell, Way::Pop));
        motion.appeared.into_iter().for_each(|cell| add(&self.resting, cell, Way::Grow));
        moving.draw(0.0);
        drop(moving);
        keep_drawing(self.moving.clone());
    }
}
