//! Choosing a race, and best times.

use dobbar_protocol::{Action, AskRaces, BestTime, Face, Races, Rules, Tile, Track as RaceTrack};
use leptos::prelude::*;

use crate::{
    actions::play,
    board::Chip,
    language::say,
    state::state,
    widgets::{Button, Page, Segments, Select, loaded},
    words,
};

fn tile_number(tile: &Tile) -> u64 {
    if let Face::Number(number) = tile.face { number } else { 0 }
}

fn ask() -> AskRaces {
    state().games_changed.track();
    AskRaces
}

#[component]
pub fn RacePage() -> impl IntoView {
    view! { <Page title=say::race()>{loaded(ask, choose)}</Page> }
}

fn choose(Races { mut tracks, finished, abandoned, last, can_return }: Races) -> impl IntoView {
    tracks.retain(|track| !track.targets.is_empty());
    let (rules, tile) =
        last.map_or((Rules::classic(), 2048), |(rules, tile)| (rules, tile_number(&tile)));
    let (board, wanted) = (
        RwSignal::new(tracks.iter().position(|it| it.rules == rules).unwrap_or(0)),
        RwSignal::new(tile),
    );
    let boards = Vec::from_iter(tracks.iter().map(|it| words::shape(&it.rules.sides)).enumerate());
    let track = Memo::new(move |_| tracks.get(board.get()).cloned());
    // A small board may have no room for the tile that was chosen on a larger one.
    let target = Signal::derive(move || {
        track
            .read()
            .iter()
            .flat_map(|it| &it.targets)
            .map(tile_number)
            .rfind(|&it| it <= wanted.get())
            .unwrap_or(0)
    });
    let targets = move || {
        let options =
            track.get()?.targets.iter().map(|it| (tile_number(it), words::tile(*it))).collect();
        Some(
            view! { <Select label=say::race_to_tile() options chosen=target choose=move |to| wanted.set(to) /> },
        )
    };
    let start = move || {
        track
            .get_untracked()
            .into_iter()
            .for_each(|it| play(Action::StartRace(it.rules, target.get_untracked())))
    };
    let tally = (finished > 0 || abandoned > 0)
        .then(|| say::races_so_far(words::number(finished), words::number(abandoned)));
    view! {
        <p>{say::race_how()}</p>
        <Segments label=say::board() options=boards chosen=board choose=move |to| board.set(to) />
        {targets}
        <Button look="pill main" icon="timer" label=say::start_the_race() press=start />
        {can_return.then(|| view! { <Button label=say::back_to_the_last_race() press=|| play(Action::ChooseRace) /> })}
        {move || track.get().and_then(best_times)}
        {tally.map(|tally| view! { <p class="note centred">{tally}</p> })}
    }
}

/// For every board that has any.
#[component]
pub fn AllBestTimes() -> impl IntoView {
    loaded(ask, |races: Races| races.tracks.into_iter().map(best_times).collect_view())
}

fn best_times(RaceTrack { rules, best_times, .. }: RaceTrack) -> Option<impl IntoView> {
    let line = |(millis, date)| view! { <b>{words::time(millis, 2)}</b> " " <small>{words::date(date)}</small> };
    let row = |BestTime { tile, history }: BestTime| match history.split_first() {
        Some((&best, earlier @ [_, ..])) => view! {
            <details>
                <summary><Chip tile /> {line(best)}</summary>
                <ol>{earlier.iter().map(|&it| view! { <li>{line(it)}</li> }).collect_view()}</ol>
            </details>
        }
        .into_any(),
        best => view! { <p><Chip tile /> {best.map(|it| line(*it.0))}</p> }.into_any(),
    };
    (!best_times.is_empty()).then(|| {
        view! {
            <section class="panel best-times">
                <h2>{say::best_times(words::rules(&rules))}</h2>
                {best_times.into_iter().rev().map(row).collect_view()}
            </section>
        }
    })
}
