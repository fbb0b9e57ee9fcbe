//! Making change, and the limit that it sets on every game of sums.
//!
//! After David Eppstein, "Making Change in 2048" (FUN 2018): on k cells the largest total is g(k),
//! the least amount whose greedy change has k coins.

mod coins;
mod fewest;
mod free;
mod limit;

pub use coins::{Coins, MAX_COINS, MAX_HANDFUL};
pub use fewest::FEWEST_UP_TO;
pub use free::{FreeGame, MAX_FREE_TOTAL};
pub use limit::{Limit, MAX_CELLS, SEARCHED_UP_TO, ceiling, limit, limits};
