//! Listeners to the window and its elements, which end with the component that made them.

use leptos::{ev, html, prelude::*};
use wasm_bindgen::{JsCast, prelude::Closure};
use web_sys::{MouseEvent, ResizeObserver};

use crate::effects::effect;

pub fn on_window<E: ev::EventDescriptor + 'static>(
    event: E,
    handle: impl Fn(E::EventType) + 'static,
) where
    E::EventType: JsCast,
{
    let listener = window_event_listener(event, handle);
    on_cleanup(move || listener.remove());
}

/// Stops the clicks that `is_unwanted` picks before any control sees them. It is asked only about
/// those of a finger or a mouse, and not those of a keyboard or a screen reader.
pub fn swallow_clicks(is_unwanted: impl Fn(&MouseEvent) -> bool + 'static) {
    let listener = Closure::<dyn Fn(MouseEvent)>::new(move |click: MouseEvent| {
        if click.detail() > 0 && is_unwanted(&click) {
            click.stop_propagation();
            click.prevent_default();
        }
    });
    let listener: js_sys::Function = listener.into_js_value().unchecked_into();
    let _ = window().add_event_listener_with_callback_and_bool("click", &listener, true);
    let listener = StoredValue::new_local(listener);
    on_cleanup(move || {
        let listener = listener.read_value();
        let _ = window().remove_event_listener_with_callback_and_bool("click", &listener, true);
    });
}

pub fn visible() -> Signal<bool> {
    let visible = RwSignal::new(!document().hidden());
    on_window(ev::visibilitychange, move |_| visible.set(!document().hidden()));
    visible.into()
}

/// Keeps `is_upright` true while the element is taller than it is wide.
pub fn follow_shape(node: NodeRef<html::Div>, is_upright: RwSignal<bool>) {
    effect(move || {
        let Some(element) = node.get() else { return };
        let measured = element.clone();
        let measure = Closure::<dyn Fn()>::new(move || {
            let upright = measured.client_height() > measured.client_width();
            is_upright.try_maybe_update(|it| (std::mem::replace(it, upright) != upright, ()));
        });
        let Ok(observer) = ResizeObserver::new(measure.into_js_value().unchecked_ref()) else {
            return;
        };
        observer.observe(&element);
        let observer = StoredValue::new_local(observer);
        on_cleanup(move || observer.read_value().disconnect());
    });
}

/// Follows a media query for the life of the page.
pub fn media(query: &str) -> Signal<bool> {
    let Ok(Some(list)) = window().match_media(query) else { return false.into() };
    let matches = RwSignal::new(list.matches());
    let watched = list.clone();
    let update = Closure::<dyn Fn()>::new(move || matches.set(watched.matches()));
    list.set_onchange(Some(update.into_js_value().unchecked_ref()));
    matches.into()
}
