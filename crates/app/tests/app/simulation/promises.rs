//! What one phone's player has been promised: the moves they saw, once a commit has succeeded.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use chrono::NaiveDate;
use dobbar_app::Profile;
use dobbar_games::{Arrival, GameId, SavedGame};

use crate::world::Seen;

/// The games of one profile that must never be lost.
#[derive(Default, Clone)]
pub struct Owed {
    /// How far each game had got on the screen. This does not rely on what the core commits.
    pub moves: BTreeMap<GameId, (usize, bool)>,
    pub games: Vec<SavedGame>,
}

#[derive(Default)]
pub struct Promises {
    pub owed: BTreeMap<Profile, Owed>,
    /// Since the last commit that was sent, or in one that failed.
    unsent: BTreeMap<Profile, Owed>,
    in_flight: VecDeque<(Profile, Owed)>,
    /// The ranked tries that were begun since the launch.
    begun: BTreeSet<(Profile, NaiveDate)>,
}

impl Owed {
    fn add(&mut self, other: Self) {
        for (id, (moves, ranked)) in other.moves {
            let (most, _) = self.moves.entry(id).or_insert((moves, ranked));
            *most = moves.max(*most);
        }
        for game in other.games {
            self.games.retain(|known| !game.covers(known));
            self.games.push(game);
        }
    }

    pub fn only_ranked(mut self) -> Self {
        self.moves.retain(|_, &mut (_, ranked)| ranked);
        self.games.retain(|game| game.meta.is_ranked());
        self
    }

    pub fn check_kept(&self, found: &[Arrival], place: &str) {
        let found = || found.iter().map(Arrival::game);
        for (&id, &(moves, _)) in &self.moves {
            let is_kept = found().any(|game| game.meta.id == id && game.moves() >= moves);
            assert!(is_kept, "{place} has lost move {moves} of game {id}");
        }
        for game in &self.games {
            assert!(found().any(|kept| kept.covers(game)), "{place} has lost {game:?}");
        }
    }
}

impl Promises {
    pub fn note(&mut self, seen: Seen) {
        match seen {
            Seen::CommitSent(profile, games) => {
                let mut owed = self.unsent.remove(&profile).unwrap_or_default();
                owed.games.extend(games);
                self.in_flight.push_back((profile, owed));
            }
            Seen::CommitEnded { succeeded } => {
                let (profile, owed) = self.in_flight.pop_front().unwrap();
                let to = if succeeded { &mut self.owed } else { &mut self.unsent };
                to.entry(profile).or_default().add(owed);
            }
            Seen::Launched => {
                *self = Self { owed: std::mem::take(&mut self.owed), ..Self::default() }
            }
        }
    }

    pub fn note_move(&mut self, profile: Profile, id: GameId, moves: usize, ranked: bool) {
        self.unsent.entry(profile).or_default().moves.insert(id, (moves, ranked));
    }

    pub fn is_all_committed(&self) -> bool {
        let in_flight = self.in_flight.iter().map(|(_, owed)| owed);
        self.unsent.values().chain(in_flight).all(|owed| owed.moves.is_empty())
    }

    /// Practice may be taken back.
    pub fn release(&mut self, practice: GameId) {
        let in_flight = self.in_flight.iter_mut().map(|(_, owed)| owed);
        for owed in self.owed.values_mut().chain(self.unsent.values_mut()).chain(in_flight) {
            owed.moves.remove(&practice);
        }
    }

    pub fn check_first_try(&mut self, profile: Profile, date: NaiveDate) {
        let mut games = self.owed.get(&profile).into_iter().flat_map(|owed| &owed.games);
        let had_try = games.any(|game| game.ranked_day() == Some(date));
        assert!(self.begun.insert((profile, date)) && !had_try, "{date} has a second ranked try");
    }
}
