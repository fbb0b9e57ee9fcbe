//! Today's standings on the account's server.

use dobbar_protocol::{AskStandings, Standings};
use leptos::prelude::*;

use crate::{
    language::say,
    state::state,
    widgets::{Bar, Figures, Waiting, load},
    words,
};

#[component]
pub fn TodaysStandings() -> impl IntoView {
    let loading = load(|| (state().account_changed.track(), AskStandings).1);
    let standings = move || match loading.get() {
        None => view! { <Waiting when=true label=say::waiting_for_server() /> }.into_any(),
        Some(Ok(found)) => standings(found).into_any(),
        Some(Err(error)) => view! { <p class="note">{words::error(&error)}</p> }.into_any(),
    };
    view! { <h2>{say::standings()}</h2> {standings} }
}

fn standings(standings: Standings) -> impl IntoView {
    let Standings { date, players, you, spread, top } = standings;
    let mut figures = vec![(say::players(), words::number(players))];
    if let Some((rank, score)) = you {
        figures.splice(
            ..0,
            [(say::your_rank(), words::number(rank)), (say::score(), words::number(score))],
        );
    }
    let most = spread.iter().map(|&(_, count)| count).max().unwrap_or(0).max(1);
    let band = |(least, count): (u64, u64)| {
        let share = count as f64 / most as f64;
        view! { <li><span>{words::number(least)} "+"</span> <Bar share /> <span>{words::number(count)}</span></li> }
    };
    let leader = |(rank, name, score): (u64, String, u64)| {
        view! { <li><span>{words::number(rank)}</span> <bdi>{name}</bdi> <b>{words::number(score)}</b></li> }
    };
    view! {
        <p class="note">{words::day(date)} {you.is_none().then(|| format!(" · {}", say::finish_to_rank()))}</p>
        <Figures figures />
        <ul class="tally" aria-label=say::spread()>{spread.into_iter().map(band).collect_view()}</ul>
        <ul class="leaders" aria-label=say::top_scores()>{top.into_iter().map(leader).collect_view()}</ul>
    }
}
