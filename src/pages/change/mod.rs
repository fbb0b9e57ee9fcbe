//! Making change: the theorem, for somebody who would sooner try it than read it.

mod coins;
mod limits;

use dobbar_protocol::{AskChange, AskLimits, AskWhy, Coins, Family, PageName, Why};
use leptos::prelude::*;

use crate::{
    board::{Chip, Picture},
    language::say,
    sharing::share_page,
    widgets::{Page, Select, TextField, loaded, named},
    words,
};

#[component]
pub fn ChangePage() -> impl IntoView {
    // It opens on the smallest example in which greedy change is not the fewest coins.
    // None is the player's own list.
    let family = RwSignal::new(Some(Family::A126684));
    let (typed, amount) =
        (RwSignal::new(words::digits("1, 5, 10, 25")), RwSignal::new(words::digits(13)));
    let coins = move || family.get().map_or_else(|| Coins::Typed(typed.get()), Coins::Set);
    let sets: Vec<_> = Family::sets().into_iter().map(Some).chain([None]).collect();
    let options = named(&sets, |set| set.map_or(say::your_own_list(), say::family));
    let about_the_set =
        move || view! { <p class="note">{move || family.get().map(say::family_line)}</p> };
    view! {
        <Page title=say::making_change() share=share_page(PageName::MakingChange, say::making_change()) wide=true>
            <div class="columns">
                <div>
                    <h2>{say::why_it_ends()}</h2>
                    {loaded(|| AskWhy, why_it_ends)}
                    <h2>{say::try_it()}</h2>
                    <p>{say::change_greedy()}</p>
                    <div class="pair">
                        <Select label=say::coins() options chosen=family choose=move |to| family.set(to) />
                        <TextField label=say::amount() text=amount inputmode="numeric" />
                    </div>
                    <Show when=move || family.read().is_none() fallback=about_the_set>
                        <TextField label=say::coin_values() text=typed />
                    </Show>
                    <div aria-live="polite">
                        <Show when=move || !amount.read().trim().is_empty()>
                            {loaded(move || AskChange { coins: coins(), amount: amount.get() }, coins::compared)}
                        </Show>
                    </div>
                </div>
                <div>
                    <h2>{say::how_far()}</h2>
                    <p>{say::change_theorem()}</p>
                    {loaded(move || AskLimits(coins()), limits::limits)}
                    <p class="note">{say::change_credit()}</p>
                </div>
            </div>
        </Page>
    }
}

fn why_it_ends(why: Why) -> impl IntoView {
    let cells = words::number(why.board.cells.len());
    let ending = why.ceiling.map(|ceiling| say::why_ending(cells, words::number(ceiling.total)));
    view! {
        <div class="stage preview"><Picture board=why.board /></div>
        <p>{say::why_total(words::number(why.total))}</p>
        <p class="chips">{why.greedy.into_iter().map(|tile| view! { <Chip tile /> }).collect_view()}</p>
        <p>{ending}</p>
    }
}
