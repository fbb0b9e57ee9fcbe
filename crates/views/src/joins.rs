//! What joins with what, for the games in which that is not obvious.

use dobbar_engine::{Board, Rules, compact};
use litemap::LiteMap;

/// Lists of them are in order of the tile that is made.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Join {
    pub makes: u64,
    /// Smallest first.
    pub run: Vec<u64>,
}

/// Those that some swipe would make now.
pub fn playable(board: &Board) -> Vec<Join> {
    let mut joins = Vec::new();
    for &swipe in board.rules().shape().swipes() {
        let (mut after, mut runs) = (board.clone(), LiteMap::<usize, Vec<u64>>::new());
        after.slide_tracing(swipe, |path| {
            if path.joins {
                runs.entry(path.to).or_default().push(path.tile);
            }
        });
        for (cell, mut run) in runs {
            compact::sort_by_key(&mut run, |&tile| tile);
            joins.push(Join { makes: after.cells()[cell], run });
        }
    }
    in_order(joins)
}

fn in_order(mut joins: Vec<Join>) -> Vec<Join> {
    compact::sort_by(&mut joins, Join::cmp);
    joins.dedup();
    joins
}

/// Those that these tiles could make if they met, in runs no longer than `longest` or than a line.
pub fn possible(rules: Rules, tiles: &[u64], longest: usize) -> Vec<Join> {
    let mut counts = LiteMap::<u64, usize>::new();
    tiles.iter().filter(|&&tile| tile > 0).for_each(|&tile| *counts.entry(tile).or_default() += 1);
    let longest = longest.min(rules.shape().longest_side());
    let mut runs = vec![Vec::new()];
    for (tile, count) in counts {
        let with_copies = |run: &Vec<u64>| {
            let copies = 1..=count.min(longest - run.len());
            Vec::from_iter(copies.map(|copies| [run.clone(), vec![tile; copies]].concat()))
        };
        runs.extend(Vec::from_iter(runs.iter().flat_map(with_copies)));
    }
    let board = Board::empty(rules);
    let join = |run: Vec<u64>| {
        let (_, makes) = board.join(&run).filter(|&(used, _)| used == run.len())?;
        Some(Join { makes, run })
    };
    in_order(runs.into_iter().filter_map(join).collect())
}

/// False where lines are too short for the new tiles ever to join.
pub fn can_ever_join(rules: Rules) -> bool {
    let longest = rules.shape().longest_side();
    !possible(rules, &Board::empty(rules).appearing().repeat(longest), longest).is_empty()
}
