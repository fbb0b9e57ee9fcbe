//! The end of a race: the time, and where it was won and lost.

use dobbar_protocol::{GameAction, RacePace};
use leptos::prelude::*;

use super::{Racing, gap};
use crate::{
    actions::act, board::Chip, game::result::GRACE_MILLIS, language::say, sharing::share_race,
    state::peek, timers::after, widgets::Button, words,
};

fn judgement(own: u64, pace: Option<RacePace>) -> Option<String> {
    let RacePace { is_friends, name, splits } = pace?;
    let Some(&Some(other)) = splits.last() else { return Some(say::first_time().into()) };
    let (gap, name) =
        (words::decimal(own.abs_diff(other), 2), name.unwrap_or(say::a_friend_within().into()));
    Some(match (is_friends, own < other) {
        (true, true) => say::quicker_than(gap, name),
        (true, false) => say::slower_than(gap, name),
        (false, true) => say::new_best_time(gap),
        (false, false) => say::off_your_best(gap),
    })
}

#[component]
pub fn FinishSheet(racing: Racing) -> impl IntoView {
    let ready = RwSignal::new(false);
    after(GRACE_MILLIS, move || ready.set(true));
    let race = racing.race.get_untracked()?;
    let (target, millis) = race.splits.last().and_then(|&(tile, millis)| Some((tile, millis?)))?;
    // The clock starts at the first move, so that one takes no time.
    let rate = race.finished_in?.saturating_sub(1) as u64 * 1_000_000 / millis.max(1);
    let own = Vec::from_iter(race.splits.iter().map(|it| it.1));
    let stretch = |times: &dyn Fn(usize) -> Option<u64>, at: usize| {
        Some(times(at)?.saturating_sub(at.checked_sub(1).map_or(Some(0), times)?))
    };
    let stretches = move || {
        let row = |(at, &(tile, _))| {
            let (own, pace) = (stretch(&|at| own[at], at), stretch(&|at| racing.pace_at(at), at));
            view! { <li><Chip tile /> <b>{own.map(|it| words::time(it, 1))}</b> {own.zip(pace).map(|(own, pace)| gap(own, pace))}</li> }
        };
        race.splits.iter().enumerate().map(row).collect_view()
    };
    let (time, tile) = (words::time(millis, 2), words::tile(target));
    let dare = say::race_words(&tile, &time);
    Some(view! {
        <section class="sheet" class:ready=ready aria-labelledby="finish">
            <div class="final">
                <h2 id="finish">{say::race_to(tile)} " · " {say::moves_a_second(words::decimal(rate, 1))}</h2>
                <p><strong>{time}</strong></p>
                <p class="judgement">{move || judgement(millis, racing.pace.get())}</p>
            </div>
            <figure class="stretches">
                <figcaption>{say::each_tile_took()}</figcaption>
                <ol class="splits">{stretches}</ol>
            </figure>
            <Button look="pill main" label=say::race_again() press=|| act(GameAction::PlayAgain) />
            <div class="buttons uneven">
                <Button label=say::race_a_friend() press=move || share_race(dare.clone()) />
                <Button label=say::keep_playing() press=move || racing.played_on.set(peek(|view| view.stamp.game.clone())) />
            </div>
        </section>
    })
}
