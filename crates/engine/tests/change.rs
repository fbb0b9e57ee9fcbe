//! The theorem, held to searches that know nothing of its recurrence.
#![cfg(test)]

use std::collections::HashSet;

use dobbar_engine::{
    Error, Rules, TileSet, VariantArray,
    change::{self, Coins, FreeGame},
};
use num_bigint::BigInt;

/// Every tile set, and some lists with which greedy change is and is not the fewest.
fn all_coins() -> impl Iterator<Item = Coins> {
    let lists = ["1", "1 5 10 25", "1 3 4", "1 7 10 90"].map(|list| list.parse().unwrap());
    TileSet::VARIANTS.iter().map(|&set| set.into()).chain(lists)
}

fn small_limits(set: &Coins, up_to: u64) -> impl Iterator<Item = (usize, u64)> + use<> {
    (1..).zip(FreeGame::targets(set)).filter(move |&(_, total)| total <= up_to)
}

fn largest_free_total(set: &Coins, cells: usize) -> u64 {
    let (mut seen, mut waiting) = (HashSet::new(), vec![Vec::new()]);
    while let Some(mut tiles) = waiting.pop() {
        tiles.sort_unstable();
        if !seen.insert(tiles.clone()) {
            continue;
        }
        if tiles.len() < cells {
            waiting.push([&tiles[..], &[1]].concat());
        }
        for chosen in 0..1u32 << tiles.len() {
            let part = |bit| (0..tiles.len()).filter(move |i| chosen >> i & 1 == bit);
            let sum: u64 = part(1).map(|i| tiles[i]).sum();
            if chosen.count_ones() > 1 && set.contains(sum) {
                waiting.push(part(0).map(|i| tiles[i]).chain([sum]).collect());
            }
        }
    }
    seen.iter().map(|tiles| tiles.iter().sum()).max().unwrap()
}

#[test]
fn exhaustive_play_reaches_exactly_g() {
    for set in all_coins() {
        assert!(small_limits(&set, 230).count() >= 3);
        for (cells, total) in small_limits(&set, 230).take(7) {
            assert_eq!(largest_free_total(&set, cells), total, "{set} on {cells}");
        }
    }
}

#[test]
fn g_is_the_least_amount_whose_greedy_change_has_k_coins() {
    for coins in all_coins() {
        for (cells, total) in small_limits(&coins, 5000) {
            let least = (1..).find(|&amount| coins.greedy(amount).unwrap().len() == cells);
            assert_eq!(least, Some(total), "{coins} on {cells}");
            assert_eq!(change::limit(&coins, cells, 1).unwrap().total, total.into());
        }
    }
}

#[test]
fn the_greedy_strategy_reaches_g_in_every_game_on_offer() {
    for set in all_coins() {
        for (cells, total) in small_limits(&set, 5000) {
            let mut game = FreeGame::new(set.clone(), cells, Vec::new()).unwrap();
            while game.greedy_step() {}
            assert_eq!((game.total(), game.is_over()), (total, true), "{set} on {cells}");
        }
    }
}

#[test]
fn a_careless_free_game_ends_short_of_its_target() {
    let mut game = FreeGame::new(TileSet::Fibonacci.into(), 3, vec![3, 3]).unwrap();
    assert!(!game.join(&[0, 1]) && !game.is_over() && game.drop_one() && !game.drop_one());
    assert_eq!((game.is_over(), game.total(), game.target()), (true, 7, 12));
}

#[test]
fn the_three_formulas_for_a302757_agree_to_64_cells() {
    let steps = change::limits(&TileSet::A126684.into(), 64, 1);
    let g: Vec<BigInt> =
        [0.into()].into_iter().chain(steps.into_iter().map(|s| s.total.into())).collect();
    for k in 1..=64 {
        assert_eq!(&g[k] * 9, (BigInt::from(1) << (2 * k + 1)) - 6 * k + 7);
        let exact = i128::try_from(&g[k]).ok().filter(|_| k < 63);
        let expected = [1, 2, 4].map(|first| exact.filter(|_| k >= first));
        assert_eq!(change::a302757(k as u8), expected);
        assert!(k < 2 || g[k] == &g[k - 1] * 4 + 2 * k - 5);
        assert!(k < 4 || g[k] == &g[k - 1] * 6 - &g[k - 2] * 9 + &g[k - 3] * 4);
    }
}

