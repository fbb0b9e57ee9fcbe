//! The cards of "More games".

use std::collections::BTreeSet;

use dobbar_engine::{Rules, TileSet};
use dobbar_protocol::{Card, Cause, Group, RequestError};

use super::sample_game;
use crate::{
    Player,
    joins::can_ever_join,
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
    all.into_iter().map(|rules| card(player, rules)).collect()
}

pub fn own_card(player: &Player, rules: Rules) -> Result<Card, RequestError> {
    can_ever_join(rules).then(|| card(player, rules)).ok_or(Cause::NeverJoins.into())
}

fn card(player: &Player, rules: Rules) -> Card {
    let cells = rules.shape().cells();
    let game = sample_game(rules, |game| {
        let filling = 4 * game.board().empty_cells().count() <= cells;
        game.moves().len() >= cells * if filling { 3 } else { 8 }
    });
    Card {
        rules: to_view::rules(rules),
        group: group(rules),
        picture: TileStyler::of(&game).board(game.board()),
        best: player.best(rules),
        under_way: player.is_under_way(rules),
    }
}

fn group(rules: Rules) -> Group {
    match rules {
        _ if !Rules::presets().contains(&rules) => Group::YourOwn,
        Rules::Sums(shape, TileSet::PowersOfTwo) if shape.sides().len() == 2 => Group::Sizes,
        Rules::Sums(_, TileSet::PowersOfTwo) => Group::Dimensions,
        Rules::Sums(..) => Group::OtherNumbers,
        Rules::Fifths | Rules::Numberwang => Group::JustForFun,
    }
}
