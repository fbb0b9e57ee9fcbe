//! What the player's actions do to their games.

mod merge;
mod save;
mod seats;
mod view;
mod watch;

use std::collections::BTreeMap;

use chrono::{DateTime, NaiveDate, Utc};
use dobbar_engine::{Board, Deal, Game, Move, Rules, Swipe, day};
use dobbar_protocol::{Act, Action, Cause, FreeAct, FreeView, Problem, Reply, Settings};
pub use save::{SAVE_VERSION, Save};
use seats::Seat;

use crate::{GameId, Kept, Label, days::Days, draw, free::Free, play::Play};

/// All that an event needs from outside: the time, and fresh luck from the operating system.
#[derive(Debug, Clone, Copy)]
pub struct Moment {
    pub now: DateTime<Utc>,
    pub id: GameId,
    pub seed: u64,
}

impl Moment {
    pub fn today(&self) -> NaiveDate {
        day::at(self.now)
    }

    fn label(&self, ranked: bool) -> Label {
        Label::new(self.id, self.now, ranked)
    }
}

#[derive(Debug)]
pub struct Player {
    /// The game on the board, and where it sits.
    play: Play,
    seat: Seat,
    waiting: BTreeMap<Seat, Play>,
    /// The best closed game for each set of rules.
    bests: BTreeMap<Rules, Kept>,
    /// Days whose ranked try is spent, and those of them on which it had a move.
    tried: Days,
    pub(crate) played: Days,
    /// Closed games that the history file does not hold yet.
    unfiled: Vec<Kept>,
    pub(crate) settings: Settings,
    pub(crate) free: Free,
    watched: Option<Play>,
    /// The date at the last look, to notice when it changes.
    last_seen: NaiveDate,
}

impl Player {
    pub fn new(moment: Moment) -> Self {
        let today = moment.today();
        Self {
            play: Play::new(moment.label(true), Game::new(Rules::CLASSIC, Deal::Daily(today))),
            seat: Seat::Day(today),
            waiting: BTreeMap::new(),
            bests: BTreeMap::new(),
            tried: Days::default(),
            played: Days::default(),
            unfiled: Vec::new(),
            settings: Settings::default(),
            free: Free::default(),
            watched: None,
            last_seen: today,
        }
    }

    pub fn act(&mut self, act: Act, moment: Moment) -> Result<Reply, Problem> {
        // Looked at first: a swipe meant for a game that midnight has just replaced does nothing.
        self.notice_the_date(moment);
        let mut made = None;
        match act.action {
            Action::Look => {}
            Action::ChooseToday => self.choose_today(moment),
            Action::ChooseNew(rules) => self.choose_new(draw::read_rules(&rules)?, moment),
            Action::ChooseVisit => _ = self.resume(Seat::Visit),
            Action::OpenDay(date) => self.open_day(draw::read_date(date)?, moment)?,
            Action::OpenSummit(rules) => self.open_summit(draw::read_rules(&rules)?, moment)?,
            Action::Prefer(settings) => self.settings = settings,
            _ if act.stamp != self.stamp() => {}
            Action::Swipe(swipe) => made = self.swipe(draw::read_swipe(swipe), moment),
            Action::Undo => self.undo(moment),
            Action::Redo => made = self.play.seek(self.play.game.moves().len() + 1),
            Action::TakeHelp => self.turn_to_practice(moment),
            Action::PlayAgain => self.play_again(moment),
            Action::PlayOn(moves) => self.play_on(moves, moment)?,
        }
        let celebrate = made.is_some() && self.play.game.is_won() && !self.play.celebrated;
        self.play.celebrated |= celebrate;
        Ok(Reply { view: self.view(made, moment), celebrate, troubles: Vec::new() })
    }

    pub fn act_freely(&mut self, act: FreeAct) -> Result<FreeView, Problem> {
        self.free.act(act)
    }

    /// The board, for the coach. It never sees the deal, or a ranked game in progress.
    pub fn practice_board(&self) -> Option<Board> {
        (!self.play.label.ranked).then(|| self.play.game.board().clone())
    }

    fn swipe(&mut self, swipe: Swipe, moment: Moment) -> Option<Move> {
        let (first, repeated) = (self.play.is_untouched(), self.play.undone.last() == Some(&swipe));
        let made = self.play.swipe(swipe)?;
        if first {
            self.play.label.started = moment.label(false).started;
            if let Seat::Day(date) = self.seat {
                self.count_day(&self.play.kept());
                self.close_days_before(date);
            }
        }
        // An ending that was undone and is reached again has been filed already.
        if !repeated && self.play.game.is_over() {
            self.file(self.play.kept());
        }
        Some(made)
    }

    fn undo(&mut self, moment: Moment) {
        if let Some(moves) = self.play.game.moves().len().checked_sub(1) {
            self.turn_to_practice(moment);
            self.play.seek(moves);
        }
    }

    fn turn_to_practice(&mut self, moment: Moment) {
        if self.play.label.ranked {
            let copy = Play { label: moment.label(false), ..self.play.clone() };
            let ranked = std::mem::replace(&mut self.play, copy);
            self.close_as_helped(ranked);
        }
    }

    /// Help spends a day's try even before its first move.
    fn close_as_helped(&mut self, play: Play) {
        match play.game.deal() {
            Deal::Daily(_) if play.is_untouched() => self.file(play.kept()),
            _ => self.close(play),
        }
    }

    /// A game that ended was filed on its last move, and an untouched one has nothing to keep.
    fn close(&mut self, mut play: Play) {
        if play.game.moves().is_empty() {
            play.seek(usize::MAX);
        }
        if play.is_under_way() {
            self.file(play.kept());
        }
    }

    fn file(&mut self, kept: Kept) {
        self.count(&kept);
        self.unfiled.push(kept);
    }

    /// Lets a closed game make a best score and spend its day.
    fn count(&mut self, kept: &Kept) {
        self.count_day(kept);
        let best = self.bests.get(&kept.rules()).map_or(0, |best| best.score);
        if kept.label.ranked && kept.score > best {
            self.bests.insert(kept.rules(), kept.clone());
        }
    }

    fn count_day(&mut self, kept: &Kept) {
        if let Some(date) = kept.ranked_day() {
            self.tried.insert(date);
            if !kept.letters().is_empty() {
                self.played.insert(date);
            }
        }
    }

    /// Closed games that are waiting to be added to the history file, oldest first.
    pub fn unfiled(&self) -> &[Kept] {
        &self.unfiled
    }

    /// The first `count` unfiled games are safely in the history file.
    pub fn mark_filed(&mut self, count: usize) {
        self.unfiled.drain(..count.min(self.unfiled.len()));
    }

    fn open_summit(&mut self, rules: Rules, moment: Moment) -> Result<(), Problem> {
        let board = Board::summit(rules).ok_or(Cause::NotPossible)?;
        let label = Label { summit: true, ..moment.label(false) };
        self.sit(Seat::Visit, Play::new(label, Game::from_board(board, Deal::Seed(moment.seed))));
        Ok(())
    }
}
