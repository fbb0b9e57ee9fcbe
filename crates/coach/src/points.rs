//! Turns the moves that the network expects into points.

/// Each move brings a 2, or one time in ten a 4.
const GROWTH: f64 = 2.2;

/// A game that ends with this total on the board has scored about this much: each tile has been
/// doubled up from a 2, and most of the total is in the two or three largest.
fn score_at(total: f64) -> f64 {
    total * (total.log2() - 2.4).max(1.0)
}

/// The points from this many more moves.
pub fn from_moves(total: u64, moves: f32) -> f32 {
    let total = total as f64;
    (score_at(total + GROWTH * f64::from(moves)) - score_at(total)) as f32
}
