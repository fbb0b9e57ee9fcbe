//! The game screen's actions, and its answer to each.

use dobbar_games::{Consent, Moment, Moved, Refusal, Slot, Watched};
use dobbar_learning::{course::COACHED_GAME, tips};
use dobbar_protocol::{Act, Action, GameAction, Reply, RequestError};
use dobbar_views::{
    friends,
    screen::{self, Outcome, Personal, Surroundings},
    to_view::{self, read_board, read_date, read_rules, read_swipe},
};

use crate::Player;

impl Player {
    /// `watched` is the game that a [`GameAction::PlayOn`] names.
    pub fn act(
        &mut self,
        act: Act,
        watched: Option<&Watched>,
        moment: &mut Moment,
    ) -> Result<Outcome, RequestError> {
        let (games, consent) = (&mut self.games, to_view::read_consent(act.consent));
        let done = match &act.action {
            Action::TakeChallenge(luck) => {
                let record = friends::read_luck(luck)?.record(None);
                games.note_activity(moment);
                games.take_challenge(record, consent, moment)
            }
            Action::PlayFrom(board) => {
                let board = read_board(board)?;
                games.note_activity(moment);
                games.play_from(board, consent, moment)
            }
            _ => return self.act_without_reading(act, watched, moment),
        };
        done.map_err(to_view::refusal)?;
        Ok(Outcome { moved: None, notice: games.take_notice() })
    }

    /// Any action but those that [`Action::has_text`]. A browser's first game does without the code
    /// that reads their text.
    pub fn act_without_reading(
        &mut self,
        Act { stamp, action, consent }: Act,
        watched: Option<&Watched>,
        moment: &mut Moment,
    ) -> Result<Outcome, RequestError> {
        let (games, consent) = (&mut self.games, to_view::read_consent(consent));
        // First, so that a swipe meant for a game that the date has just replaced does nothing.
        match action {
            Action::Refresh => games.follow_the_date(moment),
            _ => games.note_activity(moment),
        }
        let (mut moved, mut done) = (None, Ok(()));
        match action {
            Action::Refresh => {}
            Action::InGame(action) if stamp == screen::stamp(games) => {
                done = self.act_in_game(action, watched, consent, moment).map(|it| moved = it);
            }
            Action::InGame(_) => {}
            Action::ChooseToday => done = games.open_day(moment.today(), consent, moment),
            Action::ChooseNew(rules) => games.choose_new(read_rules(&rules)?, moment),
            Action::ChoosePractice => _ = games.resume(Slot::Practice),
            Action::OpenDay(date) => done = games.open_day(read_date(date)?, consent, moment),
            Action::TakeChallenge(_) | Action::PlayFrom(_) => done = Err(Refusal::NotPossible),
            Action::OpenSummit(it) => done = games.open_summit(read_rules(&it)?, consent, moment),
            Action::StartRace(rules, tile) => {
                done = games.start_race(read_rules(&rules)?, tile, moment)
            }
            Action::ChooseRace => _ = games.resume(Slot::Race),
            Action::PlayWithTheCoach => done = games.play_with_the_coach(consent, moment),
            Action::SetSettings(settings) => self.preferences.set(settings),
        }
        done.map_err(to_view::refusal)?;
        if let Some(Moved { made, .. }) = &moved {
            let board = self.games.current().game().board();
            self.tip = self.tip.and_then(|tip| tips::next(tip, made, board));
            if self.games.is_coached() && self.games.current().game().is_won() {
                self.training.course.earn(COACHED_GAME, 3);
            }
        }
        Ok(Outcome { moved, notice: self.games.take_notice() })
    }

    fn act_in_game(
        &mut self,
        action: GameAction,
        watched: Option<&Watched>,
        consent: Consent,
        moment: &mut Moment,
    ) -> Result<Option<Moved>, Refusal> {
        let games = &mut self.games;
        match action {
            GameAction::Swipe(it) => {
                return Ok(read_swipe(it).and_then(|it| games.swipe(it, None, moment)));
            }
            GameAction::TimedSwipe(it, at) => {
                return Ok(read_swipe(it).and_then(|it| games.swipe(it, Some(at), moment)));
            }
            GameAction::TakeBackRestart => games.take_back_restart(),
            GameAction::Redo => return Ok(games.redo(moment)),
            GameAction::Undo => games.undo(moment),
            GameAction::TakeHelp => games.take_help(consent, moment)?,
            GameAction::PlayAgain => games.play_again(moment),
            GameAction::PlayOn { moves, .. } => {
                games.play_on(watched.ok_or(Refusal::NotPossible)?, moves, consent, moment)?;
            }
        }
        Ok(None)
    }

    pub fn reply(&self, outcome: Outcome, around: Surroundings, moment: &Moment) -> Reply {
        let tip = self.tip().filter(|_| {
            tips::suits(self.games.current().game().board())
                && !self.games.is_coached()
                && self.games.slot() != Slot::Race
        });
        let wants_name = self.identity.renamings == 0 && !self.friends.stays_unnamed();
        let personal = Personal {
            settings: self.preferences.settings(),
            tip,
            seats: self.seats(moment.today()).collect(),
            name_to_ask: wants_name.then(|| self.identity.name.clone().unwrap_or_default()),
        };
        screen::reply(&self.games, outcome, personal, around, moment)
    }
}
