//! Why 2048 must end: the theorem of making change, in five steps that can be played.

mod binary;
mod change;
mod coins;
mod ending;
mod free;
mod gaps;
mod limits;
mod typed;

use coins::Chosen;
use dobbar_protocol::PageName;
use leptos::{html, prelude::*};

use crate::{
    language::say,
    layers,
    navigation::open_page,
    sharing::share_page,
    widgets::{Button, Page},
    words,
};

/// Each step is a page over the one before, so that Back and a reload find it. The last has the
/// exceptions and the credits.
const PAGES: [PageName; STEPS + 1] = [
    PageName::MakingChange,
    PageName::RunningOut,
    PageName::OtherCoins,
    PageName::Gaps,
    PageName::Theorem,
    PageName::Escapes,
];
const STEPS: usize = 5;
const FREE_GAME: usize = 4;

fn step_of(name: PageName) -> Option<usize> {
    PAGES.iter().position(|&page| page == name)
}

/// Does nothing unless `name` is a step that is reached from elsewhere, as by a link.
pub fn open_steps_before(name: PageName) {
    let top = layers::top_page().and_then(step_of);
    let Some(step) = step_of(name) else { return };
    for &earlier in
        PAGES[..step].iter().skip(top.filter(|&top| top <= step).map_or(0, |top| top + 1))
    {
        layers::open_named_page(earlier, move || page(earlier));
    }
}

/// A step, or the free game by itself, as the gallery opens it.
pub fn page(name: PageName) -> AnyView {
    let (depth, is_alone) = (layers::depth(), name == PageName::FreeGame);
    let step = step_of(name).unwrap_or(FREE_GAME);
    let below = depth.saturating_sub(if is_alone { 1 } else { step + 1 });
    let go_to = move |to: usize| match PAGES.get(to) {
        Some(_) if to < step && !is_alone => layers::close(),
        Some(&name) => {
            if is_alone {
                layers::close();
            }
            open_page(name);
        }
        None => {}
    };
    // A presenter's clicker sends these.
    layers::on_page_key(move |code| {
        let keys = [("PageUp", step.wrapping_sub(1)), ("PageDown", step + 1)];
        keys.into_iter().find(|(key, _)| *key == code).map(|(_, to)| go_to(to)).is_some()
    });
    let aside = (step < STEPS).then(|| say::one_of(words::digits(step + 1), words::digits(STEPS)));
    let is_covered = Memo::new(move |_| layers::page_above(depth));
    let back = Some(Callback::new(move |()| layers::close_above(below)));
    view! {
        <Page title=say::why_it_ends() share=share_page(name, say::why_it_ends()) aside back wide=true>
            {move || (!is_covered.get()).then(|| untrack(|| draw_step(step, go_to)))}
        </Page>
    }
    .into_any()
}

fn draw_step(step: usize, go_to: impl Fn(usize) + Copy + 'static) -> impl IntoView {
    let (chosen, heading) = (Chosen::new(), NodeRef::<html::H2>::new());
    heading.on_load(|heading| _ = heading.focus());
    let body = match step {
        0 => binary::Totals().into_any(),
        1 => binary::RunningOut().into_any(),
        2 => change::other_coins(chosen).into_any(),
        3 => gaps::gaps(chosen).into_any(),
        FREE_GAME => free::free_game(chosen).into_any(),
        _ => ending::Ending().into_any(),
    };
    view! {
        <section class="lesson">
            <h2 tabindex="-1" node_ref=heading>{say::lesson_titles(step)}</h2>
            <p class="task">{say::lesson_tasks(step)}</p>
            {body}
        </section>
        <nav class="onward">
            {(step > 0).then(|| view! { <Button look="bare" icon="chevron-left" label=say::previous_step() press=move || go_to(step - 1) /> })}
            {(step < STEPS).then(|| view! { <Button look="pill main" label=say::lesson_next(step) press=move || go_to(step + 1) /> })}
            {(step == STEPS).then(|| coins::play_these(chosen, "pill main"))}
        </nav>
    }
}

/// A slider over whole numbers.
#[component]
fn Slider(
    label: &'static str,
    value: RwSignal<u64>,
    #[prop(default = 1)] step: u64,
    #[prop(into)] most: Signal<u64>,
) -> impl IntoView {
    let set = move |to: u64| value.set(to.clamp(step, most.get_untracked().max(step)));
    view! {
        <div class="slider">
            <Button look="bare" icon="minus" label=say::less() repeats=true press=move || set(value.get_untracked() - step) />
            <input
                type="range"
                aria-label=label
                min=step
                step=step
                max=most
                prop:value=move || {
                    most.track();
                    value.get().to_string()
                }
                on:input=move |event| set(event_target_value(&event).parse().unwrap_or(0))
            />
            <Button look="bare" icon="plus" label=say::more() repeats=true press=move || set(value.get_untracked() + step) />
        </div>
    }
}
