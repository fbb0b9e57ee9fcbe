//! What a player does with a phone, waiting for each answer.

use std::{fs, path::Path};

use chrono::{NaiveDate, TimeDelta};
use dobbar_app::Input;
use dobbar_engine::{Deal, Game, Rules, day};
use dobbar_games::{Arrival, Kind, Moment, SavedGame};
use dobbar_player::{
    Player,
    backup::{BackupReader, BackupWriter},
};
use dobbar_protocol::{
    AccountAct, AccountView, Act, Action, AnyRequest, AskPlayers, BackUp, Consent, GameAction,
    Opened, Paste, PlayerAct, PlayerCard, Reply, Request, RequestError, Restore, Restored,
    SaveFault, Swipe, VariantArray, View,
};
use dobbar_store::Disk;
use dobbar_views::to_view;

use super::{DATA, PASSWORD, Phone};

pub fn rules(name: &str) -> dobbar_protocol::Rules {
    to_view::rules(name.parse().unwrap())
}

pub fn days_back_from(last: NaiveDate) -> impl Iterator<Item = NaiveDate> {
    std::iter::successors(Some(last), NaiveDate::pred_opt)
}

/// On 8x8, swiping round and round lasts for millions of moves.
pub fn long_game(moves: usize) -> Game {
    let mut turns = dobbar_engine::Swipe::from_letters("LURD").unwrap().into_iter().cycle();
    let game = Game::new("8x8:powers-of-two".parse().unwrap(), Deal::Seed(1));
    let game = game.played_by(moves, |board| {
        turns.by_ref().take(4).find(|&swipe| board.clone().slide(swipe).is_some())
    });
    assert_eq!(game.moves().len(), moves);
    game
}

/// A backup of this many straight days up to `last`, each played for `moves` moves or to its end.
pub fn days_backup(last: NaiveDate, days: usize, moves: usize) -> String {
    let mut moment = Moment::new(day::end_of(last), [7; 32]);
    let mut player = Player::new(&mut moment);
    for date in days_back_from(last).take(days) {
        let mut game = Game::new(Rules::CLASSIC, Deal::Daily(date));
        let swipes = Rules::CLASSIC.shape().swipes().to_vec();
        while game.moves().len() < moves && swipes.iter().any(|&it| game.play(it).is_some()) {}
        let mut meta = moment.new_meta(Kind::Ranked);
        meta.started = day::end_of(date) - TimeDelta::hours(12);
        player.games.merge(Arrival::Closed(SavedGame::new(meta, &game)), &mut moment);
    }
    BackupWriter::new(&player).write()
}

/// A backup's lines, apart from those that say whose it is, and its checksum.
pub fn stored_entries(backup: &str) -> Vec<&str> {
    let is_compared =
        |line: &&str| !["end,", "account,", "player,"].iter().any(|it| line.starts_with(it));
    backup.lines().filter(is_compared).collect()
}

impl Phone {
    /// None if the process dies first.
    pub fn try_ask<R>(&mut self, request: R) -> Option<Result<R::Answer, RequestError>>
    where
        R: Request + Into<AnyRequest>,
    {
        let id = self.send(request);
        self.wait_for::<R>(id)
    }

    pub fn ask<R: Request + Into<AnyRequest>>(&mut self, it: R) -> Result<R::Answer, RequestError> {
        self.try_ask(it).unwrap()
    }

    pub fn refresh(&mut self) -> Reply {
        self.ask(Act::refresh()).unwrap()
    }

    pub fn view(&mut self) -> View {
        self.refresh().view
    }

    pub fn faults(&mut self) -> Vec<SaveFault> {
        self.refresh().view.warnings.into_iter().map(|warning| warning.fault).collect()
    }

    pub fn try_act(&mut self, action: impl Into<Action>) -> Result<View, RequestError> {
        let stamp = self.view().stamp;
        Ok(self.ask(Act { stamp, action: action.into(), consent: Consent::default() })?.view)
    }

    pub fn act(&mut self, action: impl Into<Action>) -> View {
        self.try_act(action).unwrap()
    }

    pub fn choose(&mut self, name: &str) -> View {
        self.act(Action::ChooseNew(rules(name)))
    }

