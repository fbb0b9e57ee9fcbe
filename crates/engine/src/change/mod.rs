//! Making change, and the limit that it sets on every game of sums.
//!
//! After David Eppstein, "Making Change in 2048" (FUN 2018): on k cells the largest total is g(k),
//! the least amount whose greedy change has k coins.

mod a302757;
mod coins;
mod fewest;
mod free;
mod limit;
mod typed;

pub use a302757::a302757;
pub use coins::{Coins, MAX_COINS, MAX_HANDFUL};
pub use fewest::{FEWEST_UP_TO, even_and_odd_bits};
pub use free::{FreeGame, MAX_FREE_TOTAL};
pub use limit::{Limit, MAX_CELLS, SEARCHED_UP_TO, ceiling, limit, limits};
