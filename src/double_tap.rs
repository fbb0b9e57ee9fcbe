//! Makes a double tap one action, wherever its second tap would land.

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, MouseEvent};

use crate::listeners::swallow_clicks;

const WITHIN_MILLIS: f64 = 400.0;
const WITHIN_PIXELS: i32 = 24;

/// Controls that are meant to be tapped quickly. A label passes each tap on as a second click.
const REPEATING: &str = "[data-repeats], label";

struct Tap {
    millis: f64,
    place: [i32; 2],
    repeating: Option<Element>,
}

impl Tap {
    fn of(click: &MouseEvent) -> Self {
        let target = click.target().and_then(|target| target.dyn_into::<Element>().ok());
        Self {
            millis: click.time_stamp(),
            place: [click.client_x(), click.client_y()],
            repeating: target.and_then(|target| target.closest(REPEATING).ok()?),
        }
    }

    fn doubles(&self, first: &Self) -> bool {
        let is_near = |way: usize| (self.place[way] - first.place[way]).abs() <= WITHIN_PIXELS;
        // Equal rather than identical, so that Back can be tapped through several pages.
        let is_meant = (self.repeating.as_ref())
            .is_some_and(|control| control.is_equal_node(first.repeating.as_deref()));
        self.millis - first.millis < WITHIN_MILLIS && is_near(0) && is_near(1) && !is_meant
    }
}

pub fn ignore_second_taps() {
    let last = StoredValue::new_local(None::<Tap>);
    swallow_clicks(move |click| {
        let tap = Tap::of(click);
        let is_second = last.read_value().as_ref().is_some_and(|first| tap.doubles(first));
        if !is_second {
            last.set_value(Some(tap));
        }
        is_second
    });
}
