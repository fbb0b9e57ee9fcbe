//! Why a swipe is the best, or worse than the best, in one sentence.

use dobbar_protocol::{Analysis, Flaw, Hint, Merit, Reason, Swipe, Why};

use crate::{language::say, words};

pub fn recommend(Hint { swipe, why }: Hint) -> String {
    let swipe = say::swipe(swipe);
    let Some(Why { merit, tile, swipes, chance }) = why else { return say::best_is(swipe) };
    let tile = tile.map(words::tile).unwrap_or_default();
    match merit {
        Merit::OnlySwipe => say::best_only(swipe),
        Merit::Sure if swipes > 1 => say::best_sure(swipe, tile, words::number(swipes)),
        Merit::Sure | Merit::Joins => say::best_joins(swipe, tile),
        Merit::Solved => say::best_solved(swipe, words::exact_chance(chance), tile),
        Merit::Safest => say::best_safest(swipe),
        Merit::TakesTheCorner => say::best_takes_corner(swipe, tile),
        Merit::AvoidsForcedSwipe => say::best_not_forced(swipe, tile),
        Merit::LocksTheRow => say::best_locks(swipe, tile),
        Merit::LinesUpTwins => say::best_lines_up(swipe, tile),
        Merit::KeepsTheCorner => say::best_keeps_corner(swipe, tile),
        Merit::MakesRoom => say::best_makes_room(swipe),
        Merit::KeepsOrder => say::best_keeps_order(swipe),
    }
}

/// Empty for a swipe that is good.
pub fn explain(analysis: &Analysis, played: Swipe) -> String {
    let reason = analysis.choice(played).and_then(|choice| choice.reason);
    let Some((Reason { flaw, tile, counts, risk, .. }, best)) = reason.zip(analysis.hint()) else {
        return String::new();
    };
    let (swipe, better) = (say::swipe(played), say::swipe(best.swipe));
    if let [Some(own), Some(most)] =
        [played, best.swipe].map(|it| analysis.choice(it).filter(|it| it.is_exact))
    {
        return say::why_solved(
            swipe,
            words::exact_chance(own.chance),
            better,
            words::exact_chance(most.chance),
        );
    }
    let (tile, risk) = (tile.map(words::tile).unwrap_or_default(), words::percent(risk));
    let [count, instead] = counts.map(words::number);
    match flaw {
        Flaw::RiskedTheEnd if counts[0] == 1 => say::why_end_at_once(swipe, risk, better),
        Flaw::RiskedTheEnd => say::why_end_soon(swipe, count, risk, better),
        Flaw::LeftTheCorner => say::why_left_corner(swipe, tile, better),
        Flaw::MissedTheCorner => say::why_missed_corner(better, tile),
        Flaw::ForcedSwipe => say::why_forced(swipe, tile, risk, better),
        Flaw::MissedJoin if counts[0] == 1 => say::why_join_at_once(better, tile),
        Flaw::MissedJoin => say::why_join_soon(better, tile, count),
        Flaw::UnlockedRow => say::why_unlocked(swipe, tile, better),
        Flaw::SplitTwins => say::why_split(swipe, tile),
        Flaw::BuriedTile => say::why_buried(swipe, tile),
        Flaw::BrokeTheChain => say::why_chain(swipe, tile, better),
        Flaw::MissedTwins => say::why_apart(better, tile, swipe),
        Flaw::Crowded => say::why_crowded(swipe, count, instead, better),
        Flaw::AwayFromTheCorner => say::why_away(better, tile),
        Flaw::FewerJoins => say::why_fewer_joins(swipe, better),
        Flaw::MixedSizes => say::why_mixed(swipe, better),
        Flaw::HarderBoard => say::why_harder(swipe, better),
    }
}
