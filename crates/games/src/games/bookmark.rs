//! Telling the games that were played before some moment from those played since, with no clock.

use serde::{Deserialize, Serialize};

use super::Games;
use crate::{Arrival, GameId, Resumable};

/// This is stored: see docs/formats.md. The default comes before every game.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Bookmark {
    /// The number of games in the history, and the last of them, in case one before it is damaged.
    closed: usize,
    last: Option<GameId>,
    open: Vec<Resumable>,
}

impl Games {
    /// Load the history first.
    pub fn bookmark(&self) -> Bookmark {
        let closed = self.history.games();
        Bookmark {
            closed: closed.len(),
            last: closed.last().map(|game| game.meta.id),
            open: self.games_under_way().map(|open| open.resumable()).collect(),
        }
    }

    /// The games before the bookmark, and those since. One that has been played on since is in both,
    /// and before the bookmark it stands as it did then. Load the history first.
    pub fn split_at(&self, bookmark: &Bookmark) -> [Vec<Arrival>; 2] {
        let mut earlier = self.history.games().iter().take(bookmark.closed);
        let closed =
            earlier.rposition(|game| Some(game.meta.id) == bookmark.last).map_or(0, |at| at + 1);
        let [mut before, mut since] = [Vec::new(), Vec::new()];
        for (place, arrival) in self.arrivals().into_iter().enumerate() {
            let game = arrival.game();
            let was_open = bookmark.open.iter().find(|it| it.game.identity() == game.identity());
            match was_open.map_or(place < closed, |then| then.game.covers(game)) {
                true => before.push(arrival),
                false => since.push(arrival),
            }
        }
        let is_kept = |then: &&Resumable| before.iter().any(|it| it.game().covers(&then.game));
        let played_on = Vec::from_iter(bookmark.open.iter().filter(|then| !is_kept(then)).cloned());
        before.extend(played_on.into_iter().map(|then| Arrival::Open(then.into())));
        [before, since]
    }
}
