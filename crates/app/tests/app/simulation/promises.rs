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
    pub moves: BTreeMap<GameId, usize>,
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
    /// Of players who were split in two. Each must be with some player.
    pub moved: Owed,
    /// Players whose removal began. Any part of their files may be left.
    pub doomed: BTreeSet<Profile>,
    /// The player whom the user is removing.
    pub given_up: Option<Profile>,
}

impl Owed {
    fn add(&mut self, other: Self) {
        for (id, moves) in other.moves {
            let most = self.moves.entry(id).or_default();
            *most = moves.max(*most);
        }
        for game in other.games {
            self.games.retain(|known| !game.covers(known));
            self.games.push(game);
        }
    }

    pub fn check_kept(&self, found: &[Arrival], place: &str) {
        let found = || found.iter().map(Arrival::game);
        for (&id, &moves) in &self.moves {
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
                if self.doomed.contains(&profile) {
                    return;
                }
                let to = if succeeded { &mut self.owed } else { &mut self.unsent };
                to.entry(profile).or_default().add(owed);
            }
            Seen::RemovalSent(profile) => {
                let owed = self.owed.remove(&profile).filter(|_| self.given_up != Some(profile));
                self.moved.add(owed.unwrap_or_default());
                self.unsent.remove(&profile);
                self.doomed.insert(profile);
            }
            Seen::Launched => {
                self.unsent.clear();
                self.in_flight.clear();
                self.begun.clear();
            }
        }
    }

    pub fn give_up(&mut self, profile: Profile, games: &[Arrival]) {
        let is_kept = |id: GameId| games.iter().all(|it| it.game().meta.id != id);
        self.moved.moves.retain(|&id, _| is_kept(id));
        self.moved.games.retain(|game| is_kept(game.meta.id));
        self.given_up = Some(profile);
    }

    pub fn note_move(&mut self, profile: Profile, id: GameId, moves: usize) {
        self.unsent.entry(profile).or_default().moves.insert(id, moves);
    }

    pub fn is_all_committed(&self) -> bool {
        let in_flight = self.in_flight.iter().map(|(_, owed)| owed);
        self.unsent.values().chain(in_flight).all(|owed| owed.moves.is_empty())
    }

    /// Practice may be taken back.
    pub fn release(&mut self, practice: GameId) {
        let in_flight = self.in_flight.iter_mut().map(|(_, owed)| owed);
        for owed in self
            .owed
            .values_mut()
            .chain(self.unsent.values_mut())
            .chain(in_flight)
            .chain([&mut self.moved])
        {
            owed.moves.remove(&practice);
        }
    }

    pub fn check_first_try(&mut self, profile: Profile, date: NaiveDate) {
        let mut games = self.owed.get(&profile).into_iter().flat_map(|owed| &owed.games);
        let had_try = games.any(|game| game.ranked_day() == Some(date));
        assert!(self.begun.insert((profile, date)) && !had_try, "{date} has a second ranked try");
    }
}
