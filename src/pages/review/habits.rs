//! What went well, and the habit that would help most.

use dobbar_protocol::{HabitShare, Habits};
use leptos::prelude::*;

use super::watched::Watched;
use crate::{language::say, widgets::Bar, words};

pub fn lead(game: Watched) -> impl IntoView {
    let made = say::well_played(words::tile(game.summary().top));
    let card = move |Habits { shares, to_practise, to_praise }| {
        let shown = shares.into_iter().find(|it| Some(it.habit) == to_practise.or(to_praise));
        let praise = to_praise.filter(|_| to_practise.is_some()).map(say::habit_praise);
        view! {
            <p class="praise">{made.clone()} " " {praise}</p>
            {shown.map(habit)}
            {to_practise.map(|it| view! { <p>{say::habit_advice(it)}</p> })}
        }
    };
    view! { <section class="panel lead">{move || game.habits.get().map(&card)}</section> }
}

pub fn all(game: Watched) -> impl IntoView {
    move || {
        let shares = Some(game.habits.get()?.shares).filter(|it| !it.is_empty())?;
        Some(
            view! { <section class="panel habits"><h2>{say::four_habits()}</h2> {shares.into_iter().map(habit).collect_view()}</section> },
        )
    }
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
