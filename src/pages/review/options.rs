//! Every swipe on this board, with its chance and its grade. A tap tries one.

use dobbar_protocol::{Analysis, Choice};
use leptos::prelude::*;

use super::Screen;
use crate::{
    board::Chip,
    language::say,
    reasons,
    widgets::{Arrow, Bar},
    words,
};

pub(super) fn options(screen: Screen) -> impl IntoView {
    // The last list stays while the next is on its way, so that nothing below it jumps.
    let listed = Memo::new(move |last: Option<&Option<Analysis>>| {
        screen.analysis.get().or(last.cloned().flatten())
    });
    move || {
        let analysis = listed.get().filter(|it| !it.choices.is_empty())?;
        let rows =
            analysis.choices.iter().map(|choice| option(screen, &analysis, choice)).collect_view();
        Some(view! {
            <section class="options" class:stale=move || screen.analysis.read().is_none()>
                <h2 class="aim">{say::chance_of_making()} " " <Chip tile=analysis.goal /></h2>
                <div class="rows">{rows}</div>
                <p class="note">{say::chance_for_whom()}</p>
            </section>
        })
    }
}

fn option(screen: Screen, analysis: &Analysis, choice: &Choice) -> impl IntoView + use<> {
    let &Choice { swipe, chance, grade, reason, sure_in, .. } = choice;
    let why = match (reason, sure_in) {
        (Some(_), _) => Some(reasons::explain(analysis, swipe)),
        (_, Some(swipes @ 2..)) => {
            Some(say::sure_in(words::tile(analysis.goal), words::number(swipes)))
        }
        _ => None,
    };
    view! {
        <button type="button" class="option" on:click=move |_| screen.swipe(swipe)>
            <Arrow swipe />
            <strong>{say::swipe(swipe)}</strong>
            <Bar share=f64::from(chance) />
            <b>{words::chance(chance)}</b>
            <small><b>{say::grade(grade)}</b> {why.map(|why| format!(" · {why}"))}</small>
        </button>
    }
}
