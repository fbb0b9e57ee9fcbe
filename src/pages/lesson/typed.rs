//! What a class has chosen and typed, which lasts from step to step and through a reload.

use std::{cell::RefCell, collections::BTreeMap};

use leptos::prelude::*;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = sessionStorage)]
extern "C" {
    #[wasm_bindgen(js_name = getItem, catch)]
    fn get_item(key: &str) -> Result<Option<String>, JsValue>;
    #[wasm_bindgen(js_name = setItem, catch)]
    fn set_item(key: &str, value: &str) -> Result<(), JsValue>;
}

thread_local! {
    /// A browser may refuse its storage, and the steps must still agree.
    static KEPT: RefCell<BTreeMap<&'static str, String>> = RefCell::default();
}

/// None until it has been changed.
pub fn recall(key: &'static str) -> Option<String> {
    KEPT.with_borrow(|kept| kept.get(key).cloned()).or_else(|| get_item(key).ok()?)
}

pub fn remember(key: &'static str, text: impl Fn() -> String + 'static) {
    let keep = move |text: &String, _: Option<&String>, _: Option<()>| {
        KEPT.with_borrow_mut(|kept| kept.insert(key, text.clone()));
        let _ = set_item(key, text);
    };
    Effect::watch(text, keep, false);
}

/// The text of a field.
pub fn field(key: &'static str, example: String) -> RwSignal<String> {
    let text = RwSignal::new(recall(key).unwrap_or(example));
    remember(key, move || text.get());
    text
}
