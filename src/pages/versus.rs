//! The player's game beside a friend's, for a challenge whose luck they have tried already.

use dobbar_protocol::{GameAction, Replay};
use leptos::prelude::*;

use crate::{
    actions::play,
    board::Picture,
    language::say,
    layers,
    navigation::{OpenInApp, open_replay},
    sharing::send_back,
    state::peek,
    widgets::{Button, Page},
    words,
};

pub fn open([own, theirs]: [Replay; 2]) {
    layers::open_page(move || view! { <Versus own=own.clone() theirs=theirs.clone() /> });
}

#[component]
fn Versus(own: Replay, theirs: Replay) -> impl IntoView {
    let verdict = words::who_won(own.game.score, theirs.game.score);
    let about = own.game.date.map_or(words::rules(&own.game.rules), words::day);
    let sides = (side(peek(words::own_side), &own), side(say::your_friend().into(), &theirs));
    let their_score = theirs.game.score;
    let rematch = GameAction::PlayOn { game: theirs.handle, moves: 0 };
    view! {
        <Page title=say::challenge()>
            <p class="note centred">{about} <br /> {say::played_this_luck()}</p>
            <h2 class="centred">{verdict}</h2>
            <div class="pair versus">{sides}</div>
            <Button look="pill main" label=say::send_it_back() press=move || send_back(&own, their_score) />
            <div class="buttons">
                <Button label=say::watch_their_game() press=move || open_replay(theirs.clone()) />
                <Button label=say::start_again() press=move || play(rematch) />
            </div>
            <OpenInApp />
        </Page>
    }
}

fn side(name: String, replay: &Replay) -> impl IntoView + use<> {
    let board = replay.last.board.clone();
    view! {
        <section>
            <p><small><bdi>{name}</bdi> " "</small> <strong>{words::number(replay.game.score)}</strong></p>
            <div class="stage"><Picture board /></div>
        </section>
    }
}
