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
                <h2 class="aim">{if analysis.solved.is_some() { say::solved_chance_of() } else { say::chance_of_making() }} " " <Chip tile=analysis.solved.unwrap_or(analysis.goal) /></h2>
                <div class="rows">{rows}</div>
                <p class="note">{analysis.solved.map_or(say::chance_for_whom().into(), |twin| say::solved_under(words::tile(twin), words::tile(analysis.goal)))}</p>
            </section>
        })
    }
}

fn option(screen: Screen, analysis: &Analysis, choice: &Choice) -> impl IntoView + use<> {
    let &Choice { swipe, chance, grade, reason, sure_in, is_exact, .. } = choice;
    let why = match (reason, sure_in) {
        (Some(_), _) => Some(reasons::explain(analysis, swipe)),
        (_, Some(swipes @ 2..)) => {
            Some(say::sure_in(words::tile(analysis.goal), words::number(swipes)))
        }
        _ => None,
    };
    let shown = match analysis.solved {
        Some(_) if is_exact && sure_in.is_none() => words::exact_chance(chance),
        Some(_) if !is_exact => format!("{}*", words::chance(chance)),
        _ => words::chance(chance),
    };
    view! {
        <button type="button" class="option" on:click=move |_| screen.swipe(swipe)>
            <Arrow swipe />
            <strong>{say::swipe(swipe)}</strong>
            <Bar share=f64::from(chance) />
            <b>{shown}</b>
            <small><b>{say::grade(grade)}</b> {why.map(|why| format!(" · {why}"))}</small>
        </button>
    }
}
