//! One faulted move: the two boards that it chose between, and why it was the worse.

use dobbar_protocol::{Analysis, AskFault, Choice, Ending, Fault, Replay};
use leptos::{html, prelude::*};

use super::neighbour;
use crate::{
    board::Picture,
    language::say,
    navigation::{Destination, navigate},
    reasons,
    state::request,
    widgets::{Arrow, Button, loaded},
    words,
};

#[component]
pub fn FaultCard(
    replay: StoredValue<Replay>,
    ending: Ending,
    faults: Memo<Vec<Fault>>,
    shown: Memo<Option<Fault>>,
    picked: RwSignal<Option<usize>>,
) -> impl IntoView {
    let card = NodeRef::<html::Section>::new();
    Effect::new(move || {
        if let (Some(_), Some(card)) = (picked.get(), card.get_untracked()) {
            let options = web_sys::ScrollIntoViewOptions::new();
            options.set_block(web_sys::ScrollLogicalPosition::Nearest);
            card.scroll_into_view_with_scroll_into_view_options(&options);
        }
    });
    let is_clean = faults.read_untracked().is_empty();
    let heading = move || match (shown.get(), ending) {
        (Some(fault), _) if ending == Ending::LostAt(fault.at) => say::where_it_was_lost(),
        (Some(fault), _) => say::grade(fault.grade),
        (None, Ending::Luck) => say::lost_to_luck(),
        (None, Ending::Slips) => say::lost_by_slips(),
        (None, _) => say::not_lost(),
    };
    let place = move || shown.get().map(|fault| say::move_number(words::number(fault.at + 1)));
    let step = move |is_onward| {
        move || picked.set(neighbour(&faults.read_untracked(), shown.get_untracked(), is_onward))
    };
    let is_showing = Memo::new(move |_| shown.read().is_some());
    let story = move || match ending {
        _ if is_showing.get() => {
            let compare = move |analysis| shown.get().map(|fault| compare(analysis, fault));
            loaded(move || AskFault(shown.get().map_or(0, |fault| fault.at)), compare).into_any()
        }
        Ending::Luck => view! { <p>{say::lost_to_luck_why()}</p> }.into_any(),
        Ending::Slips => view! { <p>{say::lost_by_slips_why()}</p> }.into_any(),
        _ => view! { <p>{if is_clean { say::no_faults() } else { say::pick_a_fault() }}</p> }
            .into_any(),
    };
    let watch = move || {
        let last = replay.with_value(|replay| replay.game.moves.saturating_sub(10));
        let moves = shown.get_untracked().map_or(last, |fault| fault.at);
        navigate(Destination::Replay(replay.get_value(), moves));
    };
    let analyse = move || {
        let at = shown.get_untracked().map_or(0, |fault| fault.at);
        request(AskFault(at), |fault| navigate(Destination::Analysis(fault.board.numbers())));
    };
    view! {
        <section class="panel story" node_ref=card>
            <div class="told" aria-live="polite">
                <h2>{heading} " " <small>{place}</small></h2>
                {story}
            </div>
            <div class="steps">
                <Button look="bare" icon="chevron-left" label=say::earlier_mistake() repeats=true disabled=is_clean press=step(false) />
                <Button look="link" icon="play" label=say::watch_from_here() press=watch />
                <Show when=move || is_showing.get()>
                    <Button look="bare" icon="microscope" label=say::analyse() press=analyse />
                </Show>
                <Button look="bare" icon="chevron-right" label=say::later_mistake() repeats=true disabled=is_clean press=step(true) />
            </div>
        </section>
    }
}

fn compare(analysis: Analysis, fault: Fault) -> impl IntoView {
    let side = |choice: &Choice, is_best: bool| {
        let (swipe, chance) = (choice.swipe, words::chance(choice.chance));
        let (board, marked) =
            (choice.after.board.clone(), choice.reason.and_then(|reason| reason.cell));
        view! {
            <figure class:better=is_best>
                <figcaption>
                    <Arrow swipe /> <span class="unseen">{say::swipe(swipe)} ". "</span>
                    {if is_best { say::better_is(chance) } else { say::yours_is(chance) }}
                </figcaption>
                <Picture board marked />
            </figure>
        }
    };
    view! {
        <div class="pair">
            {analysis.choice(fault.played).map(|played| side(played, false))}
            {analysis.choices.first().map(|best| side(best, true))}
        </div>
        <p class="why">{reasons::explain(&analysis, fault.played)}</p>
    }
}
