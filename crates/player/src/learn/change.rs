//! The figures of "Making change".

use dobbar_engine::{
    Rules, TileSet,
    change::{self, Coins, MAX_CELLS},
    text,
};
use dobbar_protocol::{
    self as wire, AskChange, Change, Limits, Pile, RequestError, Step, Stop, Why,
};

use super::{ceiling, sample_game};
use crate::{
    Player,
    to_view::{self, TileStyler},
};

/// The tile set, if the coins are one, and the coins.
fn read_coins(coins: &wire::Coins) -> Result<(Option<TileSet>, Coins), RequestError> {
    match coins {
        wire::Coins::Set(family) => to_view::read_set(*family).map(|set| (Some(set), set.into())),
        wire::Coins::Typed(typed) => {
            Ok((typed.trim().parse().ok(), typed.parse().map_err(to_view::error)?))
        }
    }
}

/// Uses the game on the board; or, if that is not doubling, another of the player's that is.
pub fn why_it_ends(player: &Player) -> Why {
    let doubling = |rules| matches!(rules, Rules::Sums(_, TileSet::PowersOfTwo));
    let own = player.games_in_slots().find(|game| doubling(game.rules()));
    let game =
        own.cloned().unwrap_or_else(|| sample_game(Rules::CLASSIC, |g| g.moves().len() > 60));
    let (styler, total) = (TileStyler::of(&game), game.board().total());
    let greedy = Coins::from(TileSet::PowersOfTwo).greedy(total).unwrap_or_default();
    let ceiling = ceiling(game.rules());
    Why { board: styler.board(game.board()), total, greedy: styler.tiles(&greedy), ceiling }
}

pub fn change(ask: &AskChange) -> Result<Change, RequestError> {
    let (_, coins) = read_coins(&ask.coins)?;
    let amount = text::number(&ask.amount).map_err(to_view::error)?;
    let piles = |coins: Vec<u64>| {
        let pile = |same: &[u64]| Pile { value: same[0].to_string(), count: same.len() };
        coins.chunk_by(u64::eq).map(pile).collect()
    };
    let greedy = coins.greedy(amount).map_err(to_view::error)?;
    Ok(Change { greedy: piles(greedy), fewest: coins.fewest(amount).map(piles) })
}

pub fn limits(coins: &wire::Coins) -> Result<Limits, RequestError> {
    let (set, coins) = read_coins(coins)?;
    let step = |limit: change::Limit| Step {
        total: limit.total.to_string(),
        top: limit.top.to_string(),
        next: limit.next.to_string(),
    };
    let steps: Vec<Step> = change::limits(&coins, MAX_CELLS, 1).into_iter().map(step).collect();
    let stop = match set {
        _ if steps.len() == MAX_CELLS => Stop::MostCells,
        Some(_) => Stop::BeyondSearch,
        None => Stop::ListEnds,
    };
    Ok(Limits { steps, stop, suits: set.map(|set| to_view::rules(Rules::Sums(set.preset(), set))) })
}
