//! Why a swipe was worse than the best, in one sentence.

use dobbar_protocol::{Analysis, Habit, Reason, Swipe};

use crate::{language::say, words};

/// Where no reason is proved, it gives only the chances.
pub fn explain(analysis: &Analysis, played: Swipe) -> String {
    let (Some(choice), Some(best)) = (analysis.choice(played), analysis.choices.first()) else {
        return String::new();
    };
    let (swipe, better) = (say::swipe(played), say::swipe(best.swipe));
    let Some(Reason { habit, tile, counts, risk, .. }) = choice.reason else {
        let [chance, instead] = [choice, best].map(|it| words::chance(it.chance));
        return say::only_chances(swipe, chance, better, instead);
    };
    let (tile, risk) = (tile.map(words::tile).unwrap_or_default(), words::percent(risk));
    let [count, instead] = counts.map(words::number);
    match habit {
        Habit::RiskedTheEnd if counts[0] == 1 => say::why_end_at_once(swipe, risk),
        Habit::RiskedTheEnd => say::why_end_soon(swipe, risk, count),
        Habit::LeftTheCorner => say::why_left_corner(swipe, tile),
        Habit::MissedTheCorner => say::why_missed_corner(better, tile),
        Habit::ForcedSwipe => say::why_forced(swipe, risk, tile),
        Habit::MissedJoin if counts[0] == 1 => say::why_join_at_once(better, tile),
        Habit::MissedJoin => say::why_join_soon(better, tile, count),
        Habit::UnlockedRow => say::why_unlocked(swipe, tile, better),
        Habit::SplitTwins => say::why_split(swipe, tile),
        Habit::BuriedTile => say::why_buried(swipe, tile),
        Habit::BrokeTheChain => say::why_chain(swipe, tile, better),
        Habit::MissedTwins => say::why_apart(better, tile, swipe),
        Habit::Crowded => say::why_crowded(swipe, count, instead, better),
    }
}
