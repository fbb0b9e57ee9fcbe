use dobbar_protocol::{AskStatistics, Statistics};
use leptos::prelude::*;

use crate::{
    board::Chip,
    language::say,
    state::state,
    widgets::{Bar, Chart, Figures, Select, loaded},
    words,
};

#[component]
pub fn AllStatistics() -> impl IntoView {
    loaded(
        || {
            state().changed.track();
            AskStatistics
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
    let top_tile = |(tile, count): (_, usize)| {
        let share = count as f64 / of.games as f64;
        let often = format!("{} · {}", words::number(count), words::percent(share as f32));
        view! { <li><Chip tile /> <Bar share /> <span>{often}</span></li> }
    };
    view! {
        <div class="columns">
            <div>
                <Figures figures />
                <Chart
                    name=say::scores_over_time()
                    values=of.scores.iter().map(|&score| score as f64).collect()
                    top=words::number(of.scores.iter().max().unwrap_or(&0))
                    ends=[of.from, of.to].map(words::date)
                />
            </div>
            <div>
                <h2>{say::top_tiles()}</h2>
                <ul class="tally">{of.tops.iter().copied().map(top_tile).collect_view()}</ul>
            </div>
        </div>
    }
}
