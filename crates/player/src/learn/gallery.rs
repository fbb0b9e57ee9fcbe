//! The cards of "More games".

use std::collections::BTreeSet;

use dobbar_engine::Rules;
use dobbar_protocol::Card;

use super::sample_game;
use crate::{
    Player,
    to_view::{self, TileStyler},
};

/// The presets, then any games of the player's own that have a score or are under way.
pub fn gallery(player: &Player) -> Vec<Card> {
    let mut all = Rules::presets();
    let begun =
        player.games_in_slots().map(|game| game.rules()).filter(|&r| player.is_under_way(r));
    let mut own: BTreeSet<Rules> = begun.chain(player.bests().map(|game| game.rules())).collect();
    own.retain(|rules| *rules != Rules::CLASSIC && !all.contains(rules));
    all.extend(own);
    let card = |rules: Rules| {
        let cells = rules.shape().cells();
        let game = sample_game(rules, |game| {
            let filling = 4 * game.board().empty_cells().count() <= cells;
            game.moves().len() >= cells * if filling { 3 } else { 8 }
        });
        Card {
            rules: to_view::rules(rules),
            picture: TileStyler::of(&game).board(game.board()),
            best: player.best(rules),
            under_way: player.is_under_way(rules),
        }
    };
    all.into_iter().map(card).collect()
}
