//! The pieces that screens are made of.

mod buttons;
mod choices;
mod days;
mod figures;
mod frames;
mod loaded;
mod swiping;

pub use {buttons::*, choices::*, days::*, figures::*, frames::*, loaded::*, swiping::*};
