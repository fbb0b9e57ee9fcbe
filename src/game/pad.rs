//! A button for every swipe. The four ordinary ones are optional on the screen, but a screen
//! reader and the keyboard can always reach them.

use dobbar_protocol::Swipe;
use leptos::prelude::*;

use crate::{language::say, state::part, widgets::Arrow};

#[component]
pub fn Pad() -> impl IntoView {
    use Swipe::*;

    let (axes, arrows) =
        (part(|view| view.game.rules.sides.len()), part(|view| view.settings.arrows));
    let extra = move || {
        let boxes: &[Swipe] =
            if axes.get() == 3 { &[West, East] } else { &[West, North, South, East] };
        view! {
            {(axes.get() > 2).then(|| view! { <Keys name=say::between_boxes() swipes=boxes /> })}
            {(axes.get() > 4).then(|| view! { <Keys name=say::between_halves() swipes=&[In, Out] /> })}
        }
    };
    view! {
        <div class="pad" data-repeats>
            <div class="arrows" class:unseen-until-focus=move || !arrows.get()>
                <Keys name=say::arrows() swipes=&[Left, Up, Down, Right] />
            </div>
            {extra}
        </div>
    }
}

#[component]
fn Keys(name: &'static str, swipes: &'static [Swipe]) -> impl IntoView {
    let key = |&swipe: &Swipe| {
        view! {
            <button type="button" class="key" aria-label=say::swipe(swipe) on:click=move |tap| super::swipes::swipe(swipe, tap.time_stamp())>
                <Arrow swipe />
            </button>
        }
    };
    view! {
        <div class="keys" role="group" aria-label=name>
            <div>{swipes.iter().map(key).collect_view()}</div>
            <span aria-hidden="true">{name}</span>
        </div>
    }
}
