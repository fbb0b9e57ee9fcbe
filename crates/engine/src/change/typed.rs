//! Reads a list of coins as people type one. A comma may part two coins or group one coin's digits.

use super::MAX_COINS;
use crate::{Error, compact, error::excerpt, text};

/// In rising order, starting with 1.
pub(super) fn read_list(typed: &str) -> Result<Vec<u64>, Error> {
    let tidied = text::tidy(typed);
    let words = tidied.split([' ', ';', '+']).map(|word| word.trim_matches(','));
    let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
    let (parted, grouped) = (read(&words, false), read(&words, true));
    let mut coins = match (parted, grouped) {
        (Ok(parted), Ok(grouped)) if parted != grouped => {
            match [&parted, &grouped].map(|coins| is_in_order(coins)) {
                [true, false] => parted,
                [false, true] => grouped,
                _ => return Err(unclear(words.into_iter().find(|word| is_grouped(word)))),
            }
        }
        (Ok(coins), _) | (_, Ok(coins)) => coins,
        (_, Err(error)) => return Err(error),
    };
    compact::sort_by_key(&mut coins, |&coin| coin);
    coins.dedup();
    if coins.len() > MAX_COINS { Err(Error::LongList) } else { Ok(coins) }
}

fn read(words: &[&str], commas_group: bool) -> Result<Vec<u64>, Error> {
    let mut coins = Vec::new();
    for &word in words {
        let parts_coins = !(commas_group && is_grouped(word));
        for coin in word.split(|c| c == ',' && parts_coins).filter(|coin| !coin.is_empty()) {
            coins.push(match text::number(coin) {
                _ if coin != word && coin.len() == 3 && coin.starts_with('0') => {
                    return Err(unclear(Some(word)));
                }
                Ok(coin @ 1..) => coin,
                Err(Error::NumberTooLarge) => return Err(Error::NumberTooLarge),
                _ => return Err(Error::NotACoin(excerpt(coin))),
            });
        }
    }
    if coins.contains(&1) { Ok(coins) } else { Err(Error::NoOne) }
}

fn is_grouped(word: &str) -> bool {
    word.contains(',') && text::number(word).is_ok()
}

fn is_in_order(coins: &[u64]) -> bool {
    coins.is_sorted_by(|a, b| a < b) || coins.is_sorted_by(|a, b| a > b)
}

fn unclear(word: Option<&str>) -> Error {
    Error::UnclearCommas(excerpt(word.unwrap_or_default()))
}
