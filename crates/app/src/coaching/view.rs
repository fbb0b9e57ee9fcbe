//! The coach's findings as the interface draws them.

use dobbar_coach::{
    bitboard::Bitboard,
    habits::Habit,
    judge::{Choice, Grade, Verdict},
    merit::Merit,
    reason::Reason,
    review::{Ending, Review},
};
use dobbar_engine::{Board, Rules, Swipe};
use dobbar_protocol::{self as wire, Flaw, Frame};
use dobbar_views::to_view::{self, TileStyler};

const CHART_POINTS: usize = 400;
/// Each took about half the moves of the next, so more would crowd the chart's left end.
const TILES_ON_THE_CHART: usize = 3;

pub fn tile(power: u8) -> wire::Tile {
    TileStyler::sample(Rules::CLASSIC).tile(1 << power.min(62))
}

pub fn still(board: Bitboard) -> Frame {
    Frame { board: TileStyler::sample(Rules::CLASSIC).board(&board.board()), ..Frame::default() }
}

/// A swipe from one board, with whatever new tile the other has.
pub fn moving(from: Bitboard, swipe: Swipe, to: Bitboard) -> Frame {
    let (mut frame, board) = (to_view::slide(&from.board(), swipe), still(to).board);
    let appeared =
        (0..board.cells.len()).find(|&cell| board.cells[cell] != frame.board.cells[cell]);
    frame.motion.iter_mut().for_each(|motion| motion.appeared = appeared);
    Frame { board, ..frame }
}

pub fn grade(grade: Grade) -> wire::Grade {
    match grade {
        Grade::Best => wire::Grade::Best,
        Grade::Good => wire::Grade::Good,
        Grade::Inaccuracy => wire::Grade::Inaccuracy,
        Grade::Mistake => wire::Grade::Mistake,
        Grade::Blunder => wire::Grade::Blunder,
    }
}

fn reason(reason: Reason, after: &wire::Board) -> wire::Reason {
    let plain = |flaw| wire::Reason { flaw, tile: None, cell: None, counts: [0; 2], risk: 0.0 };
    let at = |flaw, cell: usize| wire::Reason {
        tile: after.cells.get(cell).copied().flatten(),
        cell: Some(cell),
        ..plain(flaw)
    };
    match reason {
        Reason::RiskedTheEnd { moves, risk } => {
            wire::Reason { counts: [moves.into(), 0], risk, ..plain(Flaw::RiskedTheEnd) }
        }
        Reason::LeftTheCorner { cell } => at(Flaw::LeftTheCorner, cell),
        Reason::MissedTheCorner { cell } => at(Flaw::MissedTheCorner, cell),
        Reason::ForcedSwipe { cell, risk } => wire::Reason { risk, ..at(Flaw::ForcedSwipe, cell) },
        Reason::MissedJoin { power, swipes } => wire::Reason {
            tile: Some(tile(power)),
            counts: [swipes.into(), 0],
            ..plain(Flaw::MissedJoin)
        },
        Reason::UnlockedRow { cell } => at(Flaw::UnlockedRow, cell),
        Reason::SplitTwins { cell } => at(Flaw::SplitTwins, cell),
        Reason::BuriedTile { cell } => at(Flaw::BuriedTile, cell),
        Reason::BrokeTheChain { cell } => at(Flaw::BrokeTheChain, cell),
        Reason::MissedTwins { cell } => at(Flaw::MissedTwins, cell),
        Reason::Crowded { free, instead } => {
            wire::Reason { counts: [free, instead], ..plain(Flaw::Crowded) }
        }
        Reason::AwayFromTheCorner { cell } => at(Flaw::AwayFromTheCorner, cell),
        Reason::FewerJoins => plain(Flaw::FewerJoins),
        Reason::MixedSizes => plain(Flaw::MixedSizes),
        Reason::HarderBoard => plain(Flaw::HarderBoard),
    }
}

fn twin(verdict: &Verdict) -> Option<wire::Tile> {
    verdict.solution.as_ref().map(|it| tile(it.ending.twin()))
}

