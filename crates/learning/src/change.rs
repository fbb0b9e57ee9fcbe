//! Coins, and change made from them.

use dobbar_engine::{Rules, TileSet, change::even_and_odd_bits, text};
use dobbar_protocol::{self as wire, AskChange, Bits, Change, CoinList, Pile, RequestError};
use dobbar_views::to_view;

const FIRST_OF_A_SET: usize = 10;
/// More of one coin than this are one pile.
const TAKEN_SINGLY: usize = 4;

pub fn coins(coins: &wire::Coins) -> Result<CoinList, RequestError> {
    let coins = to_view::read_coins(coins)?;
    let values = match coins.set() {
        Some(set) => (1..).filter(|&coin| set.contains(coin)).take(FIRST_OF_A_SET).collect(),
        None => coins.up_to(text::MAX_NUMBER),
    };
    Ok(CoinList {
        coins: to_view::coins(&coins),
        values: values.iter().map(u64::to_string).collect(),
        game: coins.set().map(|set| to_view::rules(Rules::Sums(set.preset(), set))),
    })
}

pub fn change(ask: &AskChange) -> Result<Change, RequestError> {
    let coins = to_view::read_coins(&ask.coins)?;
    let amount = text::number(&ask.amount).map_err(to_view::error)?;
    let (width, [even, odd]) = (amount.max(1).ilog2() as usize + 1, even_and_odd_bits(amount));
    let bits = |value: u64| Bits { value: value.to_string(), bits: format!("{value:0width$b}") };
    Ok(Change {
        greedy: piles(&coins.greedy(amount).map_err(to_view::error)?),
        fewest: coins.fewest(amount).as_deref().map(piles),
        split: (coins.set() == Some(TileSet::A126684)).then(|| [amount, even, odd].map(bits)),
    })
}

fn piles(coins: &[u64]) -> Vec<Pile> {
    let mut owed: u64 = coins.iter().sum();
    let pile = |same: &[u64]| {
        let pile = Pile { value: same[0].to_string(), count: same.len(), owed: owed.to_string() };
        owed -= same.iter().sum::<u64>();
        pile
    };
    let size = |same: &[u64]| if same.len() > TAKEN_SINGLY { same.len() } else { 1 };
    coins.chunk_by(u64::eq).flat_map(|same| same.chunks(size(same))).map(pile).collect()
}
