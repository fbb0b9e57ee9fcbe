//! The place in a watched game, and what the coach has found in it.

use dobbar_protocol::{
    AskFaced, AskHabits, Cause, Ending, Event, Faced, Fault, Findings, Frame, GameHandle,
    GameSummary, Grade, Habits, Replay, RequestError, Review, Rules, Seek, StartReview, StopReview,
};
use leptos::{prelude::*, task::spawn_local};

use crate::{
    effects::effect,
    ipc,
    listeners::visible,
    state::show_error,
    timers::after,
    widgets::{Speed, load},
};

#[derive(Clone, Copy)]
pub struct Watched {
    pub replay: StoredValue<Replay>,
    /// The number of moves that have been made.
    pub at: RwSignal<usize>,
    pub frame: RwSignal<Frame>,
    /// Of that frame.
    pub faced: Memo<Option<Faced>>,
    pub is_running: RwSignal<bool>,
    /// With none, at the pace at which it was played.
    pub speed: RwSignal<Option<Speed>>,
    /// The coach has been asked to go through the game.
    pub is_coached: RwSignal<bool>,
    pub review: RwSignal<Review>,
    pub findings: Memo<Option<Findings>>,
    pub habits: Signal<Option<Habits>>,
    pub error: RwSignal<Option<RequestError>>,
}

/// At its real pace, a game waits no longer than this for a move.
const LONGEST_WAIT: u64 = 10_000;

impl Watched {
    pub fn new(replay: Replay, to_learn: bool) -> Self {
        let (handle, can_review) = (replay.handle, replay.game.can_review);
        let (frame, review) =
            (RwSignal::new(replay.last.clone()), RwSignal::new(Review::default()));
        let (answer, is_running) = (RwSignal::new(None::<Faced>), RwSignal::new(false));
        let habits = can_review.then(|| load(move || AskHabits(Some(handle))));
        let is_current =
            move |it: &Faced| !is_running.get() && it.analysis.board == frame.read().board;
        let game = Self {
            at: RwSignal::new(replay.game.moves),
            is_coached: RwSignal::new(can_review && (to_learn || replay.is_quick_to_review)),
            replay: StoredValue::new(replay),
            frame,
            faced: Memo::new(move |_| answer.get().filter(is_current)),
            is_running,
            speed: RwSignal::new(Some(Speed::default())),
            review,
            findings: Memo::new(move |_| review.read().findings.clone()),
            habits: Signal::derive(move || habits?.get()?.ok()),
            error: RwSignal::default(),
        };
        game.follow_the_place(answer);
        game.follow_the_review(to_learn);
        let visible = visible();
        effect(move || {
            if is_running.get() && visible.get() {
                after(game.wait_before(game.at.get()), move || game.advance());
            }
        });
        game
    }

    fn follow_the_place(self, answer: RwSignal<Option<Faced>>) {
        let game = self.handle();
        effect(move || {
            self.at.track();
            // `at` is read when the job runs, so a drag of the scrubber skips the places that it passed.
            ipc::enqueue(async move {
                let shown = self.frame.try_with_untracked(|frame| frame.moves);
                let Some(moves) = self.at.try_get_untracked().filter(|&at| Some(at) != shown)
                else {
                    return;
                };
                let with_motion = shown.is_some_and(|shown| moves == shown + 1);
                match ipc::ask(Seek { game, moves, with_motion }).await {
                    Ok(found) => _ = self.frame.try_set(found),
                    Err(error) => show_error(&error),
                }
            });
        });
        effect(move || {
            let moves = self.frame.read().moves;
            if self.is_coached.get() && !self.is_running.get() {
                spawn_local(async move {
                    match ipc::ask(AskFaced(game, moves)).await {
                        Ok(faced) => _ = answer.try_set(Some(faced)),
                        // A newer request has replaced this one.
                        Err(error)
                            if matches!(error.cause, Cause::Stopped | Cause::BeyondCoach) => {}
                        Err(error) => _ = self.error.try_set(Some(error)),
                    }
                });
            }
        });
    }

    fn follow_the_review(self, to_learn: bool) {
        let game = self.handle();
        ipc::on_event(move |event: Event| match event {
            Event::Review(of, Ok(so_far)) if of == game => self.review.set(*so_far),
            Event::Review(of, Err(why)) if of == game => self.error.set(Some(why)),
            _ => {}
        });
        effect(move || {
            if self.is_coached.get() {
                // Queued, so that a page which is drawn again stops its review before it starts the next.
                ipc::enqueue(async move {
                    if let Err(why) = ipc::ask(StartReview(game)).await {
                        self.error.try_set(Some(why));
                    }
                });
            }
        });
        on_cleanup(move || ipc::enqueue(async move { _ = ipc::ask(StopReview(game)).await }));
        effect(move || {
            if let Some(Ending::LostAt(at)) = self.findings.read().as_ref().map(|it| it.ending)
                && to_learn
                && self.at.get_untracked() == self.length()
            {
                self.at.set(at);
            }
        });
    }

    /// For the first time, or again after an error.
    pub fn ask_the_coach(self) {
        self.error.set(None);
        self.is_coached.set(true);
    }

    pub fn summary(self) -> GameSummary {
        self.replay.read_value().game.clone()
    }

    pub fn handle(self) -> GameHandle {
        self.replay.read_value().handle
    }

    pub fn length(self) -> usize {
        self.replay.read_value().game.moves
    }

    pub fn is_classic(self) -> bool {
        self.replay.read_value().game.rules == Rules::classic()
    }

    pub fn go_to(self, moves: usize) {
        self.is_running.set(false);
        self.at.set(moves.min(self.length()));
    }

    pub fn step(self, by: isize) {
        self.go_to(self.at.get_untracked().saturating_add_signed(by));
    }

    /// How long the player took over the move that followed this many.
    pub fn time_at(self, moves: usize) -> Option<u64> {
        *self.replay.read_value().steps.get(moves)?
    }

    fn wait_before(self, moves: usize) -> u64 {
        match self.speed.get() {
            Some(Speed::Slow) => 700,
            Some(Speed::Steady) => 220,
            Some(Speed::Fast) => 40,
            None => self.time_at(moves).unwrap_or(0).min(LONGEST_WAIT),
        }
    }

    fn advance(self) {
        match self.at.get_untracked() + 1 {
            next if next < self.length() => self.at.set(next),
            _ => self.step(1),
        }
    }

    pub fn run_or_pause(self) {
        if self.at.get_untracked() == self.length() {
            self.at.set(0);
        }
        self.is_running.update(|running| *running = !*running);
    }

    /// Blunders too.
    pub fn mistakes(self) -> Vec<Fault> {
        let findings = self.findings.read();
        findings
            .iter()
            .flat_map(|it| &it.faults)
            .filter(|it| it.grade >= Grade::Mistake)
            .copied()
            .collect()
    }

    /// It goes round at the ends.
    pub fn go_to_a_mistake(self, is_onward: bool) {
        let (mistakes, from) = (untrack(|| self.mistakes()), self.at.get_untracked());
        let mut places = mistakes.iter().map(|fault| fault.at);
        let next = match is_onward {
            true => places.clone().find(|&at| at > from).or(places.next()),
            false => places.clone().rfind(|&at| at < from).or(places.next_back()),
        };
        next.into_iter().for_each(|at| self.go_to(at));
    }
}
