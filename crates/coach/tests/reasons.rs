//! Every reason that the coach gives on thousands of boards is checked with the plain engine.
#![cfg(test)]

use std::collections::BTreeSet;

use dobbar_coach::{
    dice::Dice,
    downgrade::to_bitboard,
    imitator::{Imitator, Style},
    reason::Reason,
};
use dobbar_engine::{Board, Deal, Path, Swipe};

const CORNERS: [usize; 4] = [0, 3, 12, 15];

fn slid(board: &Board, swipe: Swipe) -> (Board, Vec<Path>) {
    let (mut board, mut paths) = (board.clone(), Vec::new());
    board.slide_tracing(swipe, |path| paths.push(path));
    (board, paths)
}

fn replies(board: &Board) -> impl Iterator<Item = (Board, Vec<Path>)> {
    board.legal_swipes().map(|swipe| slid(board, swipe))
}

fn mean_over_tiles(after: &Board, value: impl Fn(&Board) -> f32) -> f32 {
    let empty = after.empty_cells().count();
    let with = |nth, is_four| {
        let mut board = after.clone();
        board.place(nth, is_four);
        value(&board)
    };
    (0..empty).map(|nth| 0.9 * with(nth, false) + 0.1 * with(nth, true)).sum::<f32>() / empty as f32
}

fn risk_of_the_end(after: &Board, moves: u8) -> f32 {
    mean_over_tiles(after, |board| match moves {
        1 => f32::from(board.is_over()),
        _ => replies(board).map(|(next, _)| risk_of_the_end(&next, moves - 1)).fold(1.0, f32::min),
    })
}

fn makes(paths: &[Path], tile: u64) -> bool {
    paths.iter().any(|path| path.joins && 2 * path.tile == tile)
}

fn is_sure((after, paths): &(Board, Vec<Path>), tile: u64, swipes: u8) -> bool {
    let fails =
        |board: &Board| f32::from(!replies(board).any(|next| is_sure(&next, tile, swipes - 1)));
    makes(paths, tile) || (swipes > 1 && mean_over_tiles(after, fails) == 0.0)
}

fn is_cornered(board: &Board) -> bool {
    CORNERS.iter().any(|&cell| board.cells()[cell] == board.top())
}

fn neighbours(board: &Board, cell: usize) -> Vec<u64> {
    let beside = [(!cell.is_multiple_of(4), -1), (cell % 4 < 3, 1), (cell > 3, -4), (cell < 12, 4)];
    beside
        .into_iter()
        .filter(|it| it.0)
        .map(|(_, step)| board.cells()[cell.wrapping_add_signed(step)])
        .collect()
}

/// Whether some swipe would move or join any tile of a line that starts from this corner.
fn loose_lines(board: &Board, corner: usize) -> [bool; 2] {
    [[Swipe::Left, Swipe::Right], [Swipe::Up, Swipe::Down]].map(|along| {
        let is_in_line = |cell: usize| {
            if along[0] == Swipe::Left { cell / 4 == corner / 4 } else { cell % 4 == corner % 4 }
        };
        along.iter().any(|&swipe| {
            slid(board, swipe).1.iter().any(|it| is_in_line(it.from) && it.from != it.to)
        })
    })
}

