//! The course's five stages, and how far the player has got.

use dobbar_protocol::{Action, AskCourse, Course, Face, Habit, Stage, Tile};
use leptos::prelude::*;

use super::level::{self, stars};
use crate::{
    actions::play,
    board::Chip,
    language::say,
    layers,
    state::{peek, state},
    widgets::{Icon, load, when_loaded},
    words,
};

/// What is below it waits for it, and so does not move from under a finger.
#[component]
pub fn CourseCard(children: Children) -> impl IntoView {
    let depth = layers::depth();
    // Asked again on coming back from a level.
    let ask = move || (layers::page_above(depth), state().games_changed.track(), AskCourse).2;
    let course = load(ask);
    view! {
        <section class="rows course">
            <h2>{say::your_first_2048()}</h2>
            {when_loaded(course, stages)}
        </section>
        <div class="below-course" hidden=move || course.read().is_none()>{children()}</div>
    }
}

fn stages(Course { stages, has_won_with_the_coach, has_made_2048 }: Course) -> impl IntoView {
    let next = stages.iter().find(|it| it.stars.contains(&0)).map(|it| it.habit);
    let go = || view! { <b class="go">{say::go()}</b> }.into_any();
    let stage = |Stage { habit, stars: earned }| {
        let (done, all) = (earned.iter().filter(|&&it| it > 0).count(), earned.len());
        let mark = match done {
            _ if next == Some(habit) => go(),
            0 => ().into_any(),
            _ if done < all => {
                view! { <small>{say::one_of(words::number(done), words::number(all))}</small> }
                    .into_any()
            }
            _ => stars(earned.iter().sum::<u8>() / all as u8).into_any(),
        };
        row(
            6 + habit as usize,
            [say::stage(habit), say::stage_line(habit)],
            mark,
            Box::new(move || level::open(habit)),
        )
    };
    let mark = match (has_won_with_the_coach, next) {
        (true, _) => stars(3).into_any(),
        (_, None::<Habit>) => go(),
        _ => ().into_any(),
    };
    let last = match (has_made_2048, has_won_with_the_coach) {
        (true, _) => Some(
            view! { <p class="row done"><Icon name="trophy" /> {say::has_made_2048()}</p> }
                .into_any(),
        ),
        (_, true) => {
            Some(row(11, [say::on_your_own(), say::on_your_own_line()], go(), Box::new(play_alone)))
        }
        _ => None,
    };
    view! {
        {stages.into_iter().map(stage).collect_view()}
        {row(10, [say::play_with_the_coach(), say::coached_line()], mark, Box::new(|| play(Action::PlayWithTheCoach)))}
        {last}
    }
}

fn play_alone() {
    match peek(|view| view.today_is_done) {
        true => play(Action::ChooseNew(dobbar_protocol::Rules::classic())),
        false => play(Action::ChooseToday),
    }
}

fn row(
    power: usize,
    [name, line]: [&'static str; 2],
    mark: AnyView,
    open: Box<dyn Fn()>,
) -> AnyView {
    let tile = Tile { face: Face::Number(1 << power), shade: power - 1 };
    view! {
        <button type="button" class="row listed" on:click=move |_| open()>
            <i aria-hidden="true"><Chip tile /></i>
            <span><strong>{name}</strong> <small>{line}</small></span>
            {mark}
        </button>
    }
    .into_any()
}
