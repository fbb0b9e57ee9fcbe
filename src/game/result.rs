//! The sheet at the end of a game.

use dobbar_protocol::{
    Action, AskOutcome, Day, GameAction, Outcome, Rules, Slot, Verdict, View, WatchTarget,
};
use leptos::prelude::*;

use super::heading::{NotSyncing, countdown, is_todays};
use crate::{
    actions::act,
    language::say,
    navigation::{open_replay, open_review, watch},
    sharing::{share_the_board, share_watched},
    state::{part, peek, state},
    timers::after,
    widgets::{Button, DayMark, day_name, load},
    words,
};

/// The sheet's buttons ignore presses at first: a finger may be on its way down for another swipe.
const GRACE_MILLIS: u64 = 600;

#[derive(Clone, Copy)]
pub struct Ending {
    /// The game is over, its last move has been seen, and its result has not been dismissed.
    pub is_shown: Memo<bool>,
    wants_sheet: RwSignal<bool>,
}

impl Ending {
    pub fn new() -> Self {
        let finished = part(|view| view.game.over.then(|| view.stamp.game.clone()));
        let wants_sheet = RwSignal::new(finished.read_untracked().is_some());
        Effect::new(move || match finished.read().is_some() {
            true => after(2 * state().slide_millis.get_untracked() as u64, move || {
                wants_sheet.set(true)
            }),
            false => wants_sheet.set(false),
        });
        Self { is_shown: Memo::new(move |_| wants_sheet.get()), wants_sheet }
    }

    pub fn show_again(self) {
        self.wants_sheet.set(true);
    }

    pub fn dismiss(self) {
        self.wants_sheet.set(false);
    }
}

pub fn headline(view: &View) -> String {
    view.won.map_or(say::no_moves_left().into(), |goal| {
        format!("{} {}", words::you_made(goal), say::no_moves_left())
    })
}

fn is_days_try(view: &View) -> bool {
    view.slot == Slot::Today && view.game.ranked
}

/// A finished ranked game stands, in shares and against a friend, whatever is tried from it.
fn follows_a_result(view: &View) -> bool {
    view.result.as_ref().is_some_and(|result| result.over)
}

fn to_beat(view: &View) -> Option<u64> {
    view.rival?.score.filter(|_| !follows_a_result(view))
}

fn caption(view: &View) -> String {
    match view.game.date.filter(|_| is_days_try(view)) {
        Some(_) if is_todays(view) => say::todays_is_done().into(),
        Some(date) => say::days_game_is_done(words::weekday(date)),
        None if view.game.ranked => say::no_moves_left().into(),
        None => format!("{} · {}", say::no_moves_left(), say::practice()),
    }
}

/// How good the game was for this player. It says the win too, unless it names a tile already.
fn judgement(view: &View, verdict: Option<Verdict>) -> String {
    let top = words::tile(view.game.top);
    let said = match (verdict, &view.result) {
        (Some(Verdict::FirstTileAndBest), _) => return say::first_tile_and_best(top),
        (Some(Verdict::FirstTile), _) => return say::first_tile(top),
        (Some(Verdict::FirstGame), _) => say::first_score().into(),
        (Some(Verdict::NewBest), _) => say::new_best().into(),
        (Some(Verdict::Beats { beaten, of }), _) => {
            say::better_than(words::number(beaten), words::number(of))
        }
        (Some(Verdict::Below { average }), _) => say::your_average_is(words::number(average)),
        (None, Some(result)) if is_todays(view) => {
            say::todays_result_stays(words::number(result.score))
        }
        (None, Some(result)) => say::ranked_result_stays(words::number(result.score)),
        (None, None) => String::new(),
    };
    view.won.map_or(said.clone(), |goal| format!("{} {said}", words::you_made(goal)))
}

/// One button of the sheet.
#[derive(Clone, Copy, PartialEq)]
enum Next {
    Share,
    SendItBack,
    WatchTheirs,
    Review,
    StartAgain,
    NewGame,
    TodaysGame,
}

