//! The one screen for a game or a board: step through it, read the coach's verdicts, and branch off.

mod branch;
mod chart;
mod comment;
mod controls;
mod editor;
mod findings;
pub mod habits;
mod options;
pub mod retry;
mod watched;

use dobbar_protocol::{
    Action, Analysis, Exit, Frame, GameAction, GameHandle, Grade, Origin, Replay, SaveVerse, Saved,
    Swipe,
};
use leptos::prelude::*;

use self::{branch::Branch, watched::Watched};
use crate::{
    actions::play,
    board::{LiveBoard, Pointed, TapBoard},
    effects::effect_with_last,
    language::say,
    layers,
    listeners::follow_shape,
    navigation::{ExitLink, Taking},
    sharing::{share_board, share_replay, share_verse, share_watched},
    state::{request, toast},
    widgets::{Answer, Button, Dialog, Page, SwipeBoard},
    words,
};

/// What the screen is showing: a place in a game, or the end of a branch.
#[derive(Clone, Copy)]
struct Screen {
    game: Option<Watched>,
    branch: Branch,
    frame: Memo<Frame>,
    /// The verdict on that frame's board, once it has come.
    analysis: Memo<Option<Analysis>>,
}

impl Screen {
    fn new(game: Option<Watched>, branch: Branch) -> Self {
        let in_game = move || game.filter(|_| !branch.is_open());
        let frame =
            Memo::new(move |_| in_game().map_or_else(|| branch.frame(), |it| it.frame.get()));
        let analysis = Memo::new(move |_| match in_game() {
            Some(game) => game.faced.get().map(|faced| faced.analysis),
            None => branch.analysis(),
        });
        Self { game, branch, frame, analysis }
    }

    /// The game, unless the player has branched from it.
    fn in_game(self) -> Option<Watched> {
        self.game.filter(|_| !self.branch.is_open())
    }

    /// The swipe that was made from this board.
    fn played(self) -> Option<Swipe> {
        self.in_game()?.faced.read().as_ref()?.played
    }

    /// That swipe, if the coach finds fault with it.
    fn faulted(self) -> Option<Swipe> {
        let choice = |it: &Analysis| Some(it.choice(self.played()?)?.clone());
        self.analysis
            .read()
            .as_ref()
            .and_then(choice)
            .filter(|it| it.grade > Grade::Good)
            .map(|it| it.swipe)
    }

    fn swipe(self, swipe: Swipe) {
        untrack(|| match (self.in_game(), self.analysis.get()) {
            (Some(game), _) if self.played() == Some(swipe) => game.step(1),
            (_, Some(analysis)) => self.branch.swipe(&analysis, swipe),
            // Any swipe brings a random tile, so that the keys alone go on.
            (_, None) => self.branch.place_at_random(),
        });
    }

    fn board_text(self) -> String {
        untrack(|| words::typed_board(&self.frame.read().board))
    }

    fn play_on(self) {
        match untrack(|| self.in_game()) {
            Some(it) => {
                play(GameAction::PlayOn { game: it.handle(), moves: it.at.get_untracked() })
            }
            None => play(Action::PlayFrom(self.board_text())),
        }
    }

    fn share(self) {
        match untrack(|| self.in_game()) {
            Some(game) => share_watched(game.replay.get_value()),
            None => share_board(self.board_text()),
        }
    }
}

/// A game opens at its end, or else, `to_learn` from it, where it was lost.
pub fn open_game(replay: Replay, to_learn: bool) {
    layers::open_page(move || {
        let (game, summary) = (Watched::new(replay.clone(), to_learn), &replay.game);
        let title = match summary.date {
            _ if to_learn => say::review().into(),
            Some(date) => words::short_dates(date),
            None if summary.origin == Origin::Imported => say::imported().into(),
            None => words::game(summary),
        };
        page(title, Screen::new(Some(game), Branch::default()))
    });
}

pub fn open_board(cells: Vec<u64>) {
    layers::open_page(move || page_for(Branch::analysing(cells.clone())));
}

pub fn editor_page(cells: Vec<u64>) -> AnyView {
    let branch = Branch::default();
    branch.edit(cells);
    page_for(branch)
}

fn page_for(board: Branch) -> AnyView {
    page(say::analysis_board().into(), Screen::new(None, board))
}

