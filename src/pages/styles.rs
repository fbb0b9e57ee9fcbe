//! The styles that only some pages need. They are part of those pages' code, so they cannot come late.

use leptos::{logging, prelude::document};
use wasm_bindgen::JsCast;
use web_sys::CssStyleSheet;

/// A sheet takes one rule at a time, so they are wrapped in one. Forced colours must still win.
const STYLES: &str = concat!(
    "@media all {",
    include_str!("../styles/train.css"),
    include_str!("../styles/course.css"),
    include_str!("../styles/review.css"),
    include_str!("../styles/editor.css"),
    include_str!("../styles/gallery.css"),
    include_str!("../styles/lesson.css"),
    include_str!("../styles/forced-colours.css"),
    "}",
);

pub fn add_styles() {
    let add = |sheet: CssStyleSheet| {
        sheet.insert_rule_with_index(STYLES, sheet.css_rules().ok()?.length()).ok()
    };
    if document().style_sheets().item(0).map(JsCast::unchecked_into).and_then(add).is_none() {
        logging::error!("the pages' styles could not be added");
    }
}
