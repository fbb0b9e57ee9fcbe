//! Every closed game, merged by id.

mod entry;

use chrono::NaiveDate;
use litemap::LiteMap;

use crate::{
    GameId, SavedGame,
    merge::{self, Addition},
};

#[derive(Debug, Default)]
pub struct History {
    /// A game keeps its place for good, so the interface can name it by that.
    games: Vec<SavedGame>,
    /// Places, by identity and then by moves. No game here covers another, so a newcomer can cover,
    /// or be covered by, only its two neighbours in this order.
    sorted: Vec<u32>,
    day_results: LiteMap<NaiveDate, usize>,
    /// Entries in the file that are damaged, or from a newer version.
    unreadable: usize,
}

impl History {
    pub fn games(&self) -> &[SavedGame] {
        &self.games
    }

    /// Growing in one step leaves no outgrown copies behind in the allocator.
    pub(crate) fn reserve(&mut self, games: usize) {
        self.games.reserve(games);
        self.sorted.reserve(games);
    }

    /// False if nothing changed.
    pub(crate) fn add(&mut self, game: SavedGame) -> bool {
        let (position, addition) = self.search(&game);
        let place = match addition {
            Addition::Known => match self.lacking_times(&game).filter(|_| game.times().is_some()) {
                Some(place) => place,
                None => return false,
            },
            Addition::Replaces(place) => place,
            Addition::New => {
                self.sorted.insert(position, self.games.len() as u32);
                self.games.len()
            }
        };
        if let Some(date) = game.ranked_day().filter(|_| game.is_game())
            && self.day_result(date).is_none_or(|(_, held)| merge::is_days_result(&game, held))
        {
            self.day_results.insert(date, place);
        }
        match self.games.get_mut(place) {
            Some(shorter) => *shorter = game,
            None => self.games.push(game),
        }
        true
    }

    /// The place of this very game, if it is here with no times.
    fn lacking_times(&self, game: &SavedGame) -> Option<usize> {
        let is_same = |known: &SavedGame| known.covers(game) && known.moves() == game.moves();
        self.with_id(game.meta.id).find(|it| it.1.times().is_none() && is_same(it.1)).map(|it| it.0)
    }

    pub(crate) fn with_id(&self, id: GameId) -> impl Iterator<Item = (usize, &SavedGame)> {
        let first = self.sorted.partition_point(|&place| self.games[place as usize].meta.id < id);
        let games =
            self.sorted[first..].iter().map(|&place| (place as usize, &self.games[place as usize]));
        games.take_while(move |(_, game)| game.meta.id == id)
    }

    /// Where a game belongs in `sorted`, and how it relates to the games there.
    fn search(&self, game: &SavedGame) -> (usize, Addition<usize>) {
        let at = |&place: &u32| (place as usize, &self.games[place as usize]);
        let wanted = (game.identity(), game.letters());
        let position = self.sorted.partition_point(|place| {
            let (_, known) = at(place);
            (known.identity(), known.letters()) < wanted
        });
        let neighbours = self.sorted[position.saturating_sub(1)..].iter().take(2).map(at);
        (position, merge::addition(game, neighbours))
    }

    pub fn covers(&self, game: &SavedGame) -> bool {
        self.search(game).1 == Addition::Known
    }

    /// Whether any way that this game went has been finished.
    pub(crate) fn has_finished(&self, game: &SavedGame) -> bool {
        let (before, after) = self.sorted.split_at(self.search(game).0);
        let is_same = |place: &&u32| self.games[**place as usize].identity() == game.identity();
        let mut ways =
            before.iter().rev().take_while(is_same).chain(after.iter().take_while(is_same));
        ways.any(|&place| self.games[place as usize].over)
    }

    /// Entries of the file that were left out.
    pub fn unreadable(&self) -> usize {
        self.unreadable
    }

    /// The closed try that counts for a day, and its place.
    pub fn day_result(&self, date: NaiveDate) -> Option<(usize, &SavedGame)> {
        self.day_results.get(&date).map(|&place| (place, &self.games[place]))
    }

    pub fn day_results(&self) -> impl Iterator<Item = &SavedGame> {
        self.day_results.values().map(|&place| &self.games[place])
    }
}
