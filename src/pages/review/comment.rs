//! The words under the board: what the coach makes of this position, or why it has nothing to say yet.

use dobbar_protocol::{Analysis, Consent, Ending, RequestError, Swipe};
use leptos::prelude::*;

use super::{Screen, branch::Branch, chart, watched::Watched};
use crate::{
    language::say,
    reasons,
    state::state,
    widgets::{Button, Icon, Segments, Speed, error_message},
    words,
};

pub(super) fn comment(screen: Screen) -> impl IntoView {
    let place = move || {
        let game = screen.in_game()?;
        let (made, length) = (game.frame.read().moves, game.length());
        let place = match made < length {
            true => say::move_of(words::number(made + 1), words::number(length)),
            false => say::after_moves(words::number(length)),
        };
        let took = game
            .time_at(made)
            .filter(|&millis| millis >= 100)
            .map(|it| format!(" · {}", say::took_seconds(words::decimal(it, 1))));
        let score = words::number(game.frame.read().score);
        Some(
            view! { <p class="spread"><span>{place} {took}</span> <span>{say::score()} " " <b>{score}</b></span></p> },
        )
    };
    let back = move || {
        let press = move || screen.branch.close();
        (screen.game.is_some() && screen.branch.is_open()).then(
            || view! { <Button look="link" icon="undo-2" label=say::back_to_the_game() press /> },
        )
    };
    let is_running = move || screen.game.is_some_and(|game| game.is_running.get());
    let said = move || match screen.in_game() {
        Some(game) if is_running() => speeds(game),
        Some(game) => in_a_game(screen, game),
        None => in_a_branch(screen),
    };
    let is_coached = screen.game.is_some_and(|game| game.summary().can_review);
    view! {
        <section class="comment" class:coached=is_coached>
            {place}
            {back}
            <div class="said" aria-live="polite">{said}</div>
        </section>
    }
}

fn speeds(game: Watched) -> AnyView {
    let mut options =
        Vec::from_iter(Speed::named().into_iter().map(|(speed, name)| (Some(speed), name)));
    options.extend(
        (!game.replay.read_value().steps.is_empty()).then(|| (None, say::real_pace().into())),
    );
    view! { <Segments label=say::speed() hide_label=true options chosen=game.speed choose=move |to| game.speed.set(to) /> }.into_any()
}

fn in_a_game(screen: Screen, game: Watched) -> AnyView {
    if !game.is_coached.get() {
        let ask = move || view! { <Button icon="chart-line" label=say::review() press=move || game.ask_the_coach() /> };
        return game.summary().can_review.then(ask).into_any();
    }
    if let Some(error) = game.error.get() {
        return failed(&error, move || game.ask_the_coach());
    }
    let (at, ending) = (game.frame.read().moves, game.findings.read().as_ref().map(|it| it.ending));
    match (screen.analysis.get(), screen.played(), ending) {
        (Some(analysis), Some(played), _) => {
            judged(&analysis, played, ending == Some(Ending::LostAt(at)))
        }
        (.., Some(ending)) if at == game.length() => the_end(game, ending),
        (.., Some(_)) => ().into_any(),
        (.., None) => waiting(say::reviewing()),
    }
}

fn judged(analysis: &Analysis, played: Swipe, lost_the_game: bool) -> AnyView {
    let Some(choice) = analysis.choice(played) else { return ().into_any() };
    let grade = if lost_the_game { say::where_it_was_lost() } else { say::grade(choice.grade) };
    let heading = view! { <h2><i class=chart::colour(choice.grade) /> {grade}</h2> };
    let Some(reason) = choice.reason else {
        let said = match analysis.hint() {
            Some(hint) if hint.swipe != played => {
                say::nearly_as_good(say::swipe(played), say::swipe(hint.swipe))
            }
            hint => hint.map(reasons::recommend).unwrap_or_default(),
        };
        return view! { {heading} <p>{said}</p> }.into_any();
    };
    view! { {heading} <p><b>{reasons::explain(analysis, played)}</b> " " {(!choice.is_exact).then(|| say::next_time(reason.flaw))}</p> }.into_any()
}

fn the_end(game: Watched, ending: Ending) -> AnyView {
    let (heading, why) = match ending {
        Ending::LostAt(at) => {
            let label = say::lost_at(words::number(at + 1));
            let show = view! { <Button look="link" label press=move || game.go_to(at) /> };
            return view! { <h2>{say::no_moves_left()}</h2> {show} }.into_any();
        }
        Ending::Slips => (say::lost_by_slips(), say::lost_by_slips_why()),
        Ending::Luck => (say::lost_to_luck(), say::lost_to_luck_why()),
        Ending::Unfinished if game.mistakes().is_empty() => (say::not_lost(), say::no_faults()),
        Ending::Unfinished => (say::not_lost(), say::pick_a_fault()),
    };
    view! { <h2>{heading}</h2> <p>{why}</p> }.into_any()
}

fn in_a_branch(screen: Screen) -> AnyView {
    let branch = screen.branch;
    if let Some(error) = branch.error.get() {
        return failed(&error, move || branch.analyse(Consent::default()));
    }
    match screen.analysis.get() {
        _ if branch.is_placing() => placing(branch),
        Some(analysis) => {
            let said = analysis.hint().map_or(say::no_moves_left().into(), reasons::recommend);
            view! { <p><b>{said}</b></p> }.into_any()
        }
        None => waiting(say::thinking()),
    }
}

fn placing(Branch { is_four, .. }: Branch) -> AnyView {
    let options = vec![(false, words::number(2_u8)), (true, words::number(4_u8))];
    view! { <Segments label=say::tap_for_the_tile() options chosen=is_four choose=move |to| is_four.set(to) /> }.into_any()
}

fn waiting(doing: &'static str) -> AnyView {
    let doing = move || state().coach_download.get().map_or(doing.into(), say::fetching_coach);
    view! { <p class="waiting" role="status"><Icon name="loader-circle" /> {doing}</p> }.into_any()
}

fn failed(error: &RequestError, press: impl Fn() + 'static) -> AnyView {
    view! { {error_message(error)} <Button look="link" label=say::try_again() press /> }.into_any()
}
