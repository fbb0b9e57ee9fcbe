//! A race on the game screen: its clock, its splits and its finish. None of it shows in any other game.

mod finish;

use dobbar_protocol::{Action, AskPace, GameAction, Race, RacePace, Tile};
pub use finish::FinishSheet;
use leptos::{prelude::*, task::spawn_local};

use crate::{
    actions::act,
    board::Chip,
    effects::effect,
    ipc,
    language::say,
    layers,
    state::{part, peek, state},
    timers::{every, now, steady_millis},
    widgets::Button,
    words,
};

/// A player who swipes on for this long after the finish has chosen to play on.
const MOVES_TO_PLAY_ON: usize = 30;
const SPLITS_SHOWN: usize = 4;

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Running,
    Finished,
}

#[derive(Clone, Copy)]
pub struct Racing {
    race: Memo<Option<Race>>,
    stage: Memo<Option<Stage>>,
    pace: RwSignal<Option<RacePace>>,
    /// The game whose finish was put away.
    played_on: RwSignal<String>,
}

impl Racing {
    pub fn new() -> Self {
        let (race, played_on) = (part(|view| view.race.clone()), RwSignal::new(String::new()));
        let stage = Memo::new(move |_| {
            let view = &state().reply.read().view;
            match view.race.as_ref()?.finished_in {
                None => Some(Stage::Running),
                Some(moves) => {
                    let is_fresh = moves > 0 && view.game.moves < moves + MOVES_TO_PLAY_ON;
                    (is_fresh && view.stamp.game != *played_on.read()).then_some(Stage::Finished)
                }
            }
        });
        let game = part(|view| view.race.as_ref().map(|_| view.stamp.game.clone()));
        // Asked only in a race, since it reads the history.
        let pace = RwSignal::new(None);
        effect(move || {
            if let Some(asked) = game.get() {
                spawn_local(async move {
                    let answer = ipc::ask(AskPace).await.ok();
                    peek(|view| view.stamp.game == asked).then(|| pace.try_set(answer));
                });
            }
        });
        Self { race, stage, pace, played_on }
    }

    pub fn is_shown(self) -> bool {
        self.stage.read().is_some()
    }

    pub fn is_finished(self) -> bool {
        self.stage.get() == Some(Stage::Finished)
    }

    /// R must not end a long game that only began as a race.
    pub fn is_at_hand(self) -> bool {
        untrack(|| self.is_shown()) || peek(|view| view.race.is_some() && view.game.over)
    }

    fn pace_at(self, split: usize) -> Option<u64> {
        *self.pace.read().as_ref()?.splits.get(split)?
    }
}

/// It takes the place of the choice of games.
#[component]
pub fn Heading(racing: Racing) -> impl IntoView {
    let target = Memo::new(move |_| {
        racing.race.read().as_ref().map(|race| say::race_to(words::tile(race.target)))
    });
    view! {
        <div class="choice racing">
            <Button look="bare" icon="arrow-left" label=say::todays_game() press=|| act(Action::ChooseToday) />
            <h2>{target}</h2>
            <Button look="bare" icon="rotate-ccw" label=say::start_again() repeats=true press=|| act(GameAction::PlayAgain) />
        </div>
    }
}

#[component]
pub fn Clock(racing: Racing) -> impl IntoView {
    let is_over = part(|view| view.game.over);
    let started = Memo::new(move |_| {
        racing.race.read().as_ref().filter(|it| it.is_timed && !is_over.get())?.started_at
    });
    let tick = Trigger::new();
    let is_running = move || started.read().is_some() && !racing.is_finished() && layers::at_game();
    every(move || is_running().then_some(100), move || tick.notify());
    let time = move || match started.get() {
        Some(start) => {
            (tick.track(), words::time(u64::try_from(steady_millis(now()) - start).unwrap_or(0), 1))
                .1
        }
        None => racing
            .race
            .read()
            .as_ref()
            .filter(|it| it.is_timed)
            .map_or("–".into(), |it| words::time(it.millis, 1)),
    };
    let best = move || {
        let RacePace { is_friends, name, splits } = racing.pace.get()?;
        let whose = if is_friends {
            name.unwrap_or(say::your_friend().into())
        } else {
            say::best_time().into()
        };
        Some(
            view! { <p class="best"><bdi>{whose}</bdi> " " <strong>{words::time((*splits.last()?)?, 1)}</strong></p> },
        )
    };
    view! { <div class="scores"><p class="score clock" role="timer"><strong>{time}</strong></p> {best}</div> }
}

/// Ahead or behind, with its sign.
fn gap(own: u64, other: u64) -> impl IntoView {
    let sign = if own <= other { "−" } else { "+" };
    view! { <small class:ahead={own <= other} class="gap">{sign} {words::decimal(own.abs_diff(other), 1)}</small> }
}

#[component]
pub fn Splits(racing: Racing) -> impl IntoView {
    let splits = Memo::new(move |_| {
        racing.race.read().as_ref().map(|it| it.splits.clone()).unwrap_or_default()
    });
    let split = move |(at, (tile, own)): (usize, (Tile, Option<u64>))| {
        let pace = racing.pace_at(at);
        view! {
            <li class:to-come=own.is_none()>
                <Chip tile />
                <b>{own.or(pace).map_or("–".into(), |it| words::time(it, 1))}</b>
                {own.zip(pace).map(|(own, pace)| gap(own, pace))}
            </li>
        }
    };
    let shown = move || {
        let splits = splits.get();
        let next = splits.iter().position(|it| it.1.is_none()).unwrap_or(splits.len());
        let first = (next + 1).saturating_sub(SPLITS_SHOWN);
        splits.into_iter().enumerate().skip(first).take(SPLITS_SHOWN).map(split).collect_view()
    };
    view! { <ol class="splits" aria-label=say::splits()>{shown}</ol> }
}

#[component]
pub fn Line(racing: Racing) -> impl IntoView {
    let standing = Memo::new(move |_| {
        racing
            .race
            .read()
            .as_ref()
            .map(|it| (it.can_take_back, it.is_timed, it.started_at.is_some()))
    });
    move || {
        match standing.get() {
        Some((true, ..)) => view! { <Button look="link" icon="undo-2" label=say::back_to_the_last_race() press=|| act(GameAction::TakeBackRestart) /> }.into_any(),
        Some((_, false, _)) => view! { <p>{say::no_time()}</p> }.into_any(),
        Some((.., false)) => view! { <p>{say::clock_starts()}</p> }.into_any(),
        _ => state().has_keyboard.get().then(|| view! { <p>{say::r_starts_again()}</p> }).into_any(),
    }
    }
}
