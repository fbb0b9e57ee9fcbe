//! The coach's review of a closed classic game.

mod chart;
mod fault;
pub mod learn;

use dobbar_protocol::{
    Ending, Event, Fault, Findings, Grade, Replay, Review, StartReview, StopReview,
};
use leptos::prelude::*;

use self::{chart::ChanceChart, fault::FaultCard};
use crate::{
    ipc,
    language::say,
    layers,
    state::state,
    widgets::{Bar, Button, Page, error_message},
    words,
};

pub fn open(replay: Replay) {
    layers::open_page(move || view! { <ReviewPage replay=replay.clone() /> });
}

#[component]
fn ReviewPage(replay: Replay) -> impl IntoView {
    let (game, moves, replay) = (replay.handle, replay.game.moves, StoredValue::new(replay));
    let (review, error) = (RwSignal::new(Review::default()), RwSignal::new(None));
    ipc::on_event(move |event| match event {
        Event::Review(of, Ok(so_far)) if of == game => review.set(*so_far),
        Event::Review(of, Err(why)) if of == game => error.set(Some(why)),
        _ => {}
    });
    // Queued, so that a page which is drawn again stops its review before it starts the next.
    ipc::enqueue(async move {
        if let Err(why) = ipc::ask(StartReview(game)).await {
            error.try_set(Some(why));
        }
    });
    on_cleanup(move || ipc::enqueue(async move { _ = ipc::ask(StopReview(game)).await }));
    let findings = Memo::new(move |_| review.read().findings.clone());
    let chances = Memo::new(move |_| review.read().chances.clone());
    let faults = Memo::new(move |_| findings.get().map(|it| it.faults).unwrap_or_default());
    // The number of moves before the fault that is showing, once the player has picked one.
    let picked = RwSignal::new(None);
    let shown = Memo::new(move |_| {
        let lost_at = match findings.read().as_ref()?.ending {
            Ending::LostAt(at) => Some(at),
            _ => None,
        };
        let at = picked.get().or(lost_at)?;
        faults.read().iter().copied().find(|fault| fault.at == at)
    });
    layers::on_page_key(move |code| match code {
        "ArrowLeft" | "ArrowRight" => {
            picked.set(neighbour(
                &faults.read_untracked(),
                shown.get_untracked(),
                code == "ArrowRight",
            ));
            true
        }
        _ => false,
    });
    let waiting = move || {
        let doing =
            || state().coach_download.get().map_or(say::reviewing().into(), say::fetching_coach);
        let progress = Signal::derive(move || f64::from(review.read().progress));
        match error.get() {
            Some(error) => error_message(&error).into_any(),
            None => view! { <p class="caption" role="status">{doing}</p> <Bar share=progress /> }
                .into_any(),
        }
    };
    let accuracy = move || {
        findings.get().map(|it| say::accuracy_is(words::number(it.accuracy.round() as u32)))
    };
    view! {
        <Page title=say::review() aside=Signal::derive(accuracy) wide=true>
            <div class="review">
                {move || chances.get().map(|chances| view! { <ChanceChart chances moves faults shown picked /> })}
                {move || match findings.get() {
                    None => view! { <section class="panel story">{waiting}</section> }.into_any(),
                    Some(findings) => view! {
                        <FaultCard replay ending=findings.ending faults shown picked />
                        <Lessons findings shown picked />
                    }
                    .into_any(),
                }}
            </div>
        </Page>
    }
}

/// The place of the mistake before or after this one, going round at the ends.
fn neighbour(faults: &[Fault], from: Option<Fault>, is_onward: bool) -> Option<usize> {
    let least = if faults.iter().any(is_mistake) { Grade::Mistake } else { Grade::Inaccuracy };
    let least = from.map_or(least, |from| from.grade.min(least));
    let mut places = faults.iter().filter(|fault| fault.grade >= least).map(|fault| fault.at);
    let from = from.map(|from| from.at);
    match is_onward {
        true => places.clone().find(|&at| Some(at) > from).or(places.next()),
        false => places.clone().rfind(|&at| Some(at) < from).or(places.next_back()),
    }
}

fn is_mistake(fault: &Fault) -> bool {
    fault.grade >= Grade::Mistake
}

#[component]
fn Lessons(
    findings: Findings,
    shown: Memo<Option<Fault>>,
    picked: RwSignal<Option<usize>>,
) -> impl IntoView {
    let Findings { faults, commonest, .. } = findings;
    let mistakes = Vec::from_iter(faults.iter().copied().filter(is_mistake));
    let label = match mistakes.len() {
        0 => None,
        1 => Some(say::learn_from_one().into()),
        count => Some(say::learn_from(words::number(count))),
    };
    let learn = label.map(|label: String| view! { <Button look="pill main" label press=move || learn::open(mistakes.clone()) /> });
    let commonest = commonest.filter(|&(_, count)| count > 1).map(|(habit, count)| {
        view! { <p class="note centred">{say::most_often(say::habit(habit), words::number(count))}</p> }
    });
    let place = |fault: &Fault| {
        let (at, number) = (fault.at, words::number(fault.at + 1));
        let is_shown = move || shown.get().is_some_and(|shown| shown.at == at).to_string();
        view! {
            <button type="button" aria-label=say::move_number(&number) aria-pressed=is_shown on:click=move |_| picked.set(Some(at))>{number.clone()}</button>
        }
    };
    let grades = [
        (Grade::Blunder, say::blunders()),
        (Grade::Mistake, say::mistakes()),
        (Grade::Inaccuracy, say::inaccuracies()),
    ];
    let counts = grades.map(|(grade, name)| {
        let places = Vec::from_iter(faults.iter().filter(|fault| fault.grade == grade).map(place));
        view! {
            <details open=grade != Grade::Inaccuracy>
                <summary><i class=chart::colour(grade) /> {name} " " <b>{words::number(places.len())}</b></summary>
                <div class="places">{places}</div>
            </details>
        }
    });
    view! {
        <div class="learn">{learn} {commonest}</div>
        <section class="counts" aria-label=say::mistakes()>{counts}</section>
    }
}
