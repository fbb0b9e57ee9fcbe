//! The levels of the course, one after another.

use dobbar_protocol::{
    Action, Failure, Habit, Level, LevelAct, LevelState, RequestError, VariantArray,
};
use leptos::prelude::*;

use crate::{
    actions::play,
    board::Pointed,
    ipc,
    language::{self, say},
    layers,
    widgets::{Button, Icon, Page, SwipeBoard, error_message},
    words,
};

#[derive(Clone, Copy, Default)]
struct Session {
    level: RwSignal<Option<Level>>,
    error: RwSignal<Option<RequestError>>,
}

impl Session {
    /// In a queue, so that quick swipes keep their order.
    fn act(self, act: LevelAct) {
        ipc::enqueue_for_puzzle(async move {
            let answer = ipc::ask(act).await;
            self.error.try_set(answer.as_ref().err().cloned());
            answer.into_iter().for_each(|level| _ = self.level.try_set(Some(level)));
        });
    }

    fn go_on(self, Level { stage, place, .. }: &Level) {
        match Habit::VARIANTS.get(stage.habit as usize + 1) {
            _ if place + 1 < stage.stars.len() => {
                self.act(LevelAct::Open(stage.habit, Some(place + 1)))
            }
            Some(&next) => self.act(LevelAct::Open(next, Some(0))),
            None => play(Action::PlayWithTheCoach),
        }
    }
}

pub fn stars(earned: u8) -> impl IntoView {
    let star = |nth: u8| view! { <i class:earned={nth < earned}><Icon name="star" /></i> };
    view! { <em class="stars" role="img" aria-label=say::stars_of_three(words::number(earned))>{(0..3).map(star).collect_view()}</em> }
}

pub fn open(first: Habit) {
    layers::open_page(move || {
        let session = Session::default();
        session.act(LevelAct::Open(first, None));
        let habit =
            Memo::new(move |_| session.level.read().as_ref().map_or(first, |it| it.stage.habit));
        let has_come = Memo::new(move |_| session.level.read().is_some());
        let playing = move || {
            let first = has_come.get().then(|| session.level.get_untracked())??;
            Some(playing(
                Signal::derive(move || session.level.get().unwrap_or_else(|| first.clone())),
                session,
            ))
        };
        move || {
            view! {
                <Page title=say::stage(habit.get()) wide=true>
                    {move || session.error.read().as_ref().map(error_message)}
                    {playing}
                </Page>
            }
        }
    });
}

fn playing(level: Signal<Level>, session: Session) -> impl IntoView {
    let (frame, state) =
        (Memo::new(move |_| level.read().frame.clone()), Memo::new(move |_| level.read().state));
    let pointed =
        Signal::derive(move || level.with(|it| Pointed { better: it.better, worse: it.worse }));
    let task = Memo::new(move |_| {
        let words = &level.read().words;
        words.get(language::current().code).or(words.get("en")).map(words::digits)
    });
    let stage = Memo::new(move |_| level.with(|it| (it.stage.clone(), it.place)));
    let places = move || {
        let (stage, current) = stage.get();
        let place = |(place, earned): (usize, u8)| {
            let number = words::number(place + 1);
            view! {
                <button
                    type="button"
                    class:won={earned > 0}
                    aria-label=say::level_with_stars(&number, words::number(earned))
                    aria-current=(place == current).then_some("step")
                    on:click=move |_| session.act(LevelAct::Open(stage.habit, Some(place)))
                >
                    <span>{number.clone()}</span>
                </button>
            }
        };
        stage.stars.iter().copied().enumerate().map(place).collect_view()
    };
    let is_won = move || matches!(state.get(), LevelState::Won { .. });
    let is_failed = move || matches!(state.get(), LevelState::Failed(_));
    let label = move || {
        let (stage, place) = stage.get();
        match state.get() {
            LevelState::Open => say::start_again(),
            LevelState::Failed(_) => say::try_again(),
            _ if place + 1 < stage.stars.len() => say::next(),
            _ if Some(&stage.habit) == Habit::VARIANTS.last() => say::play_with_the_coach(),
            _ => say::next_stage(),
        }
    };
    let main = move || match untrack(is_won) {
        true => session.go_on(&level.get_untracked()),
        false => session.act(LevelAct::Again),
    };
    layers::on_page_key(move |code| {
        let is_on_a_button =
            document().active_element().is_some_and(|it| it.tag_name() == "BUTTON");
        let goes_on =
            code == "Enter" && !is_on_a_button && state.get_untracked() != LevelState::Open;
        goes_on.then(main).is_some()
    });
    view! {
        <div class="exercise level">
            <div class="asked">
                <nav class="levels" aria-label=say::levels()>{places}</nav>
                <h2 aria-live="polite">{task}</h2>
            </div>
            <SwipeBoard frame pointed marked=Signal::derive(move || level.read().marked) swipe=move |swipe| session.act(LevelAct::Swipe(swipe)) />
            <div class="afterwards">
                <p aria-live="polite" class:right=is_won class:wrong=is_failed>{move || progress(&level.read())}</p>
                <div class="buttons">
                    <Show when=is_won>
                        <Button label=say::another_corner() press=move || session.act(LevelAct::Again) />
                    </Show>
                    // One button throughout, so that the keyboard's focus stays on it.
                    <button type="button" class="pill" class:main=move || state.get() != LevelState::Open on:click=move |_| main()>{label}</button>
                </div>
            </div>
        </div>
    }
}

fn progress(level: &Level) -> AnyView {
    let [made, par, most] = [level.made, level.par, level.most_swipes].map(words::number);
    let said = match level.state {
        LevelState::Open if level.made == 0 && level.better.is_some() => {
            say::follow_the_arrow().into()
        }
        LevelState::Open if level.par == level.most_swipes || level.made >= level.par => {
            say::swipes_so_far(made, most)
        }
        LevelState::Open => say::swipes_and_par(made, most, par),
        LevelState::Won { stars: 3 } => return view! { {stars(3)} {say::level_won()} }.into_any(),
        LevelState::Won { stars: earned } => {
            return view! { {stars(earned)} {say::level_won_slowly(par)} }.into_any();
        }
        LevelState::Failed(Failure::LeftTheCorner) => say::failed_corner(words::tile(level.top)),
        LevelState::Failed(Failure::Forced) => say::failed_forced(words::tile(level.top)),
        LevelState::Failed(Failure::NoMoves) => say::no_moves_left().into(),
        LevelState::Failed(Failure::OutOfSwipes) => match level.worse.zip(level.better) {
            Some((worse, better)) => say::failed_slowly(say::swipe(worse), say::swipe(better)),
            None => say::out_of_swipes().into(),
        },
    };
    said.into_any()
}
