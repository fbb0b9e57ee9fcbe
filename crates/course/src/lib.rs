//! "Your first 2048": levels that are played, the teacher beside a whole game, and a pupil that shows
//! whether the advice works. None of it needs a network that was learned. Internal.

pub mod attempt;
pub mod level;
pub mod pupil;
pub mod task;
pub mod teacher;
