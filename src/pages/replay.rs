//! Watching a game.

use dobbar_protocol::Replay;
use leptos::prelude::*;

use super::{
    review::{can_review, open_review},
    share::open_share,
    viewer::Viewer,
};
use crate::{
    language::say,
    layers,
    widgets::{Button, Page},
    words,
};

pub fn open_replay(replay: Replay) {
    layers::open_page(move || {
        let (replay, game) = (StoredValue::new(replay.clone()), replay.game.clone());
        let (at, reviewable) = (RwSignal::new(game.moves), can_review(&game));
        let title = game.date.map_or(words::game(&game), words::date);
        view! {
            <Page title>
                <Viewer replay=replay.get_value() at />
                <div class="buttons quiet">
                    <Button look="link" icon="share-2" label=say::share() press=move || open_share(replay.get_value()) />
                    <Show when=move || reviewable>
                        <Button look="link" icon="chart-line" label=say::review() press=move || open_review(replay.get_value()) />
                    </Show>
                </div>
            </Page>
        }
    });
}
