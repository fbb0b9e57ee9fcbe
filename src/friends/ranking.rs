//! One game's results, as every screen lists them.

use dobbar_protocol::{FriendsAct, Place, Ranking};
use leptos::prelude::*;

use super::{names, with_name};
use crate::{
    board::Chip,
    language::say,
    navigation::{open_replay, watch},
    sharing::{share_table, share_watched},
    state::request,
    widgets::{Button, Icon},
    words,
};

/// With `may_watch`, a game that came whole opens on a tap.
pub fn places(places: Vec<Place>, may_watch: bool) -> impl IntoView {
    let row = move |Place { person, rank, score, watch: target }| {
        let target = target.filter(|_| may_watch);
        let result = match score {
            Some(score) => view! { <b>{words::number(score.points)}</b> <Chip tile=score.top /> }.into_any(),
            None => view! { <b aria-hidden="true">"–"</b> <span class="unseen">{say::has_not_played()}</span> <i class="chip" /> }.into_any(),
        };
        let cells = view! {
            <span class="rank">{rank.map(words::digits)} " "</span>
            <span class="who"><bdi>{names::person(&person)}</bdi> " " <small>{score.and_then(|it| names::mark(it.mark))}</small></span>
            {target.is_some().then(|| view! { <Icon name="play" /> <span class="unseen">{say::watch()} " "</span> })}
            {result}
        };
        let row = match target {
            Some(it) => view! { <button type="button" on:click=move |_| watch(it.clone(), open_replay)>{cells}</button> }.into_any(),
            None => view! { <div>{cells}</div> }.into_any(),
        };
        view! { <li class:own=person.is_you class:absent=score.is_none()>{row}</li> }
    };
    view! { <ol class="ranking">{places.into_iter().map(row).collect_view()}</ol> }
}

/// Who won between two, or a group's winner of last week. That is announced once, and stays for as
/// long as this is drawn.
#[component]
pub fn Remark(ranking: Memo<Option<Ranking>>) -> impl IntoView {
    let announced = Memo::new(move |last: Option<&Vec<_>>| {
        let mut announced = last.cloned().unwrap_or_default();
        if let Some(Ranking { group: Some(group), winners, .. }) = &*ranking.read()
            && !winners.is_empty()
            && announced.iter().all(|(key, _)| *key != group.key)
        {
            announced.push((
                group.key.clone(),
                say::last_weeks_winner(names::list(winners, names::person)),
            ));
            request(FriendsAct::Announced(group.key.clone()), drop);
        }
        announced
    });
    move || {
        let ranking = ranking.get()?;
        let words = match &ranking.group {
            Some(group) => announced.get().into_iter().find(|it| it.0 == group.key)?.1,
            None => names::who_won(&ranking)?,
        };
        Some(
            view! { <p class="remark">{ranking.group.map(|_| view! { <Icon name="trophy" /> })} <span>{words}</span></p> },
        )
    }
}

/// Sends a group its table, or a friend the player's own game.
#[component]
pub fn SendButton(
    ranking: Ranking,
    #[prop(default = "pill main")] look: &'static str,
) -> impl IntoView {
    let own = ranking.own().and_then(|own| own.watch.clone());
    let label = match &ranking.group {
        Some(group) => Some(say::send_to(&group.name)),
        None => own.is_some().then(|| say::send_it_back().into()),
    };
    let press = move || match (ranking.clone(), own.clone()) {
        (Ranking { group: Some(group), date: Some(date), .. }, _) => {
            with_name(move || share_table(group.key.clone(), date));
        }
        (_, own) => own.into_iter().for_each(|own| watch(own, share_watched)),
    };
    label.map(|label| view! { <Button look label press /> })
}