fn why(merit: Merit, verdict: &Verdict, best: &wire::Choice) -> wire::Why {
    let (goal, after) = (tile(verdict.goal), &best.after.board);
    let plain = |merit| wire::Why { merit, tile: None, swipes: 0, chance: best.chance };
    let at = |merit, cell: usize| wire::Why {
        tile: after.cells.get(cell).copied().flatten(),
        ..plain(merit)
    };
    match merit {
        Merit::OnlySwipe => plain(wire::Merit::OnlySwipe),
        Merit::Sure { swipes } => {
            wire::Why { tile: Some(goal), swipes, ..plain(wire::Merit::Sure) }
        }
        Merit::Solved => wire::Why { tile: twin(verdict), ..plain(wire::Merit::Solved) },
        Merit::Safest => plain(wire::Merit::Safest),
        Merit::TakesTheCorner { cell } => at(wire::Merit::TakesTheCorner, cell),
        Merit::AvoidsForcedSwipe { cell } => at(wire::Merit::AvoidsForcedSwipe, cell),
        Merit::Joins { cell } => at(wire::Merit::Joins, cell),
        Merit::LocksTheRow { cell } => at(wire::Merit::LocksTheRow, cell),
        Merit::LinesUpTwins { cell } => at(wire::Merit::LinesUpTwins, cell),
        Merit::KeepsTheCorner { cell } => at(wire::Merit::KeepsTheCorner, cell),
        Merit::MakesRoom => plain(wire::Merit::MakesRoom),
        Merit::KeepsOrder => plain(wire::Merit::KeepsOrder),
    }
}

pub fn habit(habit: Habit) -> wire::Habit {
    match habit {
        Habit::Corner => wire::Habit::Corner,
        Habit::Row => wire::Habit::Row,
        Habit::Beside => wire::Habit::Beside,
        Habit::Return => wire::Habit::Return,
    }
}

pub fn analysis(board: &Board, verdict: &Verdict) -> wire::Analysis {
    let choice = |choice: &Choice| {
        let after = to_view::slide(board, choice.swipe);
        wire::Choice {
            swipe: to_view::swipe(choice.swipe),
            chance: choice.chance,
            grade: grade(choice.grade),
            reason: choice.reason.map(|it| reason(it, &after.board)),
            sure_in: choice.sure_in,
            is_exact: verdict.solution.as_ref().is_some_and(|it| it.chance(choice.swipe).is_some()),
            after,
        }
    };
    let (goal, choices) = (tile(verdict.goal), Vec::from_iter(verdict.choices.iter().map(choice)));
    let why = verdict.merit.zip(choices.first()).map(|(merit, best)| why(merit, verdict, best));
    wire::Analysis {
        board: TileStyler::sample(Rules::CLASSIC).board(board),
        goal,
        choices,
        why,
        solved: twin(verdict),
    }
}

/// As far as it has got, in a game of this many moves.
pub fn review(review: &Review, moves: usize) -> wire::Review {
    let is_done = review.moves.len() == moves;
    let last = review.moves.len().saturating_sub((!is_done).into());
    let steps = last.clamp(1, CHART_POINTS);
    let pairs = review.judged().zip(review.judged().skip(1));
    let made = pairs.filter(|((_, before), (_, after))| after.goal > before.goal);
    let mut made = Vec::from_iter(made.map(|((_, before), (at, _))| (at, tile(before.goal))));
    made.drain(..made.len().saturating_sub(TILES_ON_THE_CHART));
    wire::Review {
        progress: last as f32 / moves.max(1) as f32,
        chances: (0..=steps).map(|step| review.chance_after(step * last / steps)).collect(),
        made,
        findings: is_done.then(|| findings(review)),
    }
}

fn findings(review: &Review) -> wire::Findings {
    let faulted = review.judged().filter(|(_, it)| it.played.grade > Grade::Good);
    let faults = Vec::from_iter(faulted.map(|(at, it)| wire::Fault {
        at,
        grade: grade(it.played.grade),
        chance: review.chance_after(at),
    }));
    let reasons = review.mistakes().filter_map(|it| it.1.played.reason);
    let flaws = Vec::from_iter(reasons.map(|it| reason(it, &wire::Board::default()).flaw));
    wire::Findings {
        commonest: flaws
            .iter()
            .copied()
            .max_by_key(|flaw| flaws.iter().filter(|&it| it == flaw).count()),
        accuracy: review.accuracy(),
        good: review.judged().count() - faults.len(),
        faults,
        ending: match review.ending() {
            Ending::LostAt(at) => wire::Ending::LostAt(at),
            Ending::Slips => wire::Ending::Slips,
            Ending::Luck => wire::Ending::Luck,
            Ending::Unfinished => wire::Ending::Unfinished,
        },
    }
}
