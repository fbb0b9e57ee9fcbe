//! A backup is one player's, so it is not mixed with another's games unasked.

use dobbar_protocol::{AskPlayers, PlayerCard, SomeGames};
use leptos::prelude::*;

use crate::{
    language::say,
    layers,
    navigation::restore_for,
    widgets::{Button, Dialog, loaded},
    words,
};

pub fn open(name: Option<String>, games: SomeGames) {
    let (author, games) = (name.map(say::backup_made_by), words::some_games(&games));
    layers::open_dialog(move || {
        let (author, games) = (author.clone(), games.clone());
        view! {
            <Dialog title=say::whose_games()>
                <p>{author} " " {say::whose_games_why()}</p>
                <p class="panel">{games}</p>
                {loaded(|| AskPlayers, answers)}
            </Dialog>
        }
    });
}

fn answers(cards: Vec<PlayerCard>) -> impl IntoView {
    let is_alone = cards.len() == 1;
    let label =
        |card: &PlayerCard| if is_alone { say::mine().into() } else { words::player(&card.name) };
    let known =
        Vec::from_iter(cards.iter().map(|card| ("user", label(card), Some(card.key.clone()))));
    let answer = |(icon, label, player): (&'static str, String, Option<_>)| {
        let press = move || {
            layers::close();
            restore_for(player.clone());
        };
        view! { <Button look="row" icon label press /> }
    };
    let all = known.into_iter().chain([("plus", say::somebody_elses().into(), None)]);
    view! { <div class="rows">{all.map(answer).collect_view()}</div> }
}
