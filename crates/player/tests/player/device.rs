//! A device: a player, their stored history and a clock.

use chrono::{DateTime, TimeDelta, Utc};
use dobbar_engine::{Record, Rules};
use dobbar_games::{History, Kind, Moment, Replaying, Watched};
use dobbar_player::{
    Player, StoredSave,
    backup::{BackupReader, BackupWriter},
};
use dobbar_protocol::{
    Act, Action, AskCalendar, AskGames, Calendar, Consent, Date, GameAction, GameHandle, Listed,
    Reply, RequestError, Stamp, Swipe, VariantArray, View,
};
use dobbar_views::{history, screen, statistics::statistics, to_view};

pub const NO: Consent = Consent { help: false, play_first: false, replace: false };
pub const AS_HELP: Consent = Consent { help: true, ..NO };
pub const PLAY_FIRST: Consent = Consent { play_first: true, ..NO };
pub const REPLACE: Consent = Consent { replace: true, ..NO };

pub const THEIR_GAME: &str = "dobbar1 classic daily/2026-12-25 LDRD [4]";

pub struct Device {
    pub player: Player,
    /// The bytes of the history file.
    pub history: Vec<u8>,
    pub now: DateTime<Utc>,
    /// Gives the device its own luck and its own way of playing.
    number: u8,
    events: u64,
}

pub fn rules(name: &str) -> dobbar_protocol::Rules {
    to_view::rules(name.parse::<Rules>().unwrap())
}

/// A day of December 2026.
pub fn december(day: u32) -> Date {
    to_view::date(chrono::NaiveDate::from_ymd_opt(2026, 12, day).unwrap())
}

pub fn day_of(view: &View) -> u32 {
    view.game.date.unwrap().day
}

/// A backup with these entries, which must have no spaces or capitals.
pub fn sealed(entries: &str) -> String {
    let body = format!("dobbar-backup1;{entries}");
    format!("{body};end,{:08x};", crc32fast::hash(body.as_bytes()))
}

impl Device {
    /// A fresh install, late in the morning of 25 December 2026 in Kathmandu.
    pub fn new(number: u8) -> Self {
        let now = "2026-12-25T06:00:00Z".parse().unwrap();
        let player = Player::new(&mut Moment::new(now, [number; 32]));
        Self { player, history: Vec::new(), now, number, events: 0 }
    }

    /// Runs one event, and then stores the games that it closed.
    pub fn event<T>(&mut self, run: impl FnOnce(&mut Player, &mut Moment) -> T) -> T {
        self.events += 1;
        let mut random = [self.number; 32];
        random[..8].copy_from_slice(&self.events.to_le_bytes());
        let result = run(&mut self.player, &mut Moment::new(self.now, random));
        self.history.extend(History::entries(self.player.games.pending_archive()).unwrap());
        self.player.games.mark_archived(usize::MAX);
        result
    }

    pub fn at(&mut self, now: &str) -> View {
        self.now = now.parse().unwrap();
        self.view()
    }

    pub fn wait(&mut self, minutes: i64) -> View {
        self.now += TimeDelta::minutes(minutes);
        self.view()
    }

    pub fn send(&mut self, act: Act) -> Result<Reply, RequestError> {
        self.send_about(act, None)
    }

    fn send_about(&mut self, act: Act, watched: Option<&Watched>) -> Result<Reply, RequestError> {
        self.event(|player, moment| {
            let outcome = player.act(act, watched, moment)?;
            Ok(player.reply(outcome, Default::default(), moment))
        })
    }

    pub fn stamp(&self) -> Stamp {
        screen::stamp(&self.player.games)
    }

    pub fn save(&self) -> StoredSave {
        StoredSave::in_step(self.player.save())
    }

    pub fn view(&mut self) -> View {
        self.send(Act::refresh()).unwrap().view
    }

    pub fn ask(
        &mut self,
        action: impl Into<Action>,
        consent: Consent,
    ) -> Result<Reply, RequestError> {
        self.send(Act { stamp: self.stamp(), action: action.into(), consent })
    }

