//! The calendar, every closed game, and statistics.

mod calendar;
mod games;
mod statistics;

use leptos::prelude::*;

use crate::{
    language::say,
    widgets::{Page, Segments, labels},
};

#[component]
pub fn HistoryPage() -> impl IntoView {
    let tab = RwSignal::new(0);
    view! {
        <Page title=say::history()>
            <Segments label=say::history() hide_label=true options=labels(3, say::history_tabs) chosen=tab choose=move |to| tab.set(to) />
            {move || match tab.get() {
                0 => view! { <calendar::Days /> }.into_any(),
                1 => view! { <games::GameList /> }.into_any(),
                _ => view! { <statistics::AllStatistics /> }.into_any(),
            }}
        </Page>
    }
}
