//! Whether the server has everything, and otherwise what is waiting and why.

use dobbar_protocol::{Delay, SyncStatus};
use leptos::prelude::*;

use crate::{
    language::say,
    widgets::{Bar, Icon},
    words,
};

fn progress(status: &SyncStatus) -> Option<String> {
    status.progress.map(|(done, total)| match total {
        // The core tells of a count only from two games up.
        0 | 1 => say::syncing().into(),
        _ => say::syncing_games(words::number(done), words::number(total)),
    })
}

fn obstacles(status: &SyncStatus) -> Vec<String> {
    let failure = status.failure.iter().map(|error| say::sync_waits(words::error(error)));
    // The progress line already counts the games that are being sent.
    let is_sending = status.progress.is_some_and(|(_, total)| total > 0);
    let waiting =
        status.waiting.iter().filter(|(delay, _)| !is_sending || *delay != Delay::NotSent);
    failure.chain(waiting.map(|&(delay, count)| say::delay(delay, words::number(count)))).collect()
}

#[component]
pub fn Status(status: Memo<SyncStatus>) -> impl IntoView {
    let progress = Memo::new(move |_| progress(&status.read()));
    let counted = Memo::new(move |_| status.read().progress.filter(|&(_, total)| total > 1));
    let share =
        Signal::derive(move || counted.get().map_or(0.0, |(done, all)| done as f64 / all as f64));
    let line = |words| view! { <p>{words}</p> };
    view! {
        <div class="sync" role="status">
            <Show when=move || status.read().is_up_to_date()>
                <p class="synced"><Icon name="check" /> {say::synced()}</p>
            </Show>
            <Show when=move || progress.read().is_some()>
                <p class="waiting"><Icon name="loader-circle" /> {progress}</p>
            </Show>
            <Show when=move || counted.read().is_some()><Bar share /></Show>
            {move || obstacles(&status.read()).into_iter().map(line).collect_view()}
        </div>
    }
}
