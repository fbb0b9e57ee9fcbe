//! Friends' results and groups, which travel in links and need no server. Every merge here gives
//! one result in any order. It knows no screen, clock or I/O. Internal.

mod book;
mod entries;
mod link;
mod member;
pub mod name;
mod note;
mod race;
mod ranking;
mod score;
mod table;

pub use book::{Friends, Group, MAX_GROUPS, NoRoom};
pub use link::{Challenge, DAYS_IN_A_LINK, GroupNews, Told};
pub use member::{Id, Member};
pub use race::RaceLink;
pub use ranking::{Place, Seat, Week, rank, sunday_of};
pub use score::{Luck, Mark, Score};
pub use table::{MAX_MEMBERS, Table};
