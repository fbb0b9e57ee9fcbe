//! The player beside the friends who sent plain challenges at one game.

use dobbar_protocol::{Action, AskRankings, Exit, Luck, Ranking};
use leptos::prelude::*;

use super::PlayToday;
use crate::{
    actions::play,
    friends::{Remark, SendButton, names, places},
    language::say,
    layers,
    navigation::{ExitLink, Taking},
    state::{part, state},
    widgets::{Button, Page, load, when_loaded},
    words,
};

pub fn open(luck: Luck) {
    layers::open_page(move || {
        let luck = luck.clone();
        let loading =
            load(move || (state().games_changed.track(), AskRankings::Of(luck.clone())).1);
        let ranking =
            Memo::new(move |_| loading.get()?.ok()?.into_iter().find(|it| it.group.is_none()));
        view! {
            <Page title=say::challenge()>
                {when_loaded(loading, move |_| ranking.get().map(|shown| table(shown, ranking)))}
                <ExitLink exit=Exit::App taking=Taking::LastLink />
            </Page>
        }
    });
}

fn table(shown: Ranking, ranking: Memo<Option<Ranking>>) -> impl IntoView {
    let (today, today_is_done) = (part(|view| view.today), part(|view| view.today_is_done));
    let (date, luck) = (shown.date, shown.luck.clone());
    let is_old = move || date.is_some_and(|date| date != today.get());
    let leads_on = move || date.is_some() && !today_is_done.get();
    let has_played = shown.own().is_some_and(|own| own.score.is_some());
    let again = move || {
        let (luck, label) =
            (luck.clone(), if has_played { say::play_it_again() } else { say::play_this_one() });
        let look = if has_played || leads_on() { "pill" } else { "pill main" };
        let is_todays = date.is_some() && !is_old();
        (!is_todays).then(|| view! { <Button look label press=move || play(Action::TakeChallenge(luck.clone())) /> })
    };
    view! {
        {move || is_old().then(|| view! { <p>{say::day_is_over()} " " {words::when_the_day_changes()}</p> })}
        <section class="panel table">
            <header><h2>{names::game(&shown)}</h2> <p class="note">{date.map(words::short_date)}</p></header>
            <Remark ranking />
            {places(shown.places.clone(), true)}
        </section>
        {date.map(|_| PlayToday())}
        {move || view! { <SendButton ranking=shown.clone() look=if leads_on() { "pill" } else { "pill main" } /> }}
        {again}
    }
}
