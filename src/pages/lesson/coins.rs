//! The choice of coins, which the last three steps share.

use dobbar_protocol::{Action, AskCoins, CoinList, Coins, Family};
use leptos::prelude::*;

use crate::{
    actions::play,
    language::say,
    widgets::{Button, Loading, Select, TextField, load, named, when_loaded},
    words,
};

#[derive(Clone, Copy)]
pub struct Chosen {
    /// None is the player's own list.
    family: RwSignal<Option<Family>>,
    typed: RwSignal<String>,
    list: Loading<CoinList>,
    /// None while the list is refused, so that only the picker says why.
    pub coins: Memo<Option<Coins>>,
}

impl Chosen {
    pub fn new() -> Self {
        // The smallest example in which greedy change is not the fewest coins.
        let family = RwSignal::new(Some(Family::A126684));
        let typed = RwSignal::new(words::digits("1, 5, 10, 25"));
        let list = load(move || {
            AskCoins(family.get().map_or_else(|| Coins::Typed(typed.get()), Coins::Set))
        });
        Self { family, typed, list, coins: Memo::new(move |_| Some(list.get()?.ok()?.coins)) }
    }

    pub fn choose(self, coins: Coins) {
        match coins {
            Coins::Set(family) => self.family.set(Some(family)),
            Coins::Typed(list) => {
                self.typed.set(words::digits(list.replace('+', ", ")));
                self.family.set(None);
            }
        }
    }

    pub fn list(self) -> Option<CoinList> {
        self.list.get()?.ok()
    }
}

pub fn coin(value: &str) -> impl IntoView + use<> {
    view! { <span class="coin">{words::number(value)}</span> }
}

/// `beside` is another field. A set's coins are listed only if `lists_sets`; a typed list always is.
pub fn picker(chosen: Chosen, beside: AnyView, lists_sets: bool) -> impl IntoView {
    let Chosen { family, typed, list, .. } = chosen;
    let sets = Vec::from_iter(Family::sets().into_iter().map(Some).chain([None]));
    let options = named(&sets, |set| set.map_or(say::your_own_list(), say::family));
    let values = move |list: CoinList| {
        let family = list.game.map(|game| game.family);
        let value = |value: &String| {
            let number = value.parse::<u64>().ok().filter(|_| family == Some(Family::A126684));
            let bits = number.map(|it| view! { <small>{words::digits(format!("{it:b}"))}</small> });
            view! { <li>{coin(value)} " " {bits}</li> }
        };
        (lists_sets || family.is_none()).then(|| {
            view! {
                <ul class="coin-list" aria-label=say::coins()>
                    {list.values.iter().map(value).collect_view()}
                    {family.map(|_| view! { <li>"…"</li> })}
                </ul>
                {family.map(|family| view! { <p class="note">{say::family_line(family)}</p> })}
            }
        })
    };
    view! {
        <div class="pair">
            <Select label=say::coins() options chosen=family choose=move |to| family.set(to) />
            {beside}
        </div>
        <Show when=move || family.read().is_none()>
            <TextField label=say::coin_values() text=typed />
        </Show>
        {when_loaded(list, values)}
    }
}

pub fn play_these(chosen: Chosen, look: &'static str) -> impl IntoView {
    move || {
        Some(match chosen.list()?.game {
            Some(rules) => {
                let press = move || play(Action::ChooseNew(rules.clone()));
                view! { <Button look icon="play" label=say::play_these_coins() press /> }.into_any()
            }
            None => view! { <p class="note">{say::no_board_for_a_list()}</p> }.into_any(),
        })
    }
}