    /// Makes this many moves, or fewer if the game ends.
    pub fn play(&mut self, moves: usize) -> View {
        let mut view = self.view();
        let last = view.game.moves.saturating_add(moves);
        while view.game.moves < last && !view.game.over {
            let action = GameAction::Swipe(Swipe::VARIANTS[self.rng.usize(..4)]).into();
            view = self
                .ask(Act { stamp: view.stamp, action, consent: Consent::default() })
                .unwrap()
                .view;
        }
        view
    }

    pub fn finish(&mut self) -> View {
        self.play(usize::MAX)
    }

    pub fn paste(&mut self, text: &str) -> Result<Opened, RequestError> {
        self.ask(Paste { text: text.into(), consent: Consent::default() })
    }

    /// As the backup of the player on the board, if that is asked.
    pub fn restore(&mut self, backup: &str) -> Restored {
        let mut opened = self.paste(backup).unwrap();
        if matches!(opened, Opened::WhoseBackup { .. }) {
            let own = self.players().into_iter().find(|it| it.is_current).map(|it| it.key);
            opened = self.ask(Restore::For(own)).unwrap();
        }
        let Opened::Restored(restored) = opened else { panic!("{opened:?}") };
        restored
    }

    /// Copies a folder of `tests/formats` into the data folder.
    pub fn put_sample(&self, name: &str) {
        let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/formats").join(name);
        let mut folders = vec![sample.clone()];
        while let Some(folder) = folders.pop() {
            for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
                let copy = Path::new(DATA).join(path.strip_prefix(&sample).unwrap());
                match fs::read(&path) {
                    Ok(bytes) => self.disk.replace(&copy, &bytes).unwrap(),
                    Err(_) => folders.push(path),
                }
            }
        }
    }

    pub fn players(&mut self) -> Vec<PlayerCard> {
        self.ask(AskPlayers).unwrap()
    }

    pub fn names(&mut self) -> Vec<String> {
        self.players().into_iter().map(|it| it.name.name.unwrap_or_default()).collect()
    }

    pub fn add_player(&mut self, name: &str) {
        self.ask(PlayerAct::Add { name: name.into(), own: None }).unwrap();
    }

    /// With no name, to the player who has none.
    pub fn switch_to(&mut self, name: &str) -> View {
        let is_named = |card: &PlayerCard| card.name.name.as_deref().unwrap_or_default() == name;
        let key = self.players().into_iter().find(is_named).unwrap().key;
        self.ask(PlayerAct::Switch(key)).unwrap();
        self.view()
    }

    pub fn back_up(&mut self) -> String {
        self.ask(BackUp).unwrap();
        String::from_utf8(self.file.take().unwrap()).unwrap()
    }

    /// Every game, as a backup has it.
    pub fn games(&mut self) -> Vec<Arrival> {
        BackupReader::read(&self.back_up()).unwrap().arrivals().cloned().collect()
    }

    /// Long enough for a pause in play to be noticed, and for all that follows.
    pub fn settle(&mut self) {
        self.run_for(TimeDelta::seconds(10));
    }

    pub fn quit_and_launch(&mut self) {
        self.input(Input::Suspend);
        self.run_for(TimeDelta::zero());
        self.kill_and_launch();
    }

    pub fn wake(&mut self) -> View {
        self.input(Input::Resume);
        self.settle();
        self.view()
    }

    pub fn account(&mut self) -> AccountView {
        self.ask(AccountAct::Refresh).unwrap()
    }

    pub fn sign_up(&mut self, name: &str) -> AccountView {
        self.change_account(AccountAct::SignUp { name: name.into(), password: PASSWORD.into() })
    }

    pub fn sign_in(&mut self, name: &str) -> AccountView {
        self.change_account(AccountAct::SignIn { name: name.into(), password: PASSWORD.into() })
    }

    pub fn sign_out(&mut self) {
        self.change_account(AccountAct::SignOut);
    }

    pub fn answer(&mut self, games_are_mine: bool) -> AccountView {
        self.change_account(AccountAct::GamesAreMine(games_are_mine))
    }

    pub fn change_account(&mut self, act: AccountAct) -> AccountView {
        let recovery_code = self.ask(act).unwrap().recovery_code;
        self.settle();
        AccountView { recovery_code, ..self.account() }
    }
}