/// The main action, and two quieter ones.
fn what_next(view: &View) -> [Next; 3] {
    let is_today_waiting = !view.today_is_done && !is_todays(view);
    let another = match view.slot {
        _ if is_today_waiting => Next::TodaysGame,
        Slot::New => Next::StartAgain,
        Slot::Today | Slot::Practice => Next::NewGame,
    };
    match (to_beat(view), view.slot) {
        (Some(_), _) => [Next::SendItBack, Next::WatchTheirs, another],
        (None, Slot::Today) => [Next::Share, Next::Review, another],
        _ if view.game.can_review => [Next::StartAgain, Next::Review, Next::Share],
        _ => [Next::StartAgain, Next::TodaysGame, Next::Share],
    }
}

fn share() {
    match peek(follows_a_result) {
        true => watch(WatchTarget::Result, share_watched),
        false => share_the_board(),
    }
}

fn button(next: Next, look: &'static str) -> impl IntoView {
    let (label, press): (_, fn()) = match next {
        Next::Share => (say::share(), share),
        Next::SendItBack => (say::send_it_back(), share),
        Next::WatchTheirs => (say::watch_their_game(), || watch(WatchTarget::Rival, open_replay)),
        Next::Review => (say::review(), || watch(WatchTarget::Finished, open_review)),
        Next::StartAgain => (say::start_again(), || act(GameAction::PlayAgain)),
        Next::NewGame => (say::new_game(), || act(Action::ChooseNew(Rules::classic()))),
        Next::TodaysGame => (say::todays_game(), || act(Action::ChooseToday)),
    };
    view! { <Button look label press /> }
}

#[component]
pub fn ResultSheet(ending: Ending) -> impl IntoView {
    let ready = RwSignal::new(false);
    after(GRACE_MILLIS, move || ready.set(true));
    let about = part(|view| (view.stamp.clone(), view.today));
    let outcome = load(move || {
        // A memo notifies only those who read it.
        about.get();
        state().games_changed.track();
        AskOutcome
    });
    // The sheet stands without these if the history cannot be read.
    let outcome = move || outcome.get().and_then(Result::ok);
    let (caption, next, scores) =
        (part(caption), part(what_next), part(|view| (view.game.score, to_beat(view))));
    let next_in = part(|view| is_todays(view).then(|| countdown(view.millis_left)));
    let streak =
        part(|view| (view.streak > 1).then(|| say::days_in_a_row(words::number(view.streak))));
    let must_sign_in = part(|view| view.must_sign_in);
    let has_week = part(|view| view.slot == Slot::Today);
    let judgement = move || match scores.get() {
        (own, Some(theirs)) => words::who_won(own, theirs),
        _ => judgement(&state().reply.read().view, outcome().and_then(|it| it.verdict)),
    };
    let buttons = move || {
        let [main, second, third] = next.get();
        view! {
            {button(main, "pill main")}
            <div class="buttons">{button(second, "pill")} {button(third, "pill")}</div>
        }
    };
    view! {
        <section class="sheet" class:ready=ready aria-labelledby="ending">
            <h2 id="ending">{caption}</h2>
            <Button look="bare" icon="x" label=say::close() press=move || ending.dismiss() />
            {move || figures(scores.get())}
            <p class="judgement">{judgement}</p>
            <Show when=move || has_week.get()>
                <ol class="week" aria-label=say::your_week()>{move || outcome().map(week)}</ol>
            </Show>
            {buttons}
            <Show when=move || !must_sign_in.get() fallback=NotSyncing>
                {move || next_in.get().map(|next_in| view! { <p class="note next"><b>{streak}</b> " " {next_in}</p> })}
            </Show>
        </section>
    }
}

fn figures((own, theirs): (u64, Option<u64>)) -> impl IntoView {
    let figure = |name: &'static str, score: u64| {
        let is_beaten = theirs.is_some_and(|theirs| score < own.max(theirs));
        view! { <p class:beaten=is_beaten><small class:unseen=theirs.is_none()>{name} " "</small> <strong>{words::number(score)}</strong></p> }
    };
    view! {
        <div class="final" class:against=theirs.is_some()>
            {figure(if theirs.is_some() { say::you() } else { say::score() }, own)}
            {theirs.map(|theirs| figure(say::your_friend(), theirs))}
        </div>
    }
}

fn week(outcome: Outcome) -> impl IntoView {
    let day = |day: Day| {
        view! {
            <li>
                <span class="unseen">{day_name(&day)}</span>
                <span aria-hidden="true">{say::short_weekdays(day.date.weekday as usize)}</span>
                <DayMark day />
            </li>
        }
    };
    outcome.week.into_iter().map(day).collect_view()
}