fn is_true(
    reason: Reason,
    before: &Board,
    played: &(Board, Vec<Path>),
    best: &(Board, Vec<Path>),
) -> bool {
    let (worse, better) = (&played.0, &best.0);
    let has_twins = |board: &Board, tile| replies(board).any(|(_, paths)| makes(&paths, 2 * tile));
    match reason {
        Reason::RiskedTheEnd { moves, risk } => {
            (risk_of_the_end(worse, moves) - risk).abs() < 1e-4
                && risk_of_the_end(better, moves) < risk
        }
        Reason::LeftTheCorner { cell } => {
            worse.cells()[cell] == before.top()
                && is_cornered(before)
                && is_cornered(better)
                && !is_cornered(worse)
        }
        Reason::MissedTheCorner { cell } => {
            worse.cells()[cell] == better.top() && is_cornered(better) && !is_cornered(worse)
        }
        Reason::ForcedSwipe { cell, risk } => {
            let is_forced = |board: &Board| {
                !board.is_over() && replies(board).all(|(next, _)| !is_cornered(&next))
            };
            let forced = |after| mean_over_tiles(after, |board| f32::from(is_forced(board)));
            worse.cells()[cell] == worse.top()
                && (forced(worse) - risk).abs() < 1e-4
                && forced(better) < risk
        }
        Reason::MissedJoin { power, swipes } => {
            is_sure(best, 1 << power, swipes) && !is_sure(played, 1 << power, swipes)
        }
        Reason::UnlockedRow { cell } => {
            let [is_loose, would_be] = [worse, better].map(|board| loose_lines(board, cell));
            worse.cells()[cell] == worse.top()
                && (0..2).any(|line| is_loose[line] && !would_be[line])
        }
        Reason::SplitTwins { cell } => {
            let tile = worse.cells()[cell];
            let are_kept = makes(&best.1, 2 * tile) || has_twins(better, tile);
            has_twins(before, tile)
                && !makes(&played.1, 2 * tile)
                && !has_twins(worse, tile)
                && are_kept
        }
        Reason::BuriedTile { cell } => {
            worse.cells()[cell] > 0
                && neighbours(worse, cell).iter().all(|&tile| tile >= 4 * worse.cells()[cell])
        }
        Reason::BrokeTheChain { cell } => {
            let (tile, top) = (worse.cells()[cell], worse.top());
            let touch = |board: &Board| {
                (0..16).any(|at| board.cells()[at] == tile && neighbours(board, at).contains(&top))
            };
            touch(better) && !touch(worse)
        }
        Reason::MissedTwins { cell } => {
            let tile = worse.cells()[cell];
            has_twins(better, tile) && !has_twins(worse, tile) && !makes(&played.1, 2 * tile)
        }
        Reason::Crowded { free, instead } => {
            [worse, better].map(|board| board.empty_cells().count() as u32) == [free, instead]
                && free < instead
        }
        Reason::AwayFromTheCorner { cell } => {
            let steps = |board: &Board| {
                let tops = (0..16).filter(|&at| board.cells()[at] == board.top());
                tops.map(|at| neighbours(board, at).len()).min()
            };
            worse.cells()[cell] == worse.top() && steps(better) < steps(worse)
        }
        Reason::FewerJoins => {
            let joins = |board| {
                replies(board).map(|it| it.1.iter().filter(|path| path.joins).count()).max()
            };
            joins(worse) < joins(better)
        }
        Reason::MixedSizes => {
            let gaps = |board: &Board| -> u32 {
                let beside =
                    |at| neighbours(board, at).into_iter().map(move |it| (board.cells()[at], it));
                (0..16)
                    .flat_map(beside)
                    .filter(|&(a, b)| a > b && b > 0)
                    .map(|(a, b)| (a / b).ilog2())
                    .sum()
            };
            gaps(better) < gaps(worse)
        }
        // It claims nothing that can be counted.
        Reason::HarderBoard => true,
    }
}

#[test]
fn every_kind_of_reason_is_met_and_each_is_true_of_its_position() {
    let mut met = BTreeSet::new();
    for (seed, style) in (0..).zip([Style::Snake, Style::Free, Style::Habit].repeat(3)) {
        let player = Imitator { style, sight: 1, haste: 2000, doubts: 500, slips: 200 };
        for (board, _) in
            player.play(Deal::Seed(seed), &mut Dice(seed)).positions().iter().rev().take(300)
        {
            let slides = Vec::from_iter(replies(board));
            for (played, best) in slides.iter().zip(slides.iter().cycle().skip(1)) {
                let [before, worse, better] =
                    [board, &played.0, &best.0].map(|it| to_bitboard(it).unwrap());
                let reason = Reason::find(before, worse, better, true, None);
                assert!(
                    is_true(reason, board, played, best),
                    "{reason:?} for {:?} on {:?}",
                    played.0.cells(),
                    board.cells()
                );
                met.insert(reason.name());
            }
        }
    }
    assert_eq!(met.len(), 15, "{met:?}");
}
