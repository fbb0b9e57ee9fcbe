//! A backup is one player's, so it is not mixed with another's games unasked.

use dobbar_protocol::{AskPlayers, PlayerCard, PlayerKey, SomeGames};
use leptos::prelude::*;

use crate::{
    language::say,
    layers,
    navigation::restore_for,
    widgets::{Answers, Button, Dialog, loaded},
    words,
};

pub fn open(name: Option<String>, games: SomeGames) {
    let (author, games) = (name.as_ref().map(say::backup_made_by), words::some_games(&games));
    layers::open_dialog(move || {
        let (name, author, games) = (name.clone(), author.clone(), games.clone());
        view! {
            <Dialog title=say::whose_games()>
                <p>{author} " " {say::whose_games_why()}</p>
                <p class="panel">{games}</p>
                {loaded(|| AskPlayers, move |cards| answers(cards, &name))}
            </Dialog>
        }
    });
}

fn answers(cards: Vec<PlayerCard>, author: &Option<String>) -> impl IntoView + use<> {
    let is_alone = cards.len() == 1;
    let row = |PlayerCard { key, name, .. }| {
        let label = if is_alone { say::mine().into() } else { words::player(&name) };
        // A slip of the finger in a list of names must not mix two people's games.
        let is_likely = is_alone || (name.name.is_some() && name.name == *author);
        let press = move || {
            layers::close();
            if is_likely {
                restore_for(Some(key.clone()));
            } else {
                make_sure(key.clone(), words::player(&name));
            }
        };
        view! { <Button look="row" icon="user" label press /> }
    };
    let add = || {
        layers::close();
        restore_for(None);
    };
    view! {
        <div class="rows">
            {cards.into_iter().map(row).collect_view()}
            <Button look="row" icon="plus" label=say::somebody_elses() press=add />
        </div>
    }
}

fn make_sure(player: PlayerKey, name: String) {
    layers::open_dialog(move || {
        let (player, why) = (player.clone(), say::give_games_why(&name));
        view! {
            <Dialog title=say::give_games_to(&name)>
                <p>{why}</p>
                <Answers yes=say::give_the_games() then=move || restore_for(Some(player.clone())) />
            </Dialog>
        }
    });
}
