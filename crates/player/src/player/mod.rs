//! What the player's actions do to their games.

mod boards;
mod days;
mod merge;
mod preferences;
mod progress;
mod rivals;
mod save;
mod slots;
mod tips;
mod totals;
mod view;
mod watch;

use std::collections::{BTreeMap, BTreeSet};

use chrono::{DateTime, NaiveDate, Utc};
use dobbar_engine::{Board, Game, Move, Rules, Swipe};
use dobbar_protocol::{
    Act, Action, Cause, Consent, FreeAct, FreeView, Notice, Reply, RequestError, Settings, Tip,
};
pub use merge::Arrival;
pub(crate) use preferences::{by_name, fold_old_silence};
pub use save::{SAVE_VERSION, Save, SaveError};
pub use watch::Watched;

use crate::{
    GameMeta, History, Moment, Owner, SavedGame, Slot, days::Days, free::Free, open_game::OpenGame,
    to_view, training::Training,
};

#[derive(Debug)]
pub struct Player {
    /// The game on the board, and its slot.
    current: OpenGame,
    slot: Slot,
    waiting: BTreeMap<Slot, OpenGame>,

    /// Until `load_history`, only the games that have closed since the save was read.
    pub(crate) history: History,
    /// Closed games that the stored history does not hold yet.
    pending_archive: Vec<SavedGame>,

    // These five follow from the games. They are saved so that launch need not read the history.
    /// The best closed game for each set of rules.
    bests: BTreeMap<Rules, SavedGame>,
    /// The largest tile of any closed ranked game, for each set of rules.
    top_tiles: BTreeMap<Rules, u64>,
    /// Days whose ranked try has begun or is spent.
    tried: Days,
    /// Days that count for the streak.
    pub(crate) played: Days,
    /// The closed ranked game that the screen shows beside a slot's game.
    results: BTreeMap<Slot, SavedGame>,

    /// Daily games up to this date cannot be played, as a file that cannot be read may hold them.
    held_until: Option<NaiveDate>,
    /// Friends' games, to be beaten and then watched.
    rivals: Vec<SavedGame>,
    /// How far the first game's teaching has got. None once it is over.
    tip: Option<Tip>,
    pub owner: Option<Owner>,
    pub(crate) settings: Settings,
    /// The settings that the player has ever changed here, even if back again.
    changed_settings: BTreeSet<String>,
    pub(crate) free: Free,
    pub training: Training,

    /// The launch counts as one, once the date has been checked.
    last_action: Option<DateTime<Utc>>,
    notice: Option<Notice>,
}

impl Player {
    pub fn new(moment: &mut Moment) -> Self {
        let today = moment.today();
        let game = Game::new(Rules::CLASSIC, dobbar_engine::Deal::Daily(today));
        Self::with_game(Slot::Day(today), OpenGame::new(moment.new_meta(true), game))
    }

    fn with_game(slot: Slot, current: OpenGame) -> Self {
        Self {
            current,
            slot,
            waiting: BTreeMap::new(),
            history: History::default(),
            pending_archive: Vec::new(),
            bests: BTreeMap::new(),
            top_tiles: BTreeMap::new(),
            tried: Days::default(),
            played: Days::default(),
            results: BTreeMap::new(),
            held_until: None,
            rivals: Vec::new(),
            tip: Some(Tip::Swipe),
            owner: None,
            settings: Settings::default(),
            changed_settings: BTreeSet::new(),
            free: Free::default(),
            training: Training::default(),
            last_action: None,
            notice: None,
        }
    }

    /// `watched` is the game that an [`Action::PlayOn`] names.
    pub fn act(
        &mut self,
        Act { stamp, action, consent }: Act,
        watched: Option<&Watched>,
        moment: &mut Moment,
    ) -> Result<Reply, RequestError> {
        // First, so that a swipe meant for a game that the date has just replaced does nothing.
        match action {
            Action::Refresh => self.follow_the_date(moment),
            _ => self.note_activity(moment),
        }
        let (mut made, top_before) = (None, self.current.game().board().top());
        match action {
            Action::Refresh => {}
            Action::ChooseToday => self.open_day(moment.today(), consent, moment)?,
            Action::ChooseNew(rules) => {
                self.choose(Slot::New(to_view::read_rules(&rules)?), moment)
            }
            Action::ChoosePractice => _ = self.resume(Slot::Practice),
            Action::OpenDay(date) => self.open_day(to_view::read_date(date)?, consent, moment)?,
            Action::OpenSummit(rules) => {
                self.open_summit(to_view::read_rules(&rules)?, consent, moment)?;
            }
            Action::PlayFrom(board) => {
                self.play_from(to_view::read_board(&board)?, consent, moment)?
            }
            Action::SetSettings(settings) => self.set_settings(settings),
            _ if stamp != self.stamp() => {}
            Action::Swipe(swipe) => {
                made = to_view::read_swipe(swipe).and_then(|swipe| self.swipe(swipe, moment));
            }
            Action::Undo => self.undo(moment),
            Action::Redo => {
                made = self.current.next_redo().and_then(|next| self.swipe(next, moment))
            }
            Action::TakeHelp => self.take_help(consent, moment)?,
            Action::PlayAgain => self.play_again(moment),
            Action::PlayOn { moves, .. } => {
                self.play_on(watched.ok_or(Cause::NotPossible)?, moves, consent, moment)?;
            }
        }
        let has_just_won = self.current.game().is_won() && !self.current.celebrated;
        let celebrate = made.is_some() && (has_just_won || self.has_new_triumph(top_before));
        self.current.celebrated |= celebrate;
        let milestone = made.as_ref().and_then(|_| self.milestone(top_before));
        let (view, notice) = (self.view(made, moment), self.notice.take());
        Ok(Reply {
            view,
            celebrate,
            milestone,
            notice,
            warnings: Vec::new(),
            site: None,
            link: None,
        })
    }

