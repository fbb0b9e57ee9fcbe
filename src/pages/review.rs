//! The coach's review of a closed classic game.

use dobbar_protocol::{
    Action, AskReview, GameHandle, GameSummary, Grade, Judged, Replay, Review, ReviewState, Rules,
    StopReview, TurningPoint, VariantArray,
};
use leptos::prelude::*;

use super::viewer::Viewer;
use crate::{
    actions::play,
    board::Picture,
    language::say,
    layers,
    state::{request, state},
    timers::after,
    widgets::{Arrow, Bar, Button, Chart, Figures, Page},
    words,
};

const POLL_MILLIS: u64 = 120;
const CHART_POINTS: usize = 400;

pub fn can_review(game: &GameSummary) -> bool {
    game.rules == Rules::classic() && game.recordable
}

pub fn open_review(replay: Replay) {
    layers::open_page(move || view! { <ReviewPage replay=replay.clone() /> });
}

#[component]
fn ReviewPage(replay: Replay) -> impl IntoView {
    let game = replay.handle;
    let (progress, review) = (RwSignal::new(0.0), RwSignal::new(None));
    let answered = move |state| match state {
        ReviewState::Working(share) => _ = progress.try_set(f64::from(share)),
        ReviewState::Done(done) => _ = review.try_set(Some(done)),
    };
    Effect::new(move |polled: Option<()>| {
        progress.track();
        after(polled.map_or(0, |()| POLL_MILLIS), move || request(AskReview(game), answered));
    });
    let doing =
        || state().coach_download.get().map_or(say::reviewing().into(), say::fetching_coach);
    on_cleanup(|| request(StopReview, drop));
    view! {
        <Page title=say::review() wide=true>
            {move || match review.get() {
                Some(review) => view! { <Findings replay=replay.clone() review /> }.into_any(),
                None => view! { <p class="caption" role="status">{doing}</p> <Bar share=progress /> }.into_any(),
            }}
        </Page>
    }
}

#[component]
fn Findings(replay: Replay, review: Review) -> impl IntoView {
    let Review { accuracy, moves, turning_points } = review;
    let figures = vec![
        (say::accuracy(), words::percent(accuracy / 100.0)),
        (say::score(), words::number(replay.game.score)),
        (say::moves(), words::number(moves.len())),
    ];
    let stride = moves.len().div_ceil(CHART_POINTS).max(1);
    let outlook = moves.iter().step_by(stride).map(|judged| judged.outlook);
    let chart = view! {
        <Chart
            name=say::outlook()
            values=outlook.clone().map(f64::from).collect()
            top=words::number(outlook.max().unwrap_or(0))
            ends=[1, moves.len()].map(|number| say::move_number(words::number(number)))
            marks=turning_points.iter().map(|point| point.at / stride).collect()
        />
    };
    let tally = Grade::VARIANTS.iter().map(|&grade| {
        let count = moves.iter().filter(|judged| judged.grade == grade).count();
        let share = count as f64 / moves.len().max(1) as f64;
        view! { <li><span>{say::grade(grade)}</span> <Bar share /> <span>{words::number(count)}</span></li> }
    });
    let tally = tally.collect_view();
    let (game, at) = (replay.handle, RwSignal::new(0));
    let verdict = move || moves.get(at.get()).map(verdict);
    view! {
        <div class="columns">
            <div>
                <Figures figures />
                {chart}
                <ul class="tally">{tally}</ul>
            </div>
            <div>
                <h2>{say::turning_points()}</h2>
                {turning_points.is_empty().then(|| view! { <p>{say::no_turning_points()}</p> })}
                {turning_points.into_iter().map(|point| turning_point(game, point)).collect_view()}
            </div>
        </div>
        <h2>{say::move_by_move()}</h2>
        <Viewer replay at><p class="caption">{verdict}</p></Viewer>
    }
}

fn verdict(judged: &Judged) -> String {
    let played = say::next_played(say::swipe(judged.played), say::grade(judged.grade));
    match judged.grade {
        Grade::Best => played,
        _ => format!("{played} {}", say::best_is(say::swipe(judged.best))),
    }
}

fn turning_point(game: GameHandle, point: TurningPoint) -> impl IntoView {
    let TurningPoint { at, board, played, best, loss } = point;
    view! {
        <section class="turning-point">
            <Picture board />
            <div>
                <h3>{say::move_number(words::number(at + 1))}</h3>
                <p><Arrow swipe=played /> {say::you_played(say::swipe(played))}</p>
                <p class="better"><Arrow swipe=best /> {say::better_was(say::swipe(best))}</p>
                <p class="note">{say::gave_away(words::percent(loss))}</p>
                <Button look="link" icon="play" label=say::try_from_here() press=move || play(Action::PlayOn { game, moves: at }) />
            </div>
        </section>
    }
}
