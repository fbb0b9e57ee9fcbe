use dobbar_protocol::{AskGames, Games, Listed, Watch};
use leptos::prelude::*;

use crate::{
    board::Chip,
    language::say,
    pages::{
        luck::ask_to_see,
        replay::{game_name, open_replay},
    },
    state::complain,
    widgets::{Button, loaded},
    words,
};

const PAGE: usize = 40;

#[component]
pub fn GameList() -> impl IntoView {
    let pages = RwSignal::new(1);
    let page = move |page: usize| {
        let draw = move |games: Games| {
            let is_last = move || pages.get() == page + 1 && games.total > (page + 1) * PAGE;
            let damage =
                (page == 0 && games.unreadable > 0).then(|| words::number(games.unreadable));
            view! {
                {damage.map(|count| view! { <p class="refusal">{say::unreadable(count)}</p> })}
                {(games.total == 0).then(|| view! { <p class="note centred">{say::no_games_yet()}</p> })}
                <div class="rows">{games.listed.into_iter().map(|game| listed(game, || {})).collect_view()}</div>
                <Show when=is_last>
                    <Button look="link" label=say::show_more() press=move || *pages.write() += 1 />
                </Show>
            }
        };
        loaded(move || AskGames { skip: page * PAGE, count: PAGE }, draw)
    };
    view! { <For each=move || 0..pages.get() key=|page| *page children=page /> }
}

/// One game, which opens its replay after calling `first`.
pub fn listed(game: Listed, first: fn()) -> impl IntoView {
    let Listed { place, started, about } = game;
    let open = move |_| {
        first();
        let request = move |as_help| Watch::Kept { place, as_help };
        ask_to_see(request, |answer| answer.map_or_else(|problem| complain(&problem), open_replay));
    };
    view! {
        <button type="button" class="row listed" on:click=open>
            <Chip tile=about.top />
            <span>
                <strong>{game_name(&about)}</strong>
                <small>
                    {words::date(about.date.unwrap_or(started))} " "
                    {(!about.ranked).then(|| view! { <span class="badge">{say::practice()}</span> })}
                </small>
            </span>
            <b>{words::number(about.score)}</b>
        </button>
    }
}
