//! A line of play that the player tries out, from a place in a game or from a board of their own.

use std::sync::Arc;

use dobbar_protocol::{Analyse, Analysis, Consent, Frame, RequestError, Swipe};
use leptos::{prelude::*, task::spawn_local};

use super::editor::picture;
use crate::{
    consent::{self, Purpose},
    ipc,
    state::refresh,
    words,
};

#[derive(Clone, Copy, Default)]
pub struct Branch {
    pub is_editing: RwSignal<bool>,
    /// The board that is being set up, or that was last put to the coach.
    pub cells: RwSignal<Vec<u64>>,
    /// The positions so far.
    line: RwSignal<Vec<Analysis>>,
    /// Those that were stepped back from, the nearest last.
    ahead: RwSignal<Vec<Analysis>>,
    /// A swipe that is waiting for its new tile.
    swiped: RwSignal<Option<Frame>>,
    /// That tile is to be a 4.
    pub is_four: RwSignal<bool>,
    pub is_waiting: RwSignal<bool>,
    pub error: RwSignal<Option<RequestError>>,
}

impl Branch {
    pub fn analysing(cells: Vec<u64>) -> Self {
        let branch = Self { cells: RwSignal::new(cells), ..Self::default() };
        branch.analyse(Consent::default());
        branch
    }

    pub fn is_open(self) -> bool {
        self.is_placing() || !self.line.read().is_empty()
    }

    pub fn is_placing(self) -> bool {
        self.swiped.read().is_some()
    }

    pub fn steps_behind(self) -> usize {
        self.line.read().len() + usize::from(self.is_placing())
    }

    pub fn has_steps_ahead(self) -> bool {
        !self.ahead.read().is_empty()
    }

    pub fn analysis(self) -> Option<Analysis> {
        self.line.read().last().filter(|_| !self.is_placing()).cloned()
    }

    pub fn frame(self) -> Frame {
        let board = || self.analysis().map_or_else(|| picture(&self.cells.read()), |it| it.board);
        self.swiped.get().unwrap_or_else(|| Frame { board: board(), ..Frame::default() })
    }

    /// Puts `cells` to the coach.
    pub fn analyse(self, consent: Consent) {
        let Some(cells) = self.cells.try_get_untracked() else { return };
        self.is_waiting.set(true);
        self.error.set(None);
        spawn_local(async move {
            let answer =
                ipc::ask(Analyse { board: words::typed_board(&picture(&cells)), consent }).await;
            // Help may have closed a ranked game.
            refresh();
            // The player may have left the page or the branch meanwhile.
            if self.is_waiting.try_update(std::mem::take) != Some(true) {
                return;
            }
            match answer {
                Ok(analysis) => {
                    self.line.write().push(analysis);
                    self.ahead.set(Vec::new());
                    self.swiped.set(None);
                    self.is_editing.set(false);
                }
                Err(error) => {
                    consent::ask(
                        &error,
                        Purpose::Play,
                        consent,
                        Arc::new(move |it| self.analyse(it)),
                    );
                    self.error.set(Some(error));
                }
            }
        });
    }

    pub fn swipe(self, from: &Analysis, swipe: Swipe) {
        self.swiped.set(from.choice(swipe).map(|choice| choice.after.clone()));
    }

    pub fn place(self, cell: usize) {
        self.put(cell, self.is_four.get_untracked());
    }

    pub fn place_at_random(self) {
        let cells = self.swiped.get_untracked().map(|frame| frame.board.cells).unwrap_or_default();
        let empty = Vec::from_iter((0..cells.len()).filter(|&cell| cells[cell].is_none()));
        if let Some(&cell) = empty.get((js_sys::Math::random() * empty.len() as f64) as usize) {
            self.put(cell, js_sys::Math::random() < 0.1);
        }
    }

    fn put(self, cell: usize, is_four: bool) {
        if let Some(frame) =
            self.swiped.get_untracked().filter(|_| !self.is_waiting.get_untracked())
        {
            let mut cells = frame.board.numbers();
            cells[cell] = if is_four { 4 } else { 2 };
            self.cells.set(cells);
            self.analyse(Consent::default());
        }
    }

    pub fn step_back(self) {
        self.stop_waiting();
        if self.swiped.write().take().is_none() {
            let left = self.line.write().pop();
            self.ahead.write().extend(left);
        }
        if !untrack(|| self.is_open()) {
            self.close();
        }
    }

    pub fn step_forward(self) {
        self.stop_waiting();
        self.swiped.set(None);
        let next = self.ahead.write().pop();
        self.line.write().extend(next);
    }

    pub fn edit(self, cells: Vec<u64>) {
        self.close();
        self.cells.set(cells);
        self.is_editing.set(true);
    }

    pub fn close(self) {
        self.stop_waiting();
        self.swiped.set(None);
        self.line.set(Vec::new());
        self.ahead.set(Vec::new());
    }

    fn stop_waiting(self) {
        self.is_waiting.set(false);
        self.error.set(None);
    }
}
