//! The middle of the result: the group's table, or else the player's own week.

use dobbar_protocol::{Day, Outcome, Place, Ranking, Slot};
use leptos::prelude::*;

use crate::{
    friends::{Remark, places, start_group},
    language::say,
    navigation::{Destination, navigate},
    state::{part, peek},
    widgets::{Button, DayMark, day_name},
    words,
};

const MOST_ROWS: usize = 5;

#[component]
pub fn Table(
    outcome: Memo<Option<Outcome>>,
    rankings: Memo<Option<Vec<Ranking>>>,
    /// The one that is shown, after the player has turned past so many.
    ranking: Memo<Option<Ranking>>,
    turned: RwSignal<usize>,
) -> impl IntoView {
    let streak =
        part(|view| (view.streak > 1).then(|| say::days_in_a_row(words::number(view.streak))));
    let heading = move || match ranking.get() {
        None => view! { <h3>{say::your_week()}</h3> <b class="note">{streak}</b> }.into_any(),
        Some(Ranking { group, luck, places, .. }) => {
            let more = places.len().checked_sub(MOST_ROWS).filter(|&more| more > 0);
            let (name, label) = match &group {
                Some(group) => (group.name.clone(), say::week()),
                None => (say::friends().into(), say::watch()),
            };
            let open =
                move || {
                    navigate(group.clone().map_or(Destination::Challenge(luck.clone()), |it| {
                        Destination::Group(it.key)
                    }));
                };
            view! {
                <h3><bdi>{name}</bdi> " " <small>{more.map(|more| say::more_in_the_table(words::number(more)))}</small></h3>
                <Button look="link further" icon="chevron-right" label press=open />
            }
            .into_any()
        }
    };
    let body = move || match ranking.get() {
        Some(ranking) => places(first_and_own(ranking.places), false).into_any(),
        None => view! { <ol class="week">{outcome.get().map(week)}</ol> }.into_any(),
    };
    let turn = move || {
        let all = rankings.get().filter(|all| all.len() > 1)?;
        let next = all[(turned.get() + 1) % all.len()].group.clone();
        let label = say::next_table(next.map_or(say::friends().into(), |it| it.name));
        Some(view! { <Button look="link one-line" label press=move || *turned.write() += 1 /> })
    };
    let is_days = part(|view| view.slot == Slot::Today);
    let has_no_group =
        move || rankings.read().as_ref().is_some_and(|all| all.iter().all(|it| it.group.is_none()));
    view! {
        <section class="panel table">
            <header>{heading}</header>
            <Remark ranking />
            {body}
            {turn}
            <Show when=move || is_days.get() && has_no_group()>
                <Button look="link" icon="users" label=say::start_a_group() press=|| start_group(peek(|view| view.game.date)) />
            </Show>
        </section>
    }
}

fn first_and_own(mut places: Vec<Place>) -> Vec<Place> {
    if let Some(own) = places.iter().position(|it| it.person.is_you).filter(|&at| at >= MOST_ROWS) {
        places.swap(MOST_ROWS - 1, own);
    }
    places.truncate(MOST_ROWS);
    places
}

fn week(outcome: Outcome) -> impl IntoView {
    let day = |day: Day| {
        view! {
            <li>
                <span class="unseen">{day_name(&day)}</span>
                <span aria-hidden="true">{say::short_weekdays(day.date.weekday as usize)}</span>
                <DayMark day />
            </li>
        }
    };
    outcome.week.into_iter().map(day).collect_view()
}