    pub fn act_freely(&mut self, act: FreeAct) -> Result<FreeView, RequestError> {
        self.free.act(act)
    }

    /// The board, for the coach. It never sees the deal, or a ranked game in progress.
    pub fn practice_board(&self) -> Option<Board> {
        (!self.current.meta().ranked).then(|| self.current.game().board().clone())
    }

    /// The last move of that game, with the number of moves and the board before it.
    pub fn last_practice_move(&self) -> Option<(usize, Board, Swipe)> {
        let mut game = Some(self.current.game()).filter(|_| !self.current.meta().ranked)?.clone();
        let before = game.moves().len().checked_sub(1)?;
        let played = *game.rewind(before).first()?;
        Some((before, game.board().clone(), played))
    }

    /// The largest tile of any closed ranked game.
    pub fn top_tile(&self, rules: Rules) -> u64 {
        self.top_tiles.get(&rules).copied().unwrap_or(0)
    }

    fn swipe(&mut self, swipe: Swipe, moment: &mut Moment) -> Option<Move> {
        let (is_first, is_redo) =
            (self.current.is_untouched(), self.current.next_redo() == Some(swipe));
        let made = self.current.swipe(swipe)?;
        if is_first {
            let meta = self.current.meta();
            let started = GameMeta::new(meta.id, moment.now, meta.ranked).started;
            self.current.set_meta(GameMeta { started, ..meta });
            self.count_days(&self.current.saved().clone());
        }
        self.tip = self.tip.and_then(|tip| tips::next(tip, &made, self.current.game().board()));
        if self.current.game().is_over() {
            self.end(is_redo, moment);
        }
        Some(made)
    }

    fn end(&mut self, is_redo: bool, moment: &Moment) {
        let ended = self.current.saved().clone();
        match self
            .results
            .get(&self.slot)
            .filter(|ranked| ranked.record_text() == ended.record_text())
        {
            // A practice copy that ends just as the ranked game did is that game again.
            Some(ranked) => self.current.set_meta(ranked.meta),
            // This ending was undone, and was archived when it was first reached.
            None if is_redo => {}
            None => _ = self.archive(ended, moment),
        }
    }

    fn undo(&mut self, moment: &mut Moment) {
        if self.current.game().moves().is_empty() {
            return;
        }
        let meta = self.current.meta();
        if !meta.ranked && self.current.game().is_over() {
            // The history has this id as finished, and would finish the game again when loaded.
            self.current.set_meta(GameMeta { id: moment.new_meta(false).id, ..meta });
        }
        self.turn_to_practice(self.slot, moment);
        self.current.undo();
    }

    /// The rules of the ranked game that [`Action::TakeHelp`] would close.
    pub fn help_would_close(&self) -> Option<Rules> {
        (self.current.is_at_stake() && !self.is_unstarted_day())
            .then(|| self.current.game().rules())
    }

    fn is_unstarted_day(&self) -> bool {
        matches!(self.slot, Slot::Day(_))
            && self.current.meta().ranked
            && self.current.is_untouched()
    }

    /// For a change that the player is told of in another way.
    pub fn drop_notice(&mut self) {
        self.notice = None;
    }

    fn take_help(&mut self, consent: Consent, moment: &mut Moment) -> Result<(), RequestError> {
        if self.is_unstarted_day() {
            let game = Game::new(Rules::CLASSIC, moment.new_deal());
            return self.start_practice(
                OpenGame::new(moment.new_meta(false), game),
                consent,
                moment,
            );
        }
        self.turn_to_practice(self.slot, moment);
        Ok(())
    }

    /// Closes a slot's ranked game as it stands, and leaves a practice copy in its place.
    fn turn_to_practice(&mut self, slot: Slot, moment: &mut Moment) {
        let Some(game) = self.at_mut(slot).filter(|game| game.meta().ranked) else { return };
        let ranked = game.saved().clone();
        game.set_meta(moment.new_meta(false));
        if ranked.over {
            self.results.entry(slot).or_insert(ranked);
        } else if ranked.ranked_day().is_some() || !ranked.is_marker() {
            self.archive(ranked, moment);
        }
    }

    fn play_again(&mut self, moment: &mut Moment) {
        let summit = self.current.meta().summit;
        let next = match self.slot {
            // Each date has one ranked try, and it is not thrown away.
            Slot::Day(_) if self.current.is_at_stake() => return,
            Slot::New(_) => self.fresh(self.slot, moment),
            _ if self.current.is_only_a_copy => return,
            Slot::Day(_) | Slot::Practice => {
                self.current.again(GameMeta { summit, ..moment.new_meta(false) })
            }
        };
        self.start(self.slot, next, moment);
    }

    fn open_summit(
        &mut self,
        rules: Rules,
        consent: Consent,
        moment: &mut Moment,
    ) -> Result<(), RequestError> {
        let board = Board::summit(rules).ok_or(Cause::NotPossible)?;
        if self.resume_practice_if(|open| open.meta().summit && open.game().rules() == rules) {
            return Ok(());
        }
        let meta = GameMeta { summit: true, ..moment.new_meta(false) };
        let game = OpenGame::new(meta, Game::from_board(board, moment.new_deal()));
        self.start_practice(game, consent, moment)
    }
}
