//! Getting better: the course, puzzles, endings, the analysis board, and the way in for other programs' games.

mod course;
mod endings;
pub mod level;
pub mod puzzle;

use dobbar_protocol::{AskTraining, PageName, PuzzleAct, Training};
use leptos::prelude::*;

use crate::{
    language::say,
    layers,
    navigation::open_page,
    state::part,
    widgets::{Icon, Page, load},
    words,
};

#[component]
pub fn LearnPage() -> impl IntoView {
    let (today, depth) = (part(|view| view.today), layers::depth());
    let training = load(move || {
        // Asked again on coming back from a puzzle, and at midnight.
        let _ = (today.get(), layers::page_above(depth));
        AskTraining
    });
    let line = move |say: fn(&Training) -> String| {
        Signal::derive(move || {
            training.read().as_ref().and_then(|it| it.as_ref().ok()).map(say).unwrap_or_default()
        })
    };
    let always = |line: &str| Signal::stored(String::from(line));
    view! {
        <Page title=say::learn()>
            <course::CourseCard>
                <nav class="rows">
                    {row("circle-help", say::how_to_play(), always(say::help_aim()), || open_page(PageName::HowToPlay))}
                    {row("calendar-check", say::todays_puzzle(), line(about_todays), || puzzle::open(PuzzleAct::OpenDaily(None)))}
                    {row("puzzle", say::more_puzzles(), line(about_level), || puzzle::open(PuzzleAct::OpenMore))}
                    {row("trophy", say::endings(), always(say::endings_line()), endings::open)}
                    {row("rotate-ccw", say::own_puzzles(), line(about_own), || puzzle::open(PuzzleAct::OpenOwn))}
                </nav>
                <nav class="rows" aria-label=say::analyse()>
                    {row("microscope", say::analysis_board(), always(say::analysis_line()), || open_page(PageName::Analysis))}
                    {row("upload", say::others_games(), always(say::others_line()), || open_page(PageName::Paste))}
                </nav>
            </course::CourseCard>
        </Page>
    }
}

fn row(icon: &'static str, name: &'static str, line: Signal<String>, open: fn()) -> impl IntoView {
    view! {
        <button type="button" class="row listed" on:click=move |_| open()>
            <Icon name=icon />
            <span><strong>{name}</strong> <small>{line}</small></span>
        </button>
    }
}

fn about_todays(training: &Training) -> String {
    match training.has_solved_todays {
        true => say::todays_puzzle_is_done().into(),
        false => say::todays_puzzle_line(words::number(training.todays_swipes)),
    }
}

fn about_level(training: &Training) -> String {
    let level = say::your_level_is(words::number(training.level_swipes));
    match training.solved {
        0 => level,
        solved => format!("{level} {}", say::solved_so_far(words::number(solved))),
    }
}

fn about_own(training: &Training) -> String {
    match (training.own_due, training.next_own) {
        (0, None) => say::own_puzzles_line().into(),
        (0, Some(date)) => say::next_own_on(words::short_date(date)),
        (due, _) => say::own_due(words::number(due)),
    }
}
