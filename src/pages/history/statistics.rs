use dobbar_protocol::{AskHabits, AskStatistics, Reached, Rules, Statistics, Trend};
use leptos::prelude::*;

use crate::{
    board::Chip,
    language::{self, say},
    pages::review::habits,
    state::state,
    widgets::{Chart, Figures, Select, loaded},
    words,
};

#[component]
pub fn AllStatistics() -> impl IntoView {
    loaded(
        || {
            state().games_changed.track();
            AskStatistics { by_bikram: language::current().bikram_first }
        },
        |all: Vec<Statistics>| {
            if all.is_empty() {
                return view! { <p class="note centred">{say::no_statistics_yet()}</p> }.into_any();
            }
            let chosen = RwSignal::new(0_usize);
            let options = all.iter().map(|one| words::rules(&one.rules)).enumerate().collect();
            view! {
                <Select label=say::game() options chosen choose=move |to| chosen.set(to) />
                {move || all.get(chosen.get()).cloned().map(statistics)}
            }
            .into_any()
        },
    )
}

fn statistics(of: Statistics) -> impl IntoView {
    let figures = vec![
        (say::games(), words::number(of.games)),
        (say::best(), words::number(of.best)),
        (say::average(), words::number(of.average)),
    ];
    let accuracy = match of.accuracy {
        Some(accuracy) => {
            let latest = words::number(accuracy.values.last().map_or(0, |it| it.round() as u32));
            let chart = trend(say::accuracy_over_time(), accuracy, 100.0);
            Some(view! { {chart} <p class="note">{say::accuracy_is(latest)}</p> }.into_any())
        }
        None => (of.rules == Rules::classic())
            .then(|| view! { <p class="note">{say::review_for_accuracy()}</p> }.into_any()),
    };
    let habits = (of.rules == Rules::classic())
        .then(|| loaded(|| AskHabits(None), |it| habits::all(say::your_latest_habits(), Some(it))));
    view! {
        <div class="columns">
            <div>
                <Figures figures />
                <table class="reached">
                    <caption>{say::how_often()}</caption>
                    <thead>
                        <tr>{[say::tile(), say::this_month(), say::last_month(), say::ever()].map(|name| view! { <th scope="col">{name}</th> })}</tr>
                    </thead>
                    <tbody>{of.reached.into_iter().map(reached).collect_view()}</tbody>
                </table>
                {habits}
            </div>
            <div>{trend(say::scores_over_time(), of.scores, 0.0)} {accuracy}</div>
        </div>
    }
}

fn reached(Reached { tile, ever, this_month, last_month }: Reached) -> impl IntoView {
    let is_better = this_month.zip(last_month).is_some_and(|(now, before)| now > before);
    let often = |share: Option<f32>| share.map_or("–".into(), words::percent);
    view! {
        <tr>
            <th scope="row"><Chip tile /></th>
            <td class:better=is_better>{often(this_month)}</td>
            <td>{often(last_month)}</td>
            <td>{often(Some(ever))}</td>
        </tr>
    }
}

fn trend(name: &'static str, Trend { values, from, to }: Trend, least_top: f32) -> impl IntoView {
    let highest = values.iter().copied().fold(least_top, f32::max);
    view! { <Chart name values highest top=words::number(highest as u64) ends=[from, to].map(words::date) /> }
}
