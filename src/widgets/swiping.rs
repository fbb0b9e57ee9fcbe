//! A board on a page that takes swipes: by finger or mouse, by key, and by button.

use dobbar_protocol::{Frame, Swipe};
use leptos::{ev::PointerEvent, prelude::*};

use super::Arrow;
use crate::{
    board::{LiveBoard, Pointed},
    input,
    language::say,
    layers,
    listeners::on_window,
    state::part,
};

#[component]
pub fn SwipeBoard(
    #[prop(into)] frame: Signal<Frame>,
    #[prop(optional, into)] marked: Signal<Option<usize>>,
    #[prop(optional, into)] pointed: Signal<Pointed>,
    /// The page has another use for them.
    #[prop(optional, into)]
    leaves_arrow_keys: Signal<bool>,
    #[prop(optional)] children: Option<Children>,
    swipe: impl Fn(Swipe) + Copy + Send + 'static,
) -> impl IntoView {
    layers::on_page_key(move |code| {
        let arrow = input::arrow_key(code).filter(|_| !leaves_arrow_keys.get_untracked());
        arrow.or(input::letter_key(code)).map(swipe).is_some()
    });
    let start = StoredValue::new(None);
    let land =
        move |event: PointerEvent| start.set_value(Some([event.client_x(), event.client_y()]));
    on_window(leptos::ev::pointermove, move |event| {
        let from = start.get_value().filter(|_| event.buttons() != 0);
        if let Some(way) =
            from.and_then(|[x, y]| input::dragged(event.client_x() - x, event.client_y() - y))
        {
            start.set_value(None);
            swipe(way);
        }
    });
    on_window(leptos::ev::pointerup, move |_| start.set_value(None));
    let arrows = part(|view| view.settings.arrows);
    let key = |way: Swipe| {
        view! {
            <button type="button" class="key" aria-label=say::swipe(way) on:click=move |_| swipe(way)><Arrow swipe=way /></button>
        }
    };
    view! {
        <div class="swipeable">
            <div class="stage" on:pointerdown=land on:touchmove=crate::game::claim><LiveBoard frame marked pointed />{children.map(|children| children())}</div>
            <div class="keys" class:unseen-until-focus=move || !arrows.get() role="group" aria-label=say::arrows() data-repeats>
                <div>{[Swipe::Left, Swipe::Up, Swipe::Down, Swipe::Right].map(key)}</div>
            </div>
        </div>
    }
}
