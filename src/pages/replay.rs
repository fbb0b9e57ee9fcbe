//! Watching a game.

use dobbar_protocol::{Exit, Origin, Replay};
use leptos::prelude::*;

use super::viewer::Viewer;
use crate::{
    language::say,
    layers,
    navigation::{ExitLink, Taking, open_review},
    sharing::{share_replay, share_watched},
    widgets::{Button, Page},
    words,
};

pub fn open(replay: Replay, moves: usize) {
    layers::open_page(move || {
        let (replay, game) = (StoredValue::new(replay.clone()), replay.game.clone());
        let (at, reviewable, recordable) =
            (RwSignal::new(moves), game.can_review, game.origin == Origin::Dealt);
        let title = game.date.map_or(words::game(&game), words::short_dates);
        let share = Some(Callback::new(move |()| share_watched(replay.get_value())));
        view! {
            <Page title share aside=(game.origin == Origin::Imported).then(|| String::from(say::imported())) wide=true>
                <Viewer replay=replay.get_value() at>
                    <Show when=move || reviewable>
                        <Button look="link" icon="chart-line" label=say::review() press=move || open_review(replay.get_value()) />
                    </Show>
                    <Show when=move || recordable>
                        <Button look="link" label=say::send_the_replay() press=move || replay.with_value(share_replay) />
                    </Show>
                    <ExitLink exit=Exit::App taking=Taking::LastLink />
                </Viewer>
            </Page>
        }
    });
}