#[test]
fn every_set_agrees_with_its_tiles_found_one_by_one() {
    for &set in TileSet::VARIANTS {
        let tiles: Vec<u64> = (1..3000).filter(|&number| set.contains(number)).collect();
        assert_eq!(set.up_to(2999), tiles);
        let names: Vec<String> = tiles.iter().take(200).map(u64::to_string).collect();
        let list: Coins = names.join(",").parse().unwrap();
        for spawn in 1..100 {
            let mut listed = change::limits(&list, 64, spawn);
            listed.retain(|step| step.next.is_some());
            assert_eq!(change::limits(&set.into(), listed.len(), spawn), listed, "{set} {spawn}");
        }
        for amount in 0..700 {
            assert_eq!(Coins::from(set).fewest(amount), list.fewest(amount), "{set} {amount}");
        }
    }
}

#[test]
fn practical_numbers_match_their_definition() {
    for number in 1..=120u64 {
        let divisors = (1..=number).filter(|d| number % d == 0);
        let sums = divisors.fold(1u128, |sums, divisor| sums | sums << divisor);
        assert_eq!(TileSet::Practical.contains(number), sums.trailing_ones() as u64 > number);
    }
}

#[test]
fn greedy_is_not_fewest() {
    let coins = Coins::from(TileSet::A126684);
    assert_eq!((coins.greedy(13), coins.fewest(13)), (Ok(vec![10, 2, 1]), Some(vec![8, 5])));
    assert_eq!(coins.fewest(u64::MAX >> 5).unwrap().len(), 2);
    assert_eq!(Coins::from(TileSet::Primes).fewest(1_000_001), None);
}

#[test]
fn answers_say_where_they_stop() {
    let list: Coins = "25, 10 5,१".parse().unwrap();
    let totals = change::limits(&list, 8, 1).into_iter().map(|step| step.total);
    assert!(totals.eq([1u8, 2, 3, 4, 9, 19, 44, 69].map(Into::into)));
    assert_eq!(change::limit(&list, 1, 26), Err(Error::NoCoinThatLarge));
    let primes = TileSet::Primes.into();
    assert_eq!(change::limit(&primes, 5, 1), Err(Error::BeyondSearch { answered: 4 }));
    assert_eq!(change::limit(&primes, 65, 1), Err(Error::TooManyCells));
    assert_eq!("2,5".parse::<Coins>(), Err(Error::NoOne));
    assert_eq!(list.greedy(u64::MAX), Err(Error::TooManyCoins));
    assert!(change::limit(&TileSet::ThreeSmooth.into(), 64, 1).unwrap().total.bits() > 128);
}

#[test]
fn a_comma_inside_a_coin_is_understood_or_asked_about() {
    let read = |typed: &str| typed.parse::<Coins>().map(|coins| coins.to_string());
    for (typed, coins) in [
        ("1, 10, 100, 2,500", "1+10+100+2500"),
        ("1, 5, 1,000", "1+5+1000"),
        ("१; ५०; १,००,०००", "1+50+100000"),
        ("1,10,100", "1+10+100"),
        ("1, 50,100, 500", "1+50+100+500"),
        ("1+5+10,", "1+5+10"),
    ] {
        assert_eq!(read(typed).as_deref(), Ok(coins), "{typed}");
    }
    assert_eq!(read("1, 2,500"), Err(Error::UnclearCommas("2,500".into())));
    assert_eq!(read("1,5,1,000"), Err(Error::UnclearCommas("1,5,1,000".into())));
    for bad in ["-5", "0", "2.5", "abc"] {
        assert_eq!(read(&format!("1, {bad}")), Err(Error::NotACoin(bad.into())));
    }
    assert_eq!(
        read(&format!("{:?}", Vec::from_iter(1..=201)).replace(['[', ']'], "")),
        Err(Error::LongList)
    );
}

#[test]
fn the_ceiling_of_classic() {
    let ceiling = change::ceiling(Rules::CLASSIC).unwrap();
    assert_eq!((ceiling.total, ceiling.top), (262_140u32.into(), 131_072u32.into()));
}
