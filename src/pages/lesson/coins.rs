//! The choice of coins, which the last three steps share.

use dobbar_protocol::{Action, AskCoins, CoinList, Coins, Family};
use leptos::prelude::*;

use super::typed;
use crate::{
    actions::play,
    language::say,
    widgets::{Button, Loading, Select, TextField, load, named, when_loaded},
    words,
};

const SET_KEY: &str = "dobbar-lesson-set";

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
        let example = Some(Family::A126684);
        let name = |set: Option<Family>| set.map_or(String::new(), |set| (set as u8).to_string());
        let recalled = typed::recall(SET_KEY)
            .map(|kept| Family::sets().into_iter().find(|&set| name(Some(set)) == kept));
        let family = RwSignal::new(recalled.unwrap_or(example));
        typed::remember(SET_KEY, move || name(family.get()));
        let typed = typed::field("dobbar-lesson-list", words::digits("1, 5, 10, 25"));
        let list = load(move || {
            AskCoins(family.get().map_or_else(|| Coins::Typed(typed.get()), Coins::Set))
        });
        Self { family, typed, list, coins: Memo::new(move |_| Some(list.get()?.ok()?.coins)) }
    }

    /// Takes these coins in place of the example, but never of the class's own choice.
    pub fn suggest(self, coins: Coins) {
        match coins {
            _ if typed::recall(SET_KEY).is_some() => {}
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

/// `beside` is another field. Nothing that changes as the player types may lie above these.
pub fn picker(chosen: Chosen, beside: AnyView) -> impl IntoView {
    let Chosen { family, typed, .. } = chosen;
    let sets = Vec::from_iter(Family::sets().into_iter().map(Some).chain([None]));
    let options = named(&sets, |set| set.map_or(say::your_own_list(), say::family));
    view! {
        <div class="pair">
            <Select label=say::coins() options chosen=family choose=move |to| family.set(to) />
            {beside}
        </div>
        <Show when=move || family.read().is_none()>
            <TextField label=say::coin_values() text=typed />
        </Show>
    }
}

/// The coins as they were read, or why they were refused. A set's are listed only if `lists_sets`.
pub fn values(chosen: Chosen, lists_sets: bool) -> impl IntoView {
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
    when_loaded(chosen.list, values)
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
