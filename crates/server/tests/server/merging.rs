//! How an account takes games in, with the clock in the test's hands.

use std::collections::BTreeSet;

use chrono::{DateTime, NaiveDate, TimeDelta, Utc};
use dobbar_coach::dice::Dice;
use dobbar_engine::{Deal, Game, Rules, day};
use dobbar_games::{Games, Moment, SavedGame, merge};
use dobbar_server::offline::{Database, PlayerId};
use dobbar_sync::{Batch, Compare, Fetch, Fingerprint, Reason, SyncedGame};

use crate::{closed, meta, open, score};

const DATE: NaiveDate = NaiveDate::from_ymd_opt(2026, 12, 25).unwrap();
const DAILY: Deal = Deal::Daily(DATE);

struct Account {
    database: Database,
    player: PlayerId,
    now: DateTime<Utc>,
}

impl Account {
    fn new() -> Self {
        let mut database = Database::in_memory().unwrap();
        let player = database.add_player("one").unwrap();
        Self { database, player, now: day::end_of(DATE) - TimeDelta::minutes(5) }
    }

    fn try_send(&mut self, game: SyncedGame) -> Option<Reason> {
        let receipts = self.database.send(self.player, Batch { games: vec![game] }, self.now);
        Some(receipts.unwrap().refusals.remove(0)?.error)
    }

    fn send(&mut self, games: impl IntoIterator<Item = SyncedGame>) {
        games.into_iter().for_each(|game| assert_eq!(self.try_send(game), None));
    }

    fn fingerprints(&mut self) -> Vec<Fingerprint> {
        self.database.compare(self.player, &Compare::of([])).unwrap().fingerprints
    }

    /// In order of id.
    fn games(&mut self) -> Vec<SyncedGame> {
        let fingerprints = self.fingerprints();
        self.database.fetch(self.player, &Fetch { fingerprints }).unwrap().games
    }

    fn ranked_score(&mut self) -> Option<u64> {
        let standings = self.database.standings(self.player, DATE, self.now).unwrap();
        assert_eq!(standings.players, u64::from(standings.you.is_some()));
        Some(standings.you?.score)
    }
}

#[test]
fn an_open_game_grows_and_is_ranked_only_once_it_closes() {
    let mut account = Account::new();
    account.send([10, 30, 20].map(|moves| open(1, DAILY, moves)));
    assert_eq!((account.games(), account.ranked_score()), (vec![open(1, DAILY, 30)], None));
    let finished = closed(1, DAILY, 40);
    account.send([finished.clone(), open(1, DAILY, 30)]);
    assert_eq!(account.ranked_score(), Some(score(&finished)));
    assert_eq!(account.games(), [finished]);
}

#[test]
fn of_two_open_games_for_one_slot_the_longer_stays_open_and_both_are_kept() {
    let (shorter, longer) = (open(1, Deal::Seed(1), 30), open(2, Deal::Seed(2), 40));
    for order in [[&shorter, &longer], [&longer, &shorter]] {
        let mut account = Account::new();
        account.send(order.map(Clone::clone));
        assert_eq!(account.games(), [closed(1, Deal::Seed(1), 30), longer.clone()]);
    }
}

#[test]
fn a_stray_try_gives_way_and_otherwise_the_earlier_start_is_the_result() {
    let (real, earlier) = (closed(3, DAILY, 60), closed(2, DAILY, 20));
    for stray in [open(1, DAILY, 19), closed(1, DAILY, 19)] {
        for order in [[&stray, &real], [&real, &stray]] {
            let mut account = Account::new();
            account.send(order.map(Clone::clone));
            assert_eq!(account.games(), [closed(1, DAILY, 19), real.clone()]);
            assert_eq!(account.ranked_score(), Some(score(&real)));
            account.send([earlier.clone()]);
            assert_eq!(account.ranked_score(), Some(score(&earlier)));
        }
    }
}

#[test]
fn a_stray_try_is_not_ranked_while_the_real_one_is_open() {
    let (stray, real) = (closed(1, DAILY, 5), open(2, DAILY, 30));
    for order in [[&stray, &real], [&real, &stray]] {
        let mut account = Account::new();
        account.send(order.map(Clone::clone));
        assert_eq!(account.ranked_score(), None);
        account.send([closed(2, DAILY, 40)]);
        assert_eq!(account.ranked_score(), Some(score(&closed(2, DAILY, 40))));
    }
}

#[test]
fn markers_are_not_ranked() {
    let mut account = Account::new();
    account.send([closed(1, DAILY, 0), SyncedGame::new(&SavedGame::day_marker(DATE), false)]);
    assert_eq!((account.games().len(), account.ranked_score()), (2, None));
}

#[test]
fn closed_standings_do_not_move() {
    let (mut account, first) = (Account::new(), closed(3, DAILY, 60));
    account.now = day::standings_close(DATE) - TimeDelta::seconds(1);
    account.send([first.clone()]);
    account.now = day::standings_close(DATE);
    account.send([closed(2, DAILY, 30)]);
    assert_eq!((account.games().len(), account.ranked_score()), (2, Some(score(&first))));
}

#[test]
fn a_game_from_a_fast_clock_is_taken_once_its_day_begins() {
    let (mut account, early) =
        (Account::new(), closed(1, Deal::Daily(DATE.succ_opt().unwrap()), 30));
    assert_eq!(account.try_send(early.clone()), Some(Reason::FutureDay));
    account.now = day::end_of(DATE);
    account.send([early.clone()]);
    assert_eq!(account.games(), [early]);
}

/// From so few ids, deals and lengths that games often cover, fork from and displace each other.
fn any_game(dice: &mut Dice) -> SyncedGame {
    let id = u64::from(dice.below(8));
    let yesterday = DATE.pred_opt().unwrap();
    let deal = [DAILY, DAILY, Deal::Daily(yesterday), Deal::Seed(id)][id as usize % 4];
    if dice.below(15) == 0 {
        return SyncedGame::new(&SavedGame::day_marker(deal.date().unwrap_or(DATE)), false);
    }
    let moves = [0, 1, 8, 19, 20, 35, 1000][dice.below(7) as usize];
    let game = Game::new(Rules::CLASSIC, deal).played_by(moves.min(5), |b| b.legal_swipes().next());
    let skipped = dice.below(2) as usize;
    let game = game.played_by(moves, |board| board.legal_swipes().take(1 + skipped).last());
    SyncedGame::new(&SavedGame::new(meta(id), &game), dice.below(3) > 0)
}

#[test]
fn the_server_and_the_app_make_the_same_of_any_games() {
    for seed in 0..100 {
        let (mut dice, mut account) = (Dice(seed), Account::new());
        let mut moment = Moment::new(account.now, [0; 32]);
        let mut player = Games::new(&mut moment);
        for _ in 0..25 {
            let game = any_game(&mut dice);
            let verified = game.verify().map(|arrival| player.merge(arrival, &mut moment));
            assert_eq!(account.try_send(game), verified.err().map(|refusal| refusal.error));
            let closed = player.closed_games().map(|game| Fingerprint::of(game, false));
            let open = player.open_ranked_games().map(|game| Fingerprint::of(game, true));
            let in_app = Vec::from_iter(BTreeSet::from_iter(closed.chain(open)));
            assert_eq!(account.fingerprints(), in_app, "seed {seed}");
            let result = player.history().day_result(DATE).map(|(_, game)| game);
            let result = result.filter(|it| merge::result_stands(it, player.open_try(DATE)));
            assert_eq!(account.ranked_score(), result.map(|it| it.score), "seed {seed}");
        }
    }
}
