//! `limit` and `change`. Numbers are strings in JSON, because they outgrow 53 bits.

use dobbar_engine::{
    change::{self, Coins},
    text,
};
use serde_json::json;

use crate::{Answer, Outcome};

pub fn limit(tiles: &str, cells: &str, largest_spawn: &str) -> Outcome {
    let cells = usize::try_from(text::number(cells)?).unwrap_or(usize::MAX);
    let limit = change::limit(&tiles.parse()?, cells, text::number(largest_spawn)?)?;
    let (total, top) = (limit.total.to_string(), limit.top.to_string());
    Ok(Answer {
        text: format!("On {cells} cells the total is at most {total}, and a tile at most {top}."),
        json: json!({"total": total, "top": top}),
    })
}

pub fn change(tiles: &str, amount: &str) -> Outcome {
    let (coins, amount): (Coins, _) = (tiles.parse()?, text::number(amount)?);
    let words = |coins: Vec<u64>| Vec::from_iter(coins.iter().map(u64::to_string));
    let (greedy, fewest) = (words(coins.greedy(amount)?), coins.fewest(amount).map(words));
    let sum = |coins: &[String]| match coins.len() {
        0 => "no coins".into(),
        1 => format!("{} (1 coin)", coins[0]),
        count => format!("{} ({count} coins)", coins.join(" + ")),
    };
    let unknown = format!("not worked out above {}", change::FEWEST_UP_TO);
    Ok(Answer {
        text: format!(
            "Greedy: {}\nFewest: {}",
            sum(&greedy),
            fewest.as_deref().map_or(unknown, sum)
        ),
        json: json!({"greedy": greedy, "fewest": fewest}),
    })
}
