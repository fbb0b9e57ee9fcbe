//! The coach's findings as the interface draws them.

use std::collections::BTreeMap;

use dobbar_coach::{
    chance::Aim,
    judge::{Choice, Grade},
    reason::Reason,
    review::{Ending, Review},
};
use dobbar_engine::{Board, Rules};
use dobbar_protocol::{self as wire, Habit};
use dobbar_views::{
    statistics::{ReviewSummary, commonest},
    to_view::{self, TileStyler},
};

const CHART_POINTS: usize = 400;

pub fn tile(power: u8) -> wire::Tile {
    TileStyler::sample(Rules::CLASSIC).tile(1 << power.min(62))
}

fn grade(grade: Grade) -> wire::Grade {
    match grade {
        Grade::Best => wire::Grade::Best,
        Grade::Good => wire::Grade::Good,
        Grade::Inaccuracy => wire::Grade::Inaccuracy,
        Grade::Mistake => wire::Grade::Mistake,
        Grade::Blunder => wire::Grade::Blunder,
    }
}

fn reason(reason: Reason, after: &wire::Board) -> wire::Reason {
    let plain = |habit| wire::Reason { habit, tile: None, cell: None, counts: [0; 2], risk: 0.0 };
    let at = |habit, cell: usize| wire::Reason {
        tile: after.cells.get(cell).copied().flatten(),
        cell: Some(cell),
        ..plain(habit)
    };
    match reason {
        Reason::RiskedTheEnd { moves, risk } => {
            wire::Reason { counts: [moves.into(), 0], risk, ..plain(Habit::RiskedTheEnd) }
        }
        Reason::LeftTheCorner { cell } => at(Habit::LeftTheCorner, cell),
        Reason::MissedTheCorner { cell } => at(Habit::MissedTheCorner, cell),
        Reason::ForcedSwipe { cell, risk } => wire::Reason { risk, ..at(Habit::ForcedSwipe, cell) },
        Reason::MissedJoin { power, swipes } => wire::Reason {
            tile: Some(tile(power)),
            counts: [swipes.into(), 0],
            ..plain(Habit::MissedJoin)
        },
        Reason::UnlockedRow { cell } => at(Habit::UnlockedRow, cell),
        Reason::SplitTwins { cell } => at(Habit::SplitTwins, cell),
        Reason::BuriedTile { cell } => at(Habit::BuriedTile, cell),
        Reason::BrokeTheChain { cell } => at(Habit::BrokeTheChain, cell),
        Reason::MissedTwins { cell } => at(Habit::MissedTwins, cell),
        Reason::Crowded { free, instead } => {
            wire::Reason { counts: [free, instead], ..plain(Habit::Crowded) }
        }
    }
}

pub fn analysis(board: &Board, aim: Aim, choices: &[Choice]) -> wire::Analysis {
    let most = choices.first().map_or(0.0, |best| best.chance);
    let choice = |(rank, choice): (usize, &Choice)| {
        let after = to_view::slide(board, choice.swipe);
        wire::Choice {
            swipe: to_view::swipe(choice.swipe),
            chance: choice.chance,
            grade: grade(if rank == 0 {
                Grade::Best
            } else {
                Grade::of_chance(choice.chance, most)
            }),
            reason: choice.reason.map(|it| reason(it, &after.board)),
            sure_in: choice.sure_in,
            after,
        }
    };
    wire::Analysis {
        board: TileStyler::sample(Rules::CLASSIC).board(board),
        goal: tile(aim.goal),
        choices: choices.iter().enumerate().map(choice).collect(),
    }
}

pub fn chances(review: &Review) -> wire::Chances {
    let moves = review.survey.chances.len().saturating_sub(1);
    let steps = moves.clamp(1, CHART_POINTS);
    let chances = (0..=steps).map(|step| review.chance_after(step * moves / steps)).collect();
    wire::Chances { goal: tile(review.survey.aim.goal), chances }
}

pub fn summary(review: &Review) -> ReviewSummary {
    let mut habits = BTreeMap::new();
    for found in review.mistakes().filter_map(|at| review.moves[at].reason()) {
        *habits.entry(reason(found, &wire::Board::default()).habit).or_default() += 1;
    }
    ReviewSummary { accuracy: review.accuracy(), habits }
}

pub fn findings(review: &Review) -> wire::Findings {
    let faulted =
        review.moves.iter().enumerate().filter(|(_, judged)| judged.grade() > Grade::Good);
    let faults = faulted.map(|(at, it)| wire::Fault {
        at,
        played: to_view::swipe(it.played),
        grade: grade(it.grade()),
    });
    wire::Findings {
        accuracy: review.accuracy(),
        faults: faults.collect(),
        ending: match review.ending() {
            Ending::LostAt(at) => wire::Ending::LostAt(at),
            Ending::Slips => wire::Ending::Slips,
            Ending::Luck => wire::Ending::Luck,
            Ending::Unfinished => wire::Ending::Unfinished,
        },
        commonest: commonest([&summary(review)]),
    }
}
