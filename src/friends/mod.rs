//! Friends as the game screen meets them: a link arrives, a table shows, and a result is sent on.

mod asking;
pub mod names;
mod ranking;

pub use asking::{ask_name, invite, start_group, with_name};
use dobbar_protocol::{Action, Arrived, Lead, PageName};
pub use ranking::{Remark, SendButton, places};

use crate::{
    actions::play,
    language::say,
    navigation::{Destination, navigate, open_page},
    state::{refresh, toast},
    words,
};

pub fn follow(Arrived { lead, is_own, old_day, links_taken, left_out }: Arrived) {
    // A ranking's page says for itself that its day is over.
    let old_day = old_day.filter(|_| !matches!(lead, Lead::Ranking(_)));
    let remarks = [
        (links_taken > 1).then(|| say::links_taken(words::number(links_taken))),
        is_own.then(|| say::your_own_link().into()),
        old_day.map(|day| say::link_was_from(words::short_date(day))),
        old_day.map(|_| words::when_the_day_changes()),
        left_out.map(|(count, why)| say::links_left_out(words::number(count), words::error(&why))),
    ];
    toast(Vec::from_iter(remarks.into_iter().flatten()).join(" "));
    match lead {
        Lead::Board => return play(Action::Refresh),
        Lead::Group(key) => navigate(Destination::Group(key)),
        Lead::Ranking(luck) => navigate(Destination::Challenge(luck)),
        Lead::Friends => open_page(PageName::Friends),
    }
    refresh();
}
