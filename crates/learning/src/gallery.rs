//! The cards of "More games".

use std::collections::BTreeSet;

use dobbar_engine::{Rules, TileSet, compact};
use dobbar_games::{Games, Slot};
use dobbar_protocol::{Card, Cause, Group, RequestError};
use dobbar_views::{
    joins::can_ever_join,
    to_view::{self, TileStyler},
};

use crate::sample_game;

/// The presets, then any games of the player's own that have a score or are under way.
pub fn gallery(games: &Games) -> Vec<Card> {
    let mut all = Rules::presets();
    let begun = games.games_in_slots().map(|game| game.rules()).filter(|&r| is_under_way(games, r));
    let mut own: BTreeSet<Rules> =
        compact::collect(begun.chain(games.bests().map(|game| game.rules())));
    own.retain(|rules| *rules != Rules::CLASSIC && !all.contains(rules));
    all.extend(own);
    all.into_iter().map(|rules| card(games, rules)).collect()
}

pub fn own_card(games: &Games, rules: Rules) -> Result<Card, RequestError> {
    can_ever_join(rules).then(|| card(games, rules)).ok_or(Cause::NeverJoins.into())
}

fn card(games: &Games, rules: Rules) -> Card {
    let cells = rules.shape().cells();
    let game = sample_game(rules, |game| {
        let filling = 4 * game.board().empty_cells().count() <= cells;
        game.moves().len() >= cells * if filling { 3 } else { 8 }
    });
    Card {
        rules: to_view::rules(rules),
        group: group(rules),
        picture: TileStyler::of(&game).board(game.board()),
        best: games.best(rules),
        under_way: is_under_way(games, rules),
    }
}

fn is_under_way(games: &Games, rules: Rules) -> bool {
    games.under_way_at(Slot::New(rules)).is_some()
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
