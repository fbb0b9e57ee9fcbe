//! Learning from mistakes: each position is put to the player again, with the answer hidden.

use dobbar_protocol::{
    Analysis, AskFaced, Faced, Fault, Frame, GameHandle, Grade, MissedAgain, Swipe,
};
use leptos::prelude::*;

use crate::{
    language::say,
    layers, reasons,
    state::request,
    widgets::{Button, Page, SwipeBoard, loaded},
    words,
};

#[derive(Clone, Copy, PartialEq)]
enum Attempt {
    Awaited,
    Right(Swipe),
    Wrong(Swipe),
    Shown(Swipe),
}

pub fn open(game: GameHandle, mistakes: Vec<Fault>) {
    layers::open_page(move || view! { <RetryPage game mistakes=mistakes.clone() /> });
}

#[component]
fn RetryPage(game: GameHandle, mistakes: Vec<Fault>) -> impl IntoView {
    let (count, reached, found) = (mistakes.len(), RwSignal::new(0), RwSignal::new(0));
    let fault = Memo::new(move |_| mistakes.get(reached.get()).copied());
    let place = move || {
        fault.get().map(|_| say::one_of(words::number(reached.get() + 1), words::number(count)))
    };
    let next = move |was_found: bool| {
        *found.write() += usize::from(was_found);
        *reached.write() += 1;
    };
    view! {
        <Page title=say::your_mistakes() aside=Signal::derive(place) wide=true>
            {move || match fault.get() {
                Some(fault) => loaded(move || AskFaced(game, fault.at), move |Faced { analysis, played }| played.map(|played| view! { <Position analysis played next /> })).into_any(),
                None => view! {
                    <div class="finished">
                        <h2 role="status">{say::found_of(words::number(found.get()), words::number(count))}</h2>
                        <Button look="pill main" label=say::back_to_the_review() press=layers::close />
                    </div>
                }
                .into_any(),
            }}
        </Page>
    }
}

/// `next` is told whether the first try was right.
#[component]
pub fn Position(
    analysis: Analysis,
    played: Swipe,
    next: impl Fn(bool) + Copy + Send + Sync + 'static,
) -> impl IntoView {
    let (analysis, attempt, has_missed) =
        (StoredValue::new(analysis), RwSignal::new(Attempt::Awaited), StoredValue::new(false));
    let miss = move || {
        has_missed.set_value(true);
        request(
            MissedAgain { board: words::typed_board(&analysis.read_value().board), played },
            drop,
        );
    };
    let frame = Signal::derive(move || {
        let analysis = analysis.read_value();
        let after = match attempt.get() {
            Attempt::Awaited => None,
            Attempt::Right(swipe) | Attempt::Wrong(swipe) | Attempt::Shown(swipe) => {
                analysis.choice(swipe)
            }
        };
        after.map_or_else(
            || Frame { board: analysis.board.clone(), ..Frame::default() },
            |it| it.after.clone(),
        )
    });
    let swipe = move |swipe| {
        let grade = analysis.read_value().choice(swipe).map(|choice| choice.grade);
        if let (Attempt::Awaited, Some(grade)) = (attempt.get_untracked(), grade) {
            let is_right = grade <= Grade::Good;
            if !is_right {
                miss();
            }
            attempt.set(if is_right { Attempt::Right(swipe) } else { Attempt::Wrong(swipe) });
        }
    };
    let show = move || {
        miss();
        let best = analysis.read_value().choices.first().map(|best| best.swipe);
        attempt.set(best.map_or(Attempt::Awaited, Attempt::Shown));
    };
    let go_on = move || {
        next(matches!(attempt.get_untracked(), Attempt::Right(_)) && !has_missed.get_value())
    };
    let is_open = Memo::new(move |_| matches!(attempt.get(), Attempt::Awaited | Attempt::Wrong(_)));
    let is_wrong = Memo::new(move |_| matches!(attempt.get(), Attempt::Wrong(_)));
    let main_label = move || {
        if is_wrong.get() {
            say::try_again()
        } else if is_open.get() {
            say::skip()
        } else {
            say::next()
        }
    };
    let main =
        move |_| if is_wrong.get_untracked() { attempt.set(Attempt::Awaited) } else { go_on() };
    view! {
        <div class="exercise">
            <div class="asked" aria-live="polite">{move || verdict(&analysis.read_value(), played, attempt.get())}</div>
            <SwipeBoard frame swipe />
            <div class="buttons">
                <Button icon="lightbulb" label=say::show_me() disabled=Signal::derive(move || !is_open.get()) press=show />
                // One button throughout, so that the keyboard's focus stays on it.
                <button type="button" class="pill" class:main=move || attempt.get() != Attempt::Awaited on:click=main>{main_label}</button>
            </div>
        </div>
    }
}

fn verdict(analysis: &Analysis, played: Swipe, attempt: Attempt) -> impl IntoView + use<> {
    let is_best = |swipe| analysis.choices.first().is_some_and(|best| best.swipe == swipe);
    let why_played = || reasons::explain(analysis, played);
    let (class, heading, detail): (_, String, _) = match attempt {
        Attempt::Awaited => {
            let swipe = say::swipe(played);
            let detail = match analysis.solved {
                Some(twin) => say::in_the_ending(words::tile(twin), swipe),
                None => say::you_swiped(swipe),
            };
            ("", say::find_better().into(), detail)
        }
        Attempt::Right(swipe) if is_best(swipe) => {
            ("right", say::thats_best().into(), why_played())
        }
        Attempt::Right(_) => ("right", say::thats_as_good().into(), why_played()),
        Attempt::Shown(swipe) => ("", say::best_is(say::swipe(swipe)), why_played()),
        // The reason itself would name the better swipe.
        Attempt::Wrong(swipe) => {
            let choice = analysis.choice(swipe);
            let advice = match choice.filter(|it| it.is_exact) {
                Some(it) => say::exact_chance_is(words::exact_chance(it.chance)),
                None => {
                    choice.and_then(|it| it.reason).map_or("", |it| say::next_time(it.flaw)).into()
                }
            };
            let heading = if swipe == played { say::same_again() } else { say::not_that() };
            ("wrong", heading.into(), advice)
        }
    };
    view! { <h2 class=class>{heading}</h2> <p>{detail}</p> }
}
