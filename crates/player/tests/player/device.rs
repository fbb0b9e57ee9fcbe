//! A device: a player, their stored history and a clock.

use chrono::{DateTime, TimeDelta, Utc};
use dobbar_engine::{Record, Rules};
use dobbar_player::{
    History, Moment, Player, Replaying, Save, Watched,
    backup::{BackupReader, BackupWriter},
    to_view,
};
use dobbar_protocol::{
    Act, Action, AskCalendar, AskGames, Calendar, Consent, Date, GameHandle, Listed, Reply,
    RequestError, Swipe, VariantArray, View,
};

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
        self.history.extend(History::entries(self.player.pending_archive()).unwrap());
        self.player.mark_archived(usize::MAX);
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
        self.event(|player, moment| player.act(act, None, moment))
    }

    pub fn view(&mut self) -> View {
        self.send(Act::refresh()).unwrap().view
    }

    pub fn ask(&mut self, action: Action, consent: Consent) -> Result<Reply, RequestError> {
        self.send(Act { stamp: self.player.stamp(), action, consent })
    }

    pub fn act(&mut self, action: Action) -> View {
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
                .any(|swipe| self.act(Action::Swipe(swipe)).frame.motion.is_some())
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
        self.event(|player, moment| player.take_challenge(record, consent, moment))?;
        Ok(self.view())
    }

    pub fn pasted(&mut self, record: &str) -> Watched {
        let record: Record = record.parse().unwrap();
        self.event(|_, moment| Replaying::new(moment.new_meta(false), record).finish().unwrap())
    }

    /// The games of the history, ready to watch.
    pub fn closed(&self) -> Vec<Watched> {
        let games = self.player.history().games().iter();
        games.map(|game| Watched { meta: game.meta, game: game.replay().unwrap() }).collect()
    }

    pub fn watch(&mut self, watched: &Watched, consent: Consent) -> Result<bool, RequestError> {
        self.event(|player, moment| player.begin_watching(watched, consent, moment))
    }

    pub fn play_on(
        &mut self,
        watched: &Watched,
        moves: usize,
        consent: Consent,
    ) -> Result<View, RequestError> {
        let action = Action::PlayOn { game: GameHandle(0), moves };
        let act = Act { stamp: self.player.stamp(), action, consent };
        Ok(self.event(|player, moment| player.act(act, Some(watched), moment))?.view)
    }

    /// Launches from this save, without reading the history.
    pub fn launch(&mut self, save: &Save) -> View {
        let save = Save::from_entries(save.to_entries().unwrap()).unwrap();
        self.player = Player::from_save(save).unwrap();
        self.view()
    }

    pub fn load_history(&mut self) -> View {
        let history = History::read(&self.history);
        self.event(|player, moment| player.load_history(history, moment));
        self.view()
    }

    /// Also checks that the save alone gives the first screen.
    pub fn restart(&mut self) -> View {
        let at_launch = self.launch(&self.player.save());
        assert_eq!(self.load_history(), at_launch);
        at_launch
    }

    /// Newest first.
    pub fn listed(&self) -> Vec<Listed> {
        self.player
            .list(dobbar_engine::day::at(self.now), &AskGames { skip: 0, count: usize::MAX })
            .listed
    }

    pub fn calendar(&self) -> Calendar {
        let this_month = AskCalendar { months_back: 0, by_bikram: false };
        self.player.calendar(dobbar_engine::day::at(self.now), &this_month)
    }

    pub fn statistics(&self) -> Vec<dobbar_protocol::Statistics> {
        self.player.statistics(dobbar_engine::day::at(self.now), false, |_| None)
    }

    pub fn back_up(&self) -> String {
        BackupWriter::new(&self.player).write()
    }

    /// Returns the number of new games.
    pub fn restore(&mut self, text: &str) -> usize {
        let mut backup = BackupReader::read(text).unwrap();
        backup.restore_preferences(&mut self.player);
        std::iter::from_fn(|| self.event(|player, moment| backup.restore_batch(player, moment)))
            .sum()
    }
}