    pub fn act(&mut self, action: impl Into<Action>) -> View {
        self.ask(action, NO).unwrap().view
    }

    pub fn choose(&mut self, name: &str) -> View {
        self.act(Action::ChooseNew(rules(name)))
    }

    /// Makes this many moves, or fewer if the game ends.
    pub fn play(&mut self, moves: usize) -> View {
        for _ in 0..moves {
            let mut swipes = Swipe::VARIANTS.to_vec();
            swipes[..4].rotate_left((usize::from(self.number) + self.view().game.moves) % 4);
            if !swipes
                .into_iter()
                .any(|swipe| self.act(GameAction::Swipe(swipe)).frame.motion.is_some())
            {
                break;
            }
        }
        self.view()
    }

    pub fn finish(&mut self) -> View {
        self.play(usize::MAX)
    }

    pub fn challenge(&mut self, record: &str, consent: Consent) -> Result<View, RequestError> {
        let record = record.parse().unwrap();
        self.event(|player, moment| {
            player.games.take_challenge(record, to_view::read_consent(consent), moment)
        })
        .map_err(to_view::refusal)?;
        Ok(self.view())
    }

    pub fn pasted(&mut self, record: &str) -> Watched {
        let record: Record = record.parse().unwrap();
        self.event(|_, moment| {
            Replaying::new(moment.new_meta(Kind::Practice), record).finish().unwrap()
        })
    }

    /// The games of the history, ready to watch.
    pub fn closed(&self) -> Vec<Watched> {
        let games = self.player.games.history().games().iter();
        games.map(|game| Watched { meta: game.meta, game: game.replay().unwrap() }).collect()
    }

    pub fn watch(&mut self, watched: &Watched, consent: Consent) -> Result<bool, RequestError> {
        self.event(|player, moment| {
            player.games.begin_watching(watched, to_view::read_consent(consent), moment)
        })
        .map_err(to_view::refusal)
    }

    pub fn play_on(
        &mut self,
        watched: &Watched,
        moves: usize,
        consent: Consent,
    ) -> Result<View, RequestError> {
        let action = GameAction::PlayOn { game: GameHandle(0), moves };
        let act = Act { stamp: self.stamp(), action: action.into(), consent };
        Ok(self.send_about(act, Some(watched))?.view)
    }

    /// Launches from this save, without reading the history.
    pub fn launch(&mut self, save: &StoredSave) -> View {
        let save = StoredSave::from_entries(save.to_entries().unwrap()).unwrap();
        self.player = Player::from_save(save).unwrap();
        self.view()
    }

    pub fn load_history(&mut self) -> View {
        let history = History::read(&self.history);
        self.event(|player, moment| player.games.load_history(history, moment));
        self.view()
    }

    /// Also checks that the save alone gives the first screen.
    pub fn restart(&mut self) -> View {
        let at_launch = self.launch(&self.save());
        assert_eq!(self.load_history(), at_launch);
        at_launch
    }

    /// Newest first.
    pub fn listed(&self) -> Vec<Listed> {
        history::list(
            &self.player.games,
            dobbar_engine::day::at(self.now),
            &AskGames { skip: 0, count: usize::MAX },
        )
        .listed
    }

    pub fn calendar(&self) -> Calendar {
        let this_month = AskCalendar { months_back: 0, by_bikram: false };
        history::calendar(&self.player.games, dobbar_engine::day::at(self.now), &this_month)
    }

    pub fn statistics(&self) -> Vec<dobbar_protocol::Statistics> {
        statistics(&self.player.games, dobbar_engine::day::at(self.now), false, |_| None)
    }

    pub fn back_up(&self) -> String {
        BackupWriter::new(&self.player).write()
    }

    /// Returns the number of new games.
    pub fn restore(&mut self, text: &str) -> usize {
        let mut backup = BackupReader::read(text).unwrap();
        backup.restore_preferences(&mut self.player);
        std::iter::from_fn(|| {
            self.event(|player, moment| backup.restore_batch(&mut player.games, moment))
        })
        .sum()
    }
}
