//! A group: its week, and one day's ranking.

use dobbar_protocol::{AskGroup, GroupView, Key, Scored, WeekRow};
use leptos::prelude::*;

use super::{PlayToday, members};
use crate::{
    board::TileFace,
    friends::{Remark, SendButton, names, places},
    language::say,
    layers,
    state::{part, state},
    widgets::{Button, Icon, Page, error_message, load},
    words,
};

pub fn open(key: Key) {
    layers::open_page(move || view! { <GroupPage key=key.clone() /> });
}

#[component]
fn GroupPage(key: Key) -> impl IntoView {
    let (days_back, today) = (RwSignal::new(0), part(|view| view.today));
    let loading = load(move || {
        let _ = (today.get(), state().games_changed.track());
        AskGroup { group: key.clone(), days_back: days_back.get() }
    });
    let group = Memo::new(move |_| loading.get().and_then(Result::ok));
    let ranking = Memo::new(move |_| group.get().map(|it| it.day));
    let name = Memo::new(move |_| ranking.get().and_then(|it| it.group).map(|it| it.name));
    let (is_today, today_is_done) =
        (Signal::derive(move || days_back.get() == 0), part(|view| view.today_is_done));
    let is_first =
        Signal::derive(move || group.read().as_ref().is_none_or(|it| !it.has_earlier_days));
    let day = move || {
        let date = ranking.read().as_ref()?.date?;
        Some(if is_today.get() {
            say::today().into()
        } else {
            format!("{}, {}", say::short_weekdays(date.weekday as usize), words::short_date(date))
        })
    };
    // A link reaches back only so far, so today's table is the one that is sent.
    let send = move || {
        let ranking = dobbar_protocol::Ranking { date: Some(today.get()), ..ranking.get()? };
        Some(
            view! { <SendButton ranking look=if today_is_done.get() { "pill main" } else { "pill" } /> },
        )
    };
    move || {
        let tool = view! { <Button look="bare" icon="users" label=say::members() press=move || members::open(group) /> }.into_any();
        view! {
            <Page title=name.get().unwrap_or_default() tool wide=true>
                {move || loading.get()?.as_ref().err().map(error_message)}
                <div class="columns tables">
                    <section class="panel table">
                        <header data-repeats>
                            <h2 aria-live="polite">{day}</h2>
                            <Button look="bare" icon="chevron-left" label=say::earlier_day() disabled=is_first press=move || *days_back.write() += 1 />
                            <Button look="bare" icon="chevron-right" label=say::later_day() disabled=is_today press=move || *days_back.write() -= 1 />
                        </header>
                        <Remark ranking />
                        {move || ranking.get().map(|it| places(it.places, true))}
                    </section>
                    {move || group.get().map(|it| week(it, days_back.get_untracked() <= today.get_untracked().weekday))}
                </div>
                <p class="note centred">{say::newest_link()}</p>
                <div class="pinned"><PlayToday /> {send}</div>
            </Page>
        }
    }
}

fn week(GroupView { week, sunday, .. }: GroupView, is_this_week: bool) -> impl IntoView {
    let title = if is_this_week {
        say::this_week().into()
    } else {
        say::week_of(words::short_date(sunday))
    };
    let weekday = |day| view! { <th scope="col"><span aria-hidden="true">{say::weekday_letters(day)}</span> <span class="unseen">{say::weekdays(day)}</span></th> };
    let cell = |day: Option<(Scored, bool)>| {
        let (score, has_won) = day.unzip();
        let words = score.map_or("–".into(), |it| words::number(it.points));
        view! {
            <td title=words.clone()>
                <span class="top-tile" class:won=has_won == Some(true)><TileFace tile=score.map(|it| it.top) /></span>
                <span class="unseen">{words.clone()}</span>
            </td>
        }
    };
    let row = |WeekRow { person, days, wins, total }| {
        view! {
            <tr class:own=person.is_you>
                <th scope="row"><bdi>{names::person(&person)}</bdi> " " <small>{if total > 0 { words::number(total) } else { "–".into() }}</small></th>
                {days.into_iter().map(cell).collect_view()}
                <td class="wins">{words::digits(wins)}</td>
            </tr>
        }
    };
    view! {
        <section class="panel table">
            <header><h2>{title}</h2></header>
            <table class="group-week">
                <thead>
                    <tr>
                        <th scope="col"><span class="unseen">{say::name()}</span></th>
                        {(0..7).map(weekday).collect_view()}
                        <th scope="col" title=say::days_won()><Icon name="trophy" /> <span class="unseen">{say::days_won()}</span></th>
                    </tr>
                </thead>
                <tbody>{week.into_iter().map(row).collect_view()}</tbody>
            </table>
            <p class="note">{say::week_note()}</p>
        </section>
    }
}
