//! The player among their friends.

use chrono::NaiveDate;
use dobbar_friends::{Challenge, Id, Luck, Mark, Score, Seat};
use dobbar_games::SavedGame;

use crate::Player;

impl Player {
    /// None for a group that the player is not in.
    pub fn seat(&self, group: Option<Id>, today: NaiveDate) -> Option<Seat<'_>> {
        self.friends.seat(group, self.identity.in_links(today), &self.games)
    }

    /// At each of the player's groups, and then among their other friends.
    pub fn seats(&self, today: NaiveDate) -> impl Iterator<Item = Seat<'_>> {
        let groups = self.friends.groups().map(|(id, _)| Some(id));
        groups.chain([None]).filter_map(move |group| self.seat(group, today))
    }

    /// A link with no name, or from before two devices agreed on an id, is known by its moves. Load
    /// the history first.
    pub fn has_sent(&self, link: &Challenge, today: NaiveDate) -> bool {
        let (id, myself) = self.identity.in_links(today);
        if let Some(group) = link.group.as_ref().and_then(|news| self.friends.group(news.id)) {
            return link.sender_id() == group.me;
        }
        let open = self.games.games_under_way().map(|open| open.saved());
        let mut games = self.games.closed_games().chain(open);
        let is_it =
            |game: &SavedGame| luck_of(game) == link.luck && link.is_part_of(game.letters());
        let has_own_name = |name: &Option<String>| name.is_some() && *name == myself.name;
        link.sender_id() == id
            || (link.sender.iter().all(|it| has_own_name(&it.1.name)) && games.any(is_it))
    }

    /// A plain challenge to beat this game. Only the player's own goes under their name. Load the
    /// history first.
    pub fn challenge(&self, game: &SavedGame, today: NaiveDate) -> Challenge {
        let is_own = self.games.holds(game) || self.games.current().saved().covers(game);
        let score = Some(Score::of_saved(game, Mark::of(game, &self.games, today)));
        let sender = is_own.then(|| self.identity.in_links(today));
        Challenge { luck: luck_of(game), score, sender, group: None }
    }
}

fn luck_of(game: &SavedGame) -> Luck {
    Luck { rules: game.rules(), deal: game.deal() }
}

/// A game of somebody else's that came with no name.
pub fn unnamed_challenge(game: &SavedGame) -> Challenge {
    let score = Some(Score::of_saved(game, Mark::unknown(game.over)));
    Challenge { luck: luck_of(game), score, sender: None, group: None }
}
