//! Today's standings, without the names that have been hidden on this device.

use dobbar_protocol::{Answered, AskStandings, Handles, Leader, Standings};
use dobbar_sync::Place;
use dobbar_views::to_view;

use super::{ask_server, write_file};
use crate::core::Core;

impl Handles<AskStandings> for Core {
    async fn handle(&self, _: AskStandings) -> Answered<AskStandings> {
        let api = self.account.get().api()?;
        let it = ask_server(self, api.standings(self.today())).await?;
        let account = self.account.get();
        let leader = |Place { rank, name, score }| Leader {
            is_you: it.you.as_ref().is_some_and(|you| you.name == name),
            is_hidden: account.file.hidden_names.contains(&name),
            rank,
            name,
            score,
        };
        Ok(Standings {
            date: to_view::date(it.date),
            players: it.players,
            spread: it.spread.into_iter().map(|band| (band.from, band.players)).collect(),
            top: it.top.into_iter().map(leader).collect(),
            you: it.you.map(|place| (place.rank, place.score)),
        })
    }
}

/// For every player of the device, so that a parent's choice holds for a child.
pub(super) fn hide(core: &Core, name: String, hidden: bool) {
    {
        let names = &mut core.account.get().file.hidden_names;
        names.retain(|other| *other != name);
        names.extend(hidden.then_some(name));
    }
    write_file(core);
}
