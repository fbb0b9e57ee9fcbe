//! The pieces that screens are made of.

mod buttons;
mod choices;
mod days;
mod figures;
mod form;
mod frames;
mod loaded;
mod swiping;

pub use {buttons::*, choices::*, days::*, figures::*, form::*, frames::*, loaded::*, swiping::*};
