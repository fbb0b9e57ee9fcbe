//! What the game screen shows only now and then, and so draws through [`crate::later`].

use dobbar_protocol::Warning;
use leptos::prelude::*;

use super::{
    coach::{Advice, Coach},
    help, live_coach, pad,
    race::{self, Racing},
    result::{Ending, ResultSheet},
};
use crate::actions::Then;

#[derive(Clone)]
pub enum Extra {
    Result(Ending, RwSignal<Option<Warning>>),
    RaceHeading(Racing),
    RaceSplits(Racing),
    RaceLine(Racing),
    RaceFinish(Racing),
    Advice(Coach),
    Warning(Warning),
    CostOfHelp(Option<Then>),
}

pub fn draw_extra(extra: Extra) -> AnyView {
    match extra {
        Extra::Result(ending, warning) => view! { <ResultSheet ending warning /> }.into_any(),
        Extra::RaceHeading(racing) => {
            view! { <race::Heading racing /> <race::Clock racing /> }.into_any()
        }
        Extra::RaceSplits(racing) => view! { <pad::Pad /> <race::Splits racing /> }.into_any(),
        Extra::RaceLine(racing) => view! { <race::Line racing /> }.into_any(),
        Extra::RaceFinish(racing) => view! { <race::FinishSheet racing /> }.into_any(),
        Extra::Advice(coach) => view! { <Advice coach /> }.into_any(),
        Extra::Warning(warning) => live_coach::speak(warning).into_any(),
        Extra::CostOfHelp(hint) => help::question(hint).into_any(),
    }
}
