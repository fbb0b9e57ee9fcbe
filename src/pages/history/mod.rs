//! The calendar, every closed game, and statistics.

mod calendar;
mod games;
mod statistics;

use leptos::prelude::*;

use crate::{
    language::say,
    widgets::{Page, Segments},
};

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Days,
    Games,
    Statistics,
}

#[component]
pub fn HistoryPage() -> impl IntoView {
    let tab = RwSignal::new(Tab::Days);
    let options = vec![
        (Tab::Days, say::days_tab().into()),
        (Tab::Games, say::games_tab().into()),
        (Tab::Statistics, say::statistics_tab().into()),
    ];
    view! {
        <Page title=say::history() wide=true>
            <Segments label=say::history() hide_label=true options chosen=tab choose=move |to| tab.set(to) />
            {move || match tab.get() {
                Tab::Days => view! { <calendar::Days /> }.into_any(),
                Tab::Games => view! { <games::GameList /> }.into_any(),
                Tab::Statistics => view! { <statistics::AllStatistics /> <super::race::AllBestTimes /> }.into_any(),
            }}
        </Page>
    }
}
