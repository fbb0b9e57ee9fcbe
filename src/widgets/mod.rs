//! The pieces that screens are made of.

mod buttons;
mod choices;
mod figures;
mod frames;
mod loaded;

pub use {buttons::*, choices::*, figures::*, frames::*, loaded::*};
