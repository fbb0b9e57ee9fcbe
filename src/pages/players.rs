//! The people who share the device: whose turn it is, and adding, renaming and removing them.

use dobbar_protocol::{
    AccountAct, AccountView, Action, AskOwnGames, AskPlayers, PlayerAct, PlayerCard, RequestError,
    SomeGames, TodaysTry,
};
use leptos::prelude::*;

use super::backup::BackUpButtons;
use crate::{
    actions::play,
    ipc,
    language::say,
    layers,
    state::{peek, show_error, state, toast},
    widgets::{Answered, Button, Dialog, Form, Icon, Page, TextField, loaded},
    words,
};

#[component]
pub fn PlayersPage() -> impl IntoView {
    let ask = || {
        state().games_changed.track();
        AskPlayers
    };
    view! { <Page title=say::players()>{loaded(ask, list)}</Page> }
}

fn list(cards: Vec<PlayerCard>) -> AnyView {
    let Some(current) = cards.iter().find(|card| card.is_current).cloned() else {
        return ().into_any();
    };
    if cards.len() == 1 {
        return view! { <p>{say::players_about()}</p> {add_form(&current)} }.into_any();
    }
    let (name, current) = (words::player(&current.name), StoredValue::new(current));
    let open = move |dialog: fn(&PlayerCard) -> AnyView| {
        let card = current.get_value();
        layers::open_dialog(move || dialog(&card));
    };
    view! {
        <h2>{say::whose_turn()}</h2>
        <div class="rows">{cards.into_iter().map(row).collect_view()}</div>
        <div class="rows">
            <Button look="row" icon="plus" label=say::add_a_player() press=move || open(add) />
            <Button look="row" icon="pencil" label=say::rename_player(&name) press=move || open(rename) />
            <Button look="row" icon="x" label=say::remove_player(&name) press=move || open(remove) />
        </div>
    }
    .into_any()
}

/// Once the swipes that are on their way have gone to the player who made them.
fn send(act: PlayerAct, then: impl FnOnce(Result<(), RequestError>) + 'static) {
    ipc::enqueue(async move { then(ipc::ask(act).await) });
}

/// A link that was opened stays with the player who opened it.
fn show_turn() {
    state().last_link.set(None);
    play(Action::Refresh);
}

fn row(PlayerCard { key, name, is_current, streak, today }: PlayerCard) -> impl IntoView {
    let today = match today {
        TodaysTry::NotBegun => say::not_played_today().into(),
        TodaysTry::UnderWay => say::playing_today().into(),
        TodaysTry::Done(score) => say::scored_today(words::number(score)),
    };
    let streak = (streak > 1).then(|| format!(" · {}", say::days_in_a_row(words::number(streak))));
    let switch = move |_| {
        send(PlayerAct::Switch(key.clone()), |switched| match switched {
            Ok(()) => show_turn(),
            Err(error) => show_error(&error),
        });
    };
    view! {
        <button type="button" class="row listed player" aria-current=is_current.then_some("true") on:click=switch>
            <Icon name="user" />
            <span><strong><bdi>{words::player(&name)}</bdi></strong> <small>{today} {streak}</small></span>
            {is_current.then(|| view! { <Icon name="check" /> })}
        </button>
    }
}

fn submit(act: PlayerAct, answered: Answered, done: fn()) {
    send(act, move |answer| {
        let is_done = answer.is_ok();
        answered(answer);
        is_done.then(done);
    });
}

fn add_form(current: &PlayerCard) -> AnyView {
    let [own, name] = [(); 2].map(|()| RwSignal::new(String::new()));
    // The only player has had no need of a name until now.
    let needs_own = current.name.name.is_none() && peek(|view| view.turn_of.is_none());
    let act = move || PlayerAct::Add { name: name.get(), own: needs_own.then(|| own.get()) };
    view! {
        <Form label=say::add_the_player() send=move |answered| submit(act(), answered, show_turn)>
            {needs_own.then(|| view! { <TextField label=say::your_name() text=own autocapitalize="words" /> })}
            <TextField label=say::new_players_name() text=name autocapitalize="words" />
        </Form>
    }
    .into_any()
}

fn add(current: &PlayerCard) -> AnyView {
    let form = add_form(current);
    view! { <Dialog title=say::add_a_player()>{form}</Dialog> }.into_any()
}

fn rename(current: &PlayerCard) -> AnyView {
    let name = RwSignal::new(current.name.name.clone().unwrap_or_default());
    view! {
        <Dialog title=say::rename_player(words::player(&current.name))>
            <Form label=say::keep_the_name() send=move |answered| submit(PlayerAct::Rename(name.get()), answered, layers::close)>
                <TextField label=say::name() text=name autocapitalize="words" />
            </Form>
        </Dialog>
    }
    .into_any()
}

fn remove(current: &PlayerCard) -> AnyView {
    let (name, current) = (words::player(&current.name), current.clone());
    let title = say::remove_question(&name);
    let what_goes = move |games: SomeGames| {
        let (key, removed) = (current.key.clone(), say::player_removed(&name));
        let go_ahead = move || {
            let removed = removed.clone();
            layers::close();
            send(PlayerAct::Remove(key.clone()), |answer| {
                answer.map_or_else(|error| show_error(&error), |()| toast(removed));
            });
        };
        let has_account = peek(|view| view.sign_in != Default::default());
        let account = |account: AccountView| {
            let is_all_sent = account.name.is_some() && account.sync.is_up_to_date();
            view! { <p>{say::account_stays()} " " <b>{(!is_all_sent).then(say::not_all_sent)}</b></p> }
        };
        view! {
            <p>{say::remove_why()}</p>
            {has_account.then(|| loaded(|| AccountAct::Refresh, account))}
            <p class="panel">{words::some_games(&games)}</p>
            <BackUpButtons />
            <Button label=say::remove_for_good() press=go_ahead />
        }
    };
    view! { <Dialog title>{loaded(|| AskOwnGames, what_goes)}</Dialog> }.into_any()
}