/// The editor, or the list of swipes, may have left the page scrolled past the board.
fn showing_the_board(branch: Branch) -> NodeRef<leptos::html::Div> {
    let review = NodeRef::<leptos::html::Div>::new();
    effect_with_last(move |was_drawn| {
        let (is_placing, review) = (branch.is_placing(), review.get());
        let page = review.and_then(|review| review.closest(".scroll").ok()?);
        if let Some(page) = page.as_ref().filter(|_| is_placing || was_drawn != Some(true)) {
            page.set_scroll_top(0);
        }
        page.is_some()
    });
    review
}

fn page(title: String, screen: Screen) -> AnyView {
    let Screen { game, branch, .. } = screen;
    let share = Some(Callback::new(move |()| screen.share()));
    let editor = move || view! { <editor::Editor branch /> };
    let reviewable = game.filter(|game| game.summary().can_review);
    view! {
        <Page title share wide=true>
            <Show when=move || !branch.is_editing.get() fallback=editor>
                <div class="review" node_ref=showing_the_board(branch)>
                    <div class="in-view">
                        {reviewable.map(habits::lead)}
                        {board(screen)}
                        <div class="told">
                            {comment::comment(screen)}
                            {game.map(|game| chart::timeline(game, branch))}
                            {controls::controls(screen)}
                        </div>
                    </div>
                    <div class="further">
                        {reviewable.map(findings::retry_button)}
                        {options::options(screen)}
                        {move || habits::all(say::four_habits(), reviewable?.habits.get())}
                        {reviewable.map(|game| findings::findings(game, branch))}
                        {links(screen)}
                    </div>
                </div>
            </Show>
        </Page>
    }
    .into_any()
}

fn board(screen: Screen) -> AnyView {
    let Screen { game, branch, frame, analysis } = screen;
    if game.is_some_and(|game| !game.is_classic()) {
        let (stage, upright) = (NodeRef::new(), RwSignal::new(false));
        follow_shape(stage, upright);
        return view! { <div class="stage plain" node_ref=stage><LiveBoard frame upright /></div> }
            .into_any();
    }
    let pointed = Signal::derive(move || Pointed {
        better: match (screen.played(), screen.faulted()) {
            (Some(played), None) => Some(played),
            _ => analysis.read().as_ref().and_then(Analysis::hint).map(|hint| hint.swipe),
        },
        worse: screen.faulted(),
    });
    // In a game, the arrow keys step through it.
    let leaves_arrow_keys = Signal::derive(move || screen.in_game().is_some());
    view! {
        <SwipeBoard frame pointed leaves_arrow_keys swipe=move |swipe| screen.swipe(swipe)>
            <Show when=move || branch.is_placing()>
                <TapBoard board=Signal::derive(move || frame.get().board) can_press=|tile| tile.is_none() press=move |cell| branch.place(cell) />
            </Show>
        </SwipeBoard>
    }
    .into_any()
}

fn links(screen: Screen) -> impl IntoView {
    let Screen { game, branch, frame, .. } = screen;
    let press = move || match (game, frame.read_untracked().board.numbers()) {
        // On a page of its own, so that Back returns to the game.
        (Some(_), cells) => layers::open_page(move || editor_page(cells.clone())),
        (None, cells) => branch.edit(cells),
    };
    let edit = game
        .is_none_or(Watched::is_classic)
        .then(|| view! { <Button look="link" icon="pencil" label=say::edit() press /> });
    let send = game.filter(|game| game.summary().origin == Origin::Dealt).map(|game| {
        view! { <Button look="link" label=say::send_the_replay() press=move || game.replay.with_value(share_replay) /> }
    });
    let verse = game.filter(|game| game.replay.read_value().fits_verse).map(|game| {
        view! { <Button look="link" label=say::for_verse() press=move || layers::open_dialog(move || for_verse(game.handle())) /> }
    });
    view! { <div class="buttons quiet">{edit} {send} {verse} <ExitLink exit=Exit::App taking=Taking::LastLink /></div> }
}

fn for_verse(game: GameHandle) -> impl IntoView {
    let save = move || {
        request(SaveVerse(game), |saved| match saved {
            Saved::Written | Saved::Offered => toast(say::replay_saved()),
            Saved::Cancelled => {}
        });
    };
    view! {
        <Dialog title=say::for_verse()>
            <p>{say::for_verse_why()}</p>
            <div class="buttons">
                <Answer label=say::copy_the_text() then=move || share_verse(game) />
                <Answer label=say::save_a_file() then=save />
            </div>
        </Dialog>
    }
}
