//! The analysis board: each swipe's chance and reason, and stepping on from there.

use std::sync::Arc;

use dobbar_protocol::{
    Action, Analyse, Analysis, Choice, Consent, Exit, Frame, RequestError, Swipe,
};
use leptos::{prelude::*, task::spawn_local};

use super::editor::{Editor, picture};
use crate::{
    actions::play,
    board::{Chip, TapBoard},
    consent::{self, Purpose},
    ipc,
    language::say,
    layers,
    navigation::{ExitLink, Taking},
    reasons,
    sharing::share_board,
    state::refresh,
    widgets::{Arrow, Bar, Button, CoachDownload, Page, Segments, SwipeBoard, error_message},
    words,
};

pub fn open(cells: Vec<u64>) {
    layers::open_page(move || view! { <AnalysisPage cells=Some(cells.clone()) /> });
}

fn as_text(cells: &[u64]) -> String {
    Vec::from_iter(cells.iter().map(u64::to_string)).join(",")
}

#[derive(Clone, Copy)]
struct Study {
    /// The board that is being set up, or that was last put to the coach.
    cells: RwSignal<Vec<u64>>,
    /// The positions so far. Empty while setting up.
    line: RwSignal<Vec<Analysis>>,
    /// Those that were stepped back from, the nearest last.
    ahead: RwSignal<Vec<Analysis>>,
    /// A swipe that is waiting for its new tile.
    swiped: RwSignal<Option<Frame>>,
    is_waiting: RwSignal<bool>,
    error: RwSignal<Option<RequestError>>,
}

impl Study {
    fn analyse(self, consent: Consent) {
        let Some(board) = self.cells.try_with_untracked(|cells| as_text(cells)) else { return };
        self.is_waiting.set(true);
        spawn_local(async move {
            let answer = ipc::ask(Analyse { board, consent }).await;
            // Help may have closed a ranked game.
            refresh();
            if self.is_waiting.try_set(false).is_some() {
                return;
            }
            match answer {
                Ok(analysis) => {
                    self.line.write().push(analysis);
                    self.ahead.set(Vec::new());
                    self.swiped.set(None);
                    self.error.set(None);
                }
                Err(error)
                    if consent::ask(
                        &error,
                        Purpose::Play,
                        consent,
                        Arc::new(move |it| self.analyse(it)),
                    ) => {}
                Err(error) => self.error.set(Some(error)),
            }
        });
    }

    fn shown(self) -> Option<Analysis> {
        self.line.read().last().cloned()
    }

    fn shown_text(self) -> String {
        as_text(&untrack(|| self.shown().map_or(self.cells.get(), |shown| shown.board.numbers())))
    }

    /// While a tile is awaited, any swipe brings a random one, so that the keys alone go on.
    fn swipe(self, swipe: Swipe) {
        match self.swiped.get_untracked() {
            None => self
                .swiped
                .set(untrack(|| self.shown()).and_then(|it| Some(it.choice(swipe)?.after.clone()))),
            Some(_) => self.place_at_random(),
        }
    }

    fn place(self, cell: usize, number: u64) {
        if let Some(frame) =
            self.swiped.get_untracked().filter(|_| !self.is_waiting.get_untracked())
        {
            let mut cells = frame.board.numbers();
            cells[cell] = number;
            self.cells.set(cells);
            self.analyse(Consent::default());
        }
    }

    fn place_at_random(self) {
        let cells = self.swiped.get_untracked().map(|frame| frame.board.cells).unwrap_or_default();
        let empty = Vec::from_iter((0..cells.len()).filter(|&cell| cells[cell].is_none()));
        if let Some(&cell) = empty.get((js_sys::Math::random() * empty.len() as f64) as usize) {
            self.place(cell, if js_sys::Math::random() < 0.9 { 2 } else { 4 });
        }
    }

    fn step_back(self) {
        if self.swiped.write().take().is_none() && self.line.read_untracked().len() > 1 {
            let left = self.line.write().pop();
            self.ahead.write().extend(left);
        }
    }

    fn step_forward(self) {
        self.swiped.set(None);
        let next = self.ahead.write().pop();
        self.line.write().extend(next);
    }

    fn edit(self) {
        self.cells.set(untrack(|| self.shown()).map_or(vec![0; 16], |shown| shown.board.numbers()));
        self.swiped.set(None);
        self.line.set(Vec::new());
    }
}

