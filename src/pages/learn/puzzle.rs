//! One puzzle after another.

use dobbar_protocol::{Exercise, Exit, Puzzle, PuzzleAct, PuzzleState, RequestError};
use leptos::prelude::*;

use crate::{
    board::{Chip, place_name},
    ipc,
    language::say,
    layers,
    navigation::{ExitLink, Taking},
    pages::review::retry::Position,
    sharing::share_puzzle,
    state::peek,
    widgets::{Button, CoachDownload, Page, SwipeBoard, error_message},
    words,
};

#[derive(Clone, Copy)]
struct Session {
    exercise: RwSignal<Option<Result<Exercise, RequestError>>>,
    /// What gives the next one.
    onward: StoredValue<PuzzleAct>,
}

impl Session {
    /// In a queue, so that quick swipes keep their order.
    fn act(self, act: PuzzleAct) {
        ipc::enqueue_for_puzzle(
            async move { _ = self.exercise.try_set(Some(ipc::ask(act).await)) },
        );
    }
}

pub fn open(first: PuzzleAct) {
    layers::open_page(move || view! { <PuzzlePage first=first.clone() /> });
}

#[component]
fn PuzzlePage(first: PuzzleAct) -> impl IntoView {
    let (title, onward) = match first {
        PuzzleAct::OpenDaily(Some(date)) if date != peek(|view| view.today) => {
            (words::short_dates(date), PuzzleAct::OpenMore)
        }
        PuzzleAct::OpenDaily(_) => (say::todays_puzzle().into(), PuzzleAct::OpenMore),
        PuzzleAct::OpenOwn => (say::own_puzzles().into(), PuzzleAct::OpenOwn),
        _ => (say::more_puzzles().into(), PuzzleAct::OpenMore),
    };
    let is_daily = matches!(first, PuzzleAct::OpenDaily(_));
    let session = Session { exercise: RwSignal::new(None), onward: StoredValue::new(onward) };
    session.act(first);
    // It keeps the last puzzle while another kind of exercise is showing.
    let puzzle = Memo::new(move |last: Option<&Option<Puzzle>>| match session.exercise.get() {
        Some(Ok(Exercise::Puzzle(puzzle))) => Some(puzzle),
        _ => last.cloned().flatten(),
    });
    // None for a puzzle, whose board must stay on the page while it changes.
    let other = Memo::new(move |_| match session.exercise.get() {
        Some(Ok(Exercise::Puzzle(_))) => None,
        other => Some(other),
    });
    let share =
        is_daily.then(|| Callback::new(move |()| puzzle.get_untracked().iter().for_each(share)));
    view! {
        <Page title share wide=true>
            {move || match other.get() {
                None => puzzle.get_untracked().map(|first| {
                    view! { <Solving puzzle=Signal::derive(move || puzzle.get().unwrap_or_else(|| first.clone())) session /> }
                })
                .into_any(),
                Some(Some(Ok(Exercise::Mistake { analysis, played }))) => {
                    view! { <Position analysis played next=move |is_right| session.act(PuzzleAct::Answered(is_right)) /> }.into_any()
                }
                Some(Some(Ok(_))) => view! {
                    <div class="finished">
                        <h2>{say::none_due()}</h2>
                        <p>{say::own_puzzles_how()}</p>
                        <Button look="pill main" label=say::back() press=layers::close />
                    </div>
                }
                .into_any(),
                Some(Some(Err(error))) => error_message(&error).into_any(),
                Some(None) => view! { <CoachDownload /> }.into_any(),
            }}
        </Page>
    }
}

fn share(puzzle: &Puzzle) {
    let task = say::puzzle_words(words::tile(puzzle.goal), words::number(puzzle.swipes));
    puzzle.date.into_iter().for_each(|date| share_puzzle(date, task.clone()));
}

#[component]
fn Solving(puzzle: Signal<Puzzle>, session: Session) -> impl IntoView {
    let (frame, state) =
        (Memo::new(move |_| puzzle.read().frame.clone()), Memo::new(move |_| puzzle.read().state));
    let task = Memo::new(move |_| (puzzle.read().goal, puzzle.read().swipes));
    let task = move || {
        let (tile, swipes) = task.get();
        // Each language has its own place for the tile.
        let task = say::make_in_swipes("|", words::number(swipes));
        let (before, after) = task.split_once('|').unwrap_or_default();
        view! { {before.to_owned()} <Chip tile /> {after.to_owned()} }
    };
    let spoiler = Memo::new(move |_| {
        frame.read().motion.as_ref()?.appeared.filter(|_| state.get() == PuzzleState::Spoiled)
    });
    let pips = move || {
        let Puzzle { swipes, made, .. } = *puzzle.read();
        (0..swipes).map(|swipe| view! { <i class:current=swipe < made /> }).collect_view()
    };
    let is_solved = Memo::new(move |_| matches!(state.get(), PuzzleState::Solved { .. }));
    let is_failed = move || matches!(state.get(), PuzzleState::Spoiled | PuzzleState::OutOfSwipes);
    let is_daily = move || puzzle.read_untracked().date.is_some();
    let go_on = move |_| match state.get_untracked() {
        PuzzleState::Solved { .. } if is_daily() => {
            layers::close();
            open(PuzzleAct::OpenMore);
        }
        PuzzleState::Solved { .. } => session.act(session.onward.get_value()),
        PuzzleState::Open => session.act(PuzzleAct::ShowMe),
        _ => {
            session.act(PuzzleAct::StartAgain);
            session.act(PuzzleAct::ShowMe);
        }
    };
    let go_on_label = move || match is_solved.get() {
        true if is_daily() => say::more_puzzles(),
        true => say::next_puzzle(),
        false => say::show_me(),
    };
    view! {
        <div class="exercise">
            <div class="asked">
                <h2 class="task">{task}</h2>
                <p aria-live="polite" class:right=is_solved class:wrong=is_failed>{move || progress(&puzzle.read())}</p>
                <span class="dots" aria-hidden="true">{pips}</span>
            </div>
            <SwipeBoard frame marked=spoiler swipe=move |swipe| session.act(PuzzleAct::Swipe(swipe)) />
            <div class="buttons">
                <button type="button" class="pill" class:main=is_failed on:click=move |_| session.act(PuzzleAct::StartAgain)>{say::start_again()}</button>
                // One button throughout, so that the keyboard's focus stays on it.
                <button type="button" class="pill" class:main=is_solved on:click=go_on>{go_on_label}</button>
                <ExitLink exit=Exit::App taking=Taking::LastLink />
            </div>
        </div>
    }
}

fn progress(puzzle: &Puzzle) -> impl IntoView + use<> {
    let board = &puzzle.frame.board;
    let cell = puzzle.frame.motion.as_ref().and_then(|motion| motion.appeared);
    let tile = cell.and_then(|cell| *board.cells.get(cell)?).map(words::tile);
    let said: String = match puzzle.state {
        PuzzleState::Open if puzzle.made == 0 => say::wherever_they_fall().into(),
        PuzzleState::Open => say::still_sure(words::number(puzzle.swipes - puzzle.made)),
        PuzzleState::Solved { unaided: true } => say::solved_unaided().into(),
        PuzzleState::Solved { .. } => say::solved().into(),
        PuzzleState::Spoiled => say::spoiled(tile.clone().unwrap_or_default()),
        PuzzleState::OutOfSwipes => say::out_of_swipes().into(),
    };
    let place =
        tile.zip(cell).map(|(tile, cell)| say::appeared(tile, place_name(&board.sides, cell)));
    view! { <span class="unseen">{place} " "</span> {said} }
}
