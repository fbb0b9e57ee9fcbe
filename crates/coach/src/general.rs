//! A search for any rules: expectimax on the engine's own board, judged by how crowded and rough
//! the board becomes.

use dobbar_engine::{Board, Rules, Swipe};

use crate::Effort;

/// On a roomy board, only this many of the empty cells are tried for the new tile.
const CELLS_TRIED: usize = 4;
const DEEPEST: u8 = 8;

/// The strain of each tile on the board, beside that of its size and its neighbours.
const PER_TILE: f32 = 12.0;

struct Search {
    lines: Vec<Vec<usize>>,
    /// Notes are sized from the one that is appearing, since only differences matter.
    least_note: Option<u64>,
    /// A board this strained is as bad as a lost one.
    unbearable: f32,
    positions: u64,
}

pub fn values(board: &Board, effort: Effort) -> Vec<(Swipe, f32)> {
    let affordable = if effort == Effort::Quick { 2_000 } else { 30_000 };
    let least_note = (board.rules() == Rules::Fifths).then(|| board.appearing()[0]);
    let lines = board.rules().shape().lines();
    let mut search = Search { lines, least_note, unbearable: 0.0, positions: 0 };
    search.unbearable = 3.0 * search.strain(board) + 20.0 * PER_TILE;
    let (mut values, mut before) = (Vec::new(), board.legal_swipes().count() as u64);
    for depth in 1..=DEEPEST {
        values = slides(board)
            .map(|(swipe, after)| (swipe, search.after_swipe(&after, depth)))
            .collect();
        // The next depth will grow about as much as this one did.
        let spent = std::mem::take(&mut search.positions);
        if spent * spent / before.max(1) > affordable {
            break;
        }
        before = spent;
    }
    values
}

fn slides(board: &Board) -> impl Iterator<Item = (Swipe, Board)> {
    board.rules().shape().swipes().iter().filter_map(|&swipe| {
        let mut after = board.clone();
        after.slide(swipe).map(|_| (swipe, after))
    })
}

impl Search {
    fn after_swipe(&mut self, board: &Board, depth: u8) -> f32 {
        if depth == 0 {
            self.positions += 1;
            return (self.unbearable - self.strain(board)).max(1.0);
        }
        let empty = board.empty_cells().count();
        let tried = empty.min(CELLS_TRIED);
        let rare_odds = if empty <= CELLS_TRIED { 0.1 } else { 0.0 };
        let mut sum = 0.0;
        for nth in (0..tried).map(|n| (2 * n + 1) * empty / (2 * tried)) {
            let tiles =
                [(false, 1.0 - rare_odds, depth - 1), (true, rare_odds, depth.saturating_sub(2))];
            for (rare, odds, depth) in tiles.into_iter().filter(|tile| tile.1 > 0.0) {
                let mut dealt = board.clone();
                dealt.place(nth, rare);
                let values = slides(&dealt).map(|(_, after)| self.after_swipe(&after, depth));
                sum += odds * values.fold(0.0, f32::max);
            }
        }
        sum / tried.max(1) as f32
    }

    fn weight(&self, tile: u64) -> f32 {
        let size = match self.least_note {
            Some(least) => (tile + 1).saturating_sub(least),
            // Twice the power of two, roughly, in whole numbers so that all machines agree.
            None => u64::from(u128::from(tile).pow(2).checked_ilog2().map_or(0, |log| log + 1)),
        } as f32;
        if self.least_note.is_some() { size * size } else { size * size / 4.0 }
    }

    /// More tiles, lines that rise and fall, and unlike neighbours all add strain.
    fn strain(&self, board: &Board) -> f32 {
        let cells = board.cells();
        let mut weights = [0.0; 64];
        let mut strain = 0.0;
        for (weight, &tile) in weights.iter_mut().zip(cells).filter(|(_, tile)| **tile > 0) {
            *weight = self.weight(tile);
            strain += PER_TILE + *weight;
        }
        for line in &self.lines {
            let (mut rises, mut falls, mut rough) = (0.0f32, 0.0f32, 0.0);
            for pair in line.windows(2) {
                let step = weights[pair[1]] - weights[pair[0]];
                *(if step > 0.0 { &mut rises } else { &mut falls }) += step.abs();
                let tiles = [cells[pair[0]], cells[pair[1]]];
                if !tiles.contains(&0) && board.join(&tiles).is_none() {
                    rough += step.abs() + PER_TILE / 2.0;
                }
            }
            strain += 2.0 * rises.min(falls) + rough / 4.0;
        }
        strain
    }
}
