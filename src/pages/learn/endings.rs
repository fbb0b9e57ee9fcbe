//! The solved endings, and a drill of one.

use dobbar_protocol::{
    AskEndings, Drill, DrillAct, DrillState, EndingCard, Formation, Grade, Remark, RequestError,
};
use leptos::prelude::*;

use crate::{
    board::Chip,
    ipc,
    language::say,
    layers,
    widgets::{Button, Page, SwipeBoard, error_message, loaded},
    words,
};

fn name(card: EndingCard) -> String {
    match card.formation {
        Formation::Snake => say::in_the_snake(words::tile(card.goal)),
        Formation::Block => say::in_the_block(words::tile(card.goal)),
    }
}

pub fn open() {
    layers::open_page(|| {
        let depth = layers::depth();
        // Asked again on coming back from a drill.
        let ask = move || (layers::page_above(depth), AskEndings).1;
        view! {
            <Page title=say::endings()>
                <p class="note">{say::endings_about()}</p>
                <nav class="rows course">{loaded(ask, |cards| cards.into_iter().map(row).collect_view())}</nav>
            </Page>
        }
    });
}

fn row(card: EndingCard) -> impl IntoView {
    let played = words::number(card.played);
    let line = match (card.played, card.best, card.formation) {
        (0, _, Formation::Snake) => say::snake_line().into(),
        (0, _, Formation::Block) => say::block_line().into(),
        (_, None, _) => say::drills_played(played),
        (_, Some(best), _) => {
            format!("{} {}", say::drills_played(played), say::most_kept(words::thousandths(best)))
        }
    };
    view! {
        <button type="button" class="row listed" on:click=move |_| drill(card)>
            <i aria-hidden="true"><Chip tile=card.goal /></i>
            <span><strong>{name(card)}</strong> <small>{line}</small></span>
        </button>
    }
}

fn drill(card: EndingCard) {
    layers::open_page(move || {
        let (drill, error) = (RwSignal::new(None::<Drill>), RwSignal::new(None::<RequestError>));
        // In a queue, so that quick swipes keep their order.
        let act = move |act: DrillAct| {
            ipc::enqueue_for_puzzle(async move {
                let answer = ipc::ask(act).await;
                error.try_set(answer.as_ref().err().cloned());
                answer.into_iter().for_each(|it| _ = drill.try_set(Some(it)));
            });
        };
        act(DrillAct::Open(card.number));
        let has_come = Memo::new(move |_| drill.read().is_some());
        let playing = move || match has_come.get().then(|| drill.get_untracked()).flatten() {
            Some(first) => {
                playing(Signal::derive(move || drill.get().unwrap_or_else(|| first.clone())), act)
                    .into_any()
            }
            None => error
                .read()
                .is_none()
                .then(|| view! { <p class="note" role="status">{say::solving()}</p> })
                .into_any(),
        };
        view! {
            <Page title=name(card) wide=true>
                {move || error.read().as_ref().map(error_message)}
                {playing}
            </Page>
        }
    });
}

fn playing(
    drill: Signal<Drill>,
    act: impl Fn(DrillAct) + Copy + Send + Sync + 'static,
) -> impl IntoView {
    let Drill { card, twin, beside, .. } = drill.get_untracked();
    let (frame, state) =
        (Memo::new(move |_| drill.read().frame.clone()), Memo::new(move |_| drill.read().state));
    let is_over = move || state.get() != DrillState::Open;
    let another = move || act(DrillAct::Open(card.number));
    layers::on_page_key(move |code| (code == "Enter" && untrack(is_over)).then(another).is_some());
    let heading = move || match state.get() {
        DrillState::Open => say::make_the_twin(words::tile(twin)),
        _ => say::you_kept(words::thousandths(drill.read().kept)),
    };
    let figures = move || {
        let Drill { chance, kept, .. } = *drill.read();
        match state.get() {
            DrillState::Open => {
                say::chance_and_kept(words::exact_chance(chance), words::thousandths(kept))
            }
            DrillState::Made => say::twin_made(words::tile(twin), words::tile(card.goal)),
            DrillState::Lost => say::drill_lost().into(),
        }
    };
    let is_wrong = move || {
        matches!(
            drill.read().remark,
            Some(
                Remark::MovesAWall(_)
                    | Remark::Graded {
                        grade: Grade::Inaccuracy | Grade::Mistake | Grade::Blunder,
                        ..
                    }
            )
        )
    };
    view! {
        <div class="exercise drill">
            <div class="asked">
                <h2 aria-live="polite">{heading}</h2>
                <p class:right=move || state.get() == DrillState::Made>{figures}</p>
            </div>
            <SwipeBoard frame marked=Some(beside) swipe=move |swipe| act(DrillAct::Swipe(swipe)) />
            <div class="afterwards">
                <p aria-live="polite" class:wrong=is_wrong>{move || remark(&drill.read())}</p>
                <div class="buttons">
                    <Show when=is_over>
                        <Button look="pill main" label=say::another_position() press=another />
                    </Show>
                </div>
            </div>
        </div>
    }
}

fn remark(drill: &Drill) -> String {
    let said = match drill.remark {
        None if drill.state != DrillState::Open => say::no_swipe_at_fault().into(),
        None => say::drill_rule().into(),
        Some(Remark::MovesAWall(swipe)) => say::moves_a_wall(say::swipe(swipe)),
        Some(Remark::Graded { grade: Grade::Best, swipe, .. }) => say::was_best(say::swipe(swipe)),
        Some(Remark::Graded { grade, swipe, chance, best, best_chance }) => {
            let [chance, best_chance] = [chance, best_chance].map(words::exact_chance);
            match chance == best_chance {
                true => say::was_as_good(say::swipe(swipe)),
                false => say::swipe_left_chance(
                    say::grade(grade),
                    say::swipe(swipe),
                    chance,
                    say::swipe(best),
                    best_chance,
                ),
            }
        }
    };
    match drill.state != DrillState::Open && drill.coming_back > 0 {
        true => format!("{said} {}", say::mistakes_come_back()),
        false => said,
    }
}
