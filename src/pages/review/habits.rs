//! What went well, and the habit that would help most.

use dobbar_protocol::{Habit, HabitShare, Habits, Origin};
use leptos::prelude::*;

use super::watched::Watched;
use crate::{
    language::say,
    navigation::{Destination, navigate},
    widgets::{Bar, Button},
    words,
};

pub fn lead(game: Watched) -> impl IntoView {
    let summary = game.summary();
    let made =
        (summary.origin != Origin::SetUp).then(|| say::well_played(words::tile(summary.top)));
    let card = move |Habits { shares, to_practise, to_praise }| {
        let praise = [made.as_deref(), to_praise.map(say::habit_praise)];
        let praise = Vec::from_iter(praise.into_iter().flatten()).join(" ");
        // With every habit kept, the commonest mistake has most to teach.
        let advice = move || match to_practise {
            Some(habit) => Some(say::habit_advice(habit).into()),
            None => {
                Some(say::most_to_gain(say::next_time(game.findings.read().as_ref()?.commonest?)))
            }
        };
        view! {
            <p class="praise">{praise}</p>
            {shares.into_iter().find(|it| Some(it.habit) == to_practise).map(habit)}
            <p>{advice} {to_practise.map(practise)}</p>
        }
    };
    view! { <section class="panel opener">{move || game.habits.get().map(&card)}</section> }
}

fn practise(habit: Habit) -> impl IntoView {
    view! { " " <Button look="link within" label=say::practise_it() press=move || navigate(Destination::Stage(habit)) /> }
}

pub fn all(heading: &'static str, habits: Option<Habits>) -> Option<impl IntoView> {
    let shares = Some(habits?.shares).filter(|it| !it.is_empty())?;
    Some(
        view! { <section class="panel habits"><h2>{heading}</h2> {shares.into_iter().map(habit).collect_view()}</section> },
    )
}

fn habit(HabitShare { habit, share, earlier }: HabitShare) -> impl IntoView {
    let earlier = earlier.map(|earlier| match (words::percent(earlier), share - earlier) {
        (before, 0.03..) => say::up_from(before),
        (before, ..-0.03) => say::down_from(before),
        _ => say::as_before().into(),
    });
    view! {
        <div class="habit">
            <b>{say::habit_share(habit, words::percent(share))}</b>
            <Bar share=f64::from(share) />
            {earlier.map(|earlier| view! { <small>{earlier}</small> })}
        </div>
    }
}