#[component]
pub fn AnalysisPage(cells: Option<Vec<u64>>) -> impl IntoView {
    let is_given = cells.is_some();
    let study = Study {
        cells: RwSignal::new(cells.unwrap_or(vec![0; 16])),
        line: RwSignal::default(),
        ahead: RwSignal::default(),
        swiped: RwSignal::default(),
        is_waiting: RwSignal::default(),
        error: RwSignal::default(),
    };
    if is_given {
        study.analyse(Consent::default());
    }
    let share = Some(Callback::new(move |()| share_board(study.shown_text())));
    let editor = move || view! { <Editor cells=study.cells error=study.error analyse=move || study.analyse(Consent::default()) /> };
    view! {
        <Page title=say::analysis_board() share wide=true>
            <CoachDownload />
            <Show when=move || !study.line.read().is_empty() fallback=editor>
                <Studying study />
            </Show>
        </Page>
    }
}

#[component]
fn Studying(study: Study) -> impl IntoView {
    let frame = Memo::new(move |_| {
        let board = study.shown().map_or(picture(&[0; 16]), |shown| shown.board);
        study.swiped.get().unwrap_or(Frame { board, ..Frame::default() })
    });
    let (is_placing, number) =
        (Memo::new(move |_| study.swiped.read().is_some()), RwSignal::new(2));
    let is_at_start = Signal::derive(move || !is_placing.get() && study.line.read().len() < 2);
    let is_at_end = Signal::derive(move || study.ahead.read().is_empty());
    let is_over =
        Signal::derive(move || study.shown().is_none_or(|shown| shown.choices.is_empty()));
    let placing = move || {
        let options = [2, 4].map(|number: u64| (number, words::number(number))).to_vec();
        view! {
            <Segments label=say::tap_for_the_tile() options chosen=number choose=move |to| number.set(to) />
            <Button look="pill main" icon="dices" label=say::random_tile() press=move || study.place_at_random() />
        }
    };
    // The editor may have been scrolled down to its text field.
    let whole = NodeRef::<leptos::html::Div>::new();
    whole.on_load(|whole| request_animation_frame(move || whole.scroll_into_view()));
    view! {
        <div class="analysing" node_ref=whole>
            <SwipeBoard frame swipe=move |swipe| study.swipe(swipe)>
                <Show when=move || is_placing.get()>
                    <TapBoard
                        board=Signal::derive(move || frame.get().board)
                        can_press=|tile| tile.is_none()
                        press=move |cell| study.place(cell, number.get_untracked())
                    />
                </Show>
            </SwipeBoard>
            <div class="beside-board">
                <div class="options" aria-live="polite">
                    <Show when=move || !is_placing.get() fallback=placing>{move || study.shown().map(|shown| choices(shown, study))}</Show>
                </div>
                {move || study.error.read().as_ref().map(error_message)}
                <div class="buttons quiet">
                    <Button look="link" icon="undo-2" label=say::step_back() repeats=true disabled=is_at_start press=move || study.step_back() />
                    <Button look="bare" icon="skip-forward" label=say::step_forward() repeats=true disabled=is_at_end press=move || study.step_forward() />
                    <Button look="link" icon="pencil" label=say::edit() press=move || study.edit() />
                    <ExitLink exit=Exit::App taking=Taking::LastLink />
                </div>
                <Button label=say::play_on() disabled=is_over press=move || play(Action::PlayFrom(study.shown_text())) />
            </div>
        </div>
    }
}

fn choices(analysis: Analysis, study: Study) -> impl IntoView {
    if analysis.choices.is_empty() {
        return view! { <p class="caption">{say::no_moves_left()}</p> }.into_any();
    }
    let choice = |&Choice { swipe, chance, grade, reason, sure_in, .. }: &Choice| {
        let note = match (sure_in, reason) {
            (Some(swipes @ 2..), _) => {
                say::sure_in(words::tile(analysis.goal), words::number(swipes))
            }
            (_, Some(_)) => reasons::explain(&analysis, swipe),
            _ => say::grade(grade).into(),
        };
        view! {
            <button type="button" class="option" on:click=move |_| study.swipe(swipe)>
                <Arrow swipe />
                <strong>{say::swipe(swipe)}</strong>
                <Bar share=f64::from(chance) />
                <b>{words::chance(chance)}</b>
                <small>{note}</small>
            </button>
        }
    };
    view! {
        <p class="aim">{say::chance_of_making()} " " <Chip tile=analysis.goal /> " " <small>{say::at_your_level()}</small></p>
        <div class="rows">{analysis.choices.iter().map(choice).collect_view()}</div>
    }
    .into_any()
}
