//! The whole game in figures, and the way to each faulted move.

use dobbar_protocol::{Fault, Findings, Grade};
use leptos::prelude::*;

use super::{branch::Branch, chart, retry, watched::Watched};
use crate::{language::say, widgets::Button, words};

/// A sitting should be short.
const MOST_RETRIED: usize = 8;

pub fn retry_button(game: Watched) -> impl IntoView {
    move || {
        let mut mistakes = game.mistakes();
        while mistakes.len() > MOST_RETRIED {
            let least = (0..mistakes.len()).min_by_key(|&at| mistakes[at].grade)?;
            mistakes.remove(least);
        }
        let label = (!mistakes.is_empty()).then(say::learn_from_mistakes)?;
        Some(
            view! { <Button icon="graduation-cap" label press=move || retry::open(game.handle(), mistakes.clone()) /> },
        )
    }
}

pub fn findings(game: Watched, branch: Branch) -> impl IntoView {
    let place = move |&Fault { at, .. }: &Fault| {
        let number = words::number(at + 1);
        let show = move |_| {
            branch.close();
            game.go_to(at);
            if let Ok(Some(told)) = document().query_selector(".review .told") {
                told.scroll_into_view_with_bool(false);
            }
        };
        view! {
            <button type="button" aria-label=say::move_number(&number) aria-pressed=move || (game.at.get() == at).to_string() on:click=show>{number.clone()}</button>
        }
    };
    move || {
        let Findings { accuracy, good, faults, .. } = game.findings.get()?;
        let grades = [
            (Grade::Blunder, say::blunders()),
            (Grade::Mistake, say::mistakes()),
            (Grade::Inaccuracy, say::inaccuracies()),
        ];
        let counts = grades.map(|(grade, name)| {
            let places = Vec::from_iter(faults.iter().filter(|fault| fault.grade == grade).map(place));
            (!places.is_empty()).then(|| view! {
                <details>
                    <summary><i class=chart::colour(grade) /> {name} " " <b>{words::number(places.len())}</b></summary>
                    <div class="places">{places}</div>
                </details>
            })
        });
        Some(view! {
            <section class="panel counts">
                <h2>{say::good_swipes(words::number(good), words::number(good + faults.len()))}</h2>
                <div>{counts}</div>
                <p class="note">{say::accuracy_is(words::number(accuracy.round() as u32))}</p>
            </section>
        })
    }
}
