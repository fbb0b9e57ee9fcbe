//! The player's chance through the game. A tap on it picks the nearest mistake.

use dobbar_protocol::{Chances, Fault, Grade};
use leptos::{ev::MouseEvent, html, prelude::*};

use super::is_mistake;
use crate::{
    board::{Chip, percent},
    language::say,
    widgets::Line,
    words,
};

pub fn colour(grade: Grade) -> &'static str {
    match grade {
        Grade::Blunder => "dot blunder",
        Grade::Mistake => "dot mistake",
        _ => "dot",
    }
}

#[component]
pub fn ChanceChart(
    chances: Chances,
    moves: usize,
    faults: Memo<Vec<Fault>>,
    shown: Memo<Option<Fault>>,
    picked: RwSignal<Option<usize>>,
) -> impl IntoView {
    let Chances { goal, chances } = chances;
    let plot = NodeRef::<html::Div>::new();
    let pick = move |click: MouseEvent| {
        let Some(plot) = plot.get_untracked().map(|plot| plot.get_bounding_client_rect()) else {
            return;
        };
        let tapped =
            ((f64::from(click.client_x()) - plot.left()) / plot.width() * moves as f64) as usize;
        let mistakes = faults.get_untracked().into_iter().filter(is_mistake).map(|fault| fault.at);
        picked.set(mistakes.min_by_key(|at| at.abs_diff(tapped)));
    };
    let heights = chances.clone();
    let dot = move |fault: Fault| {
        let height =
            heights.get(fault.at * (heights.len() - 1) / moves.max(1)).copied().unwrap_or(0.0);
        view! {
            <i
                class=colour(fault.grade)
                class:current=move || shown.get() == Some(fault)
                style:left=percent(fault.at as f64 / moves.max(1) as f64)
                style:bottom=percent(height.into())
            />
        }
    };
    let dots = move || {
        faults
            .get()
            .into_iter()
            .filter(|it| is_mistake(it) || shown.get() == Some(*it))
            .map(&dot)
            .collect_view()
    };
    view! {
        <figure class="chart chances">
            <figcaption>{say::chance_of_making()} " " <Chip tile=goal /></figcaption>
            <span>{words::percent(1.0)}</span>
            <div class="plot" node_ref=plot on:click=pick>
                <Line values=chances highest=1.0 />
                {dots}
            </div>
            <div class="ends"><span>{say::at_your_level()}</span><span>{say::move_number(words::number(moves))}</span></div>
        </figure>
    }
}
