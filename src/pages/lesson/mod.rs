//! Why 2048 must end: the theorem of making change, in five steps that can be played.

mod binary;
mod change;
mod coins;
mod ending;
mod free;
mod gaps;
mod limits;

use coins::Chosen;
use dobbar_protocol::PageName;
use leptos::{html, prelude::*};

use crate::{
    language::say,
    layers,
    sharing::share_page,
    widgets::{Button, Page},
    words,
};

const STEPS: usize = 5;
pub const FREE_GAME: usize = 4;

/// Steps count from 0. The one after the last has the exceptions and the credits.
#[component]
pub fn Lesson(first: usize) -> impl IntoView {
    let (step, chosen) = (RwSignal::new(first), Chosen::new());
    let go = move |by: isize| step.update(|step| *step = step.saturating_add_signed(by).min(STEPS));
    // A presenter's clicker sends these.
    layers::on_page_key(move |code| {
        let by = [("PageUp", -1), ("PageDown", 1)].into_iter().find(|(key, _)| *key == code);
        by.map(|(_, by)| go(by)).is_some()
    });
    let step_now = Memo::new(move |_| step.get());
    let aside = Signal::derive(move || {
        let step = Some(step_now.get()).filter(|&step| step < STEPS)?;
        Some(say::one_of(words::digits(step + 1), words::digits(STEPS)))
    });
    let draw = move || {
        let step = step_now.get();
        let heading = NodeRef::<html::H2>::new();
        heading.on_load(|heading| _ = heading.focus());
        let body = untrack(|| match step {
            0 => binary::Totals().into_any(),
            1 => binary::RunningOut().into_any(),
            2 => change::other_coins(chosen).into_any(),
            3 => gaps::gaps(chosen).into_any(),
            FREE_GAME => free::free_game(chosen).into_any(),
            _ => ending::Ending().into_any(),
        });
        view! {
            <section class="lesson">
                <h2 tabindex="-1" node_ref=heading>{say::lesson_titles(step)}</h2>
                <p class="task">{say::lesson_tasks(step)}</p>
                {body}
            </section>
            <nav class="onward">
                {(step > 0).then(|| view! { <Button look="bare" icon="chevron-left" label=say::previous_step() press=move || go(-1) /> })}
                {(step < STEPS).then(|| view! { <Button look="pill main" label=say::lesson_next(step) press=move || go(1) /> })}
                {(step == STEPS).then(|| coins::play_these(chosen, "pill main"))}
            </nav>
        }
    };
    view! {
        <Page title=say::why_it_ends() share=share_page(PageName::MakingChange, say::why_it_ends()) aside wide=true>
            {draw}
        </Page>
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
