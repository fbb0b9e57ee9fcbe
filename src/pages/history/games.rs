use dobbar_protocol::{AskGames, GameList, Listed};
use leptos::prelude::*;

use crate::{
    board::Chip,
    language::say,
    navigation::{open_replay, watch},
    state::state,
    widgets::{Button, loaded},
    words,
};

const PAGE: usize = 40;

#[component]
pub fn GameList() -> impl IntoView {
    let pages = RwSignal::new(1);
    let page = move |page: usize| {
        let draw = move |games: GameList| {
            let is_last = move || pages.get() == page + 1 && games.total > (page + 1) * PAGE;
            let damage =
                (page == 0 && games.unreadable > 0).then(|| words::number(games.unreadable));
            view! {
                {damage.map(|count| view! { <p class="error">{say::unreadable(count)}</p> })}
                {(games.total == 0).then(|| view! { <p class="note centred">{say::no_games_yet()}</p> })}
                <div class="rows games">{games.listed.into_iter().map(|game| listed(game, || {})).collect_view()}</div>
                <Show when=is_last>
                    <Button look="link" label=say::show_more() press=move || *pages.write() += 1 />
                </Show>
            }
        };
        let request = move || {
            state().games_changed.track();
            AskGames { skip: page * PAGE, count: PAGE }
        };
        loaded(request, draw)
    };
    view! { <For each=move || 0..pages.get() key=|page| *page children=page /> }
}

/// One game, which opens its replay after calling `first`.
pub fn listed(listed: Listed, first: fn()) -> impl IntoView {
    let Listed { target, started, game } = listed;
    let open = move |_| {
        first();
        watch(target.clone(), open_replay);
    };
    view! {
        <button type="button" class="row listed" on:click=open>
            <Chip tile=game.top />
            <span>
                <strong>{words::game(&game)}</strong>
                <small>
                    {words::dates(game.date.unwrap_or(started))} " "
                    {words::label(&game).map(|label| view! { <span class="badge">{label}</span> })}
                </small>
            </span>
            <b>{words::number(game.score)}</b>
        </button>
    }
}
