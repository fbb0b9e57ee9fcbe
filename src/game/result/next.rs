//! What to do after a game.

use dobbar_protocol::{
    Action, GameAction, PuzzleAct, Ranking, Rules, Slot, Tile, View, WatchTarget,
};
use leptos::prelude::*;

use crate::{
    actions::act,
    friends::SendButton,
    game::{heading::is_todays, line::again_label},
    language::say,
    navigation::{Destination, navigate, open_review, watch},
    sharing::{share_the_board, share_watched},
    state::{part, peek},
    widgets::Button,
};

#[derive(Clone, Copy, PartialEq)]
enum Next {
    Share,
    Review,
    Puzzle,
    /// With its checkpoint.
    StartAgain(Option<Tile>),
    NewGame,
    YourGame,
    TodaysGame,
}

/// The main action first.
fn what_next(view: &View) -> Vec<Next> {
    let another = match view.slot {
        _ if !view.today_is_done && !is_todays(view) => Next::TodaysGame,
        Slot::New | Slot::Race => Next::StartAgain(None),
        _ if view.has_own_game => Next::YourGame,
        _ => Next::NewGame,
    };
    let review = view.game.can_review.then_some(Next::Review);
    let next = match view.slot {
        _ if is_todays(view) => [Some(Next::Share), review, Some(Next::Puzzle), Some(another)],
        _ if super::is_meeting(view) => [Some(Next::Share), review, Some(another), None],
        _ => [
            Some(Next::StartAgain(view.checkpoint)),
            review.or(Some(Next::TodaysGame)),
            Some(Next::Share),
            None,
        ],
    };
    next.into_iter().flatten().collect()
}

/// A ranked result stands, whatever was tried from it afterwards.
fn share() {
    match peek(|view| view.result.is_some()) {
        true => watch(WatchTarget::Result, share_watched),
        false => share_the_board(),
    }
}

fn button(next: Next, look: &'static str) -> AnyView {
    let own_game = || act(Action::ChooseNew(Rules::classic()));
    let (label, press): (_, fn()) = match next {
        Next::Share => (say::share(), share),
        Next::Review => (say::review(), || watch(WatchTarget::Finished, open_review)),
        Next::Puzzle => {
            (say::puzzle(), || navigate(Destination::Puzzle(PuzzleAct::OpenDaily(None))))
        }
        Next::StartAgain(checkpoint) => {
            return view! { <Button look label=again_label(checkpoint) press=|| act(GameAction::PlayAgain) /> }.into_any();
        }
        Next::NewGame => (say::new_game(), own_game),
        Next::YourGame => (say::your_game(), own_game),
        Next::TodaysGame => (say::todays_game(), || act(Action::ChooseToday)),
    };
    view! { <Button look label press /> }.into_any()
}

/// With a ranking, Share sends to those who are in it.
#[component]
pub fn Buttons(ranking: Memo<Option<Ranking>>) -> impl IntoView {
    let next = part(what_next);
    let can_send =
        |it: &Ranking| it.group.is_some() || it.own().is_some_and(|own| own.watch.is_some());
    let main = move || match (next.read().first().copied(), ranking.get().filter(can_send)) {
        (Some(Next::Share), Some(ranking)) => Some(view! { <SendButton ranking /> }.into_any()),
        (main, _) => main.map(|main| button(main, "pill main")),
    };
    view! {
        {main}
        <div class="buttons uneven">{move || next.get().into_iter().skip(1).map(|it| button(it, "pill")).collect_view()}</div>
    }
}
