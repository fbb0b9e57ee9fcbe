//! Setting up a classic board, by tapping or by typing.

use dobbar_protocol::{Board, Consent, Face, ReadBoard, Tile};
use leptos::{ev, prelude::*, task::spawn_local};

use super::branch::Branch;
use crate::{
    board::{Chip, TapBoard},
    ipc,
    language::say,
    widgets::{Button, CoachDownload, Icon, Submit, error_message},
};

const LARGEST_POWER: u32 = 17;

fn tile(number: u64) -> Option<Tile> {
    Some(Tile {
        face: Face::Number(number),
        shade: number.checked_ilog2()?.saturating_sub(1) as usize,
    })
}

pub fn picture(cells: &[u64]) -> Board {
    Board { sides: vec![4, 4], cells: cells.iter().copied().map(tile).collect() }
}

#[component]
pub fn Editor(branch: Branch) -> impl IntoView {
    let Branch { cells, error, is_waiting, .. } = branch;
    let analyse = move || branch.analyse(Consent::default());
    let (brush, typed) = (RwSignal::new(2), RwSignal::new(String::new()));
    let change = move |to: Vec<u64>| {
        cells.try_set(to);
        error.try_set(None);
        typed.try_set(String::new());
    };
    // A second tap with the same tile takes it off again.
    let paint = move |cell: usize| {
        let (mut painted, brush) = (cells.get_untracked(), brush.get_untracked());
        painted[cell] = if painted[cell] == brush { 0 } else { brush };
        change(painted);
    };
    let submit = move |event: ev::SubmitEvent| {
        event.prevent_default();
        let text = typed.get_untracked();
        if text.trim().is_empty() {
            return analyse();
        }
        spawn_local(async move {
            match ipc::ask(ReadBoard(text)).await {
                Ok(read) if !cells.is_disposed() => {
                    change(read);
                    analyse();
                }
                other => _ = error.try_set(other.err()),
            }
        });
    };
    let brushes = (0..=LARGEST_POWER).map(|power| {
        let number = (1 << power) & !1;
        let face = match tile(number) {
            Some(tile) => view! { <Chip tile /> }.into_any(),
            None => view! { <Icon name="eraser" /> <span class="unseen">{say::empty()}</span> }.into_any(),
        };
        view! {
            <label>
                <input type="radio" name="brush" checked=number == 2 on:change=move |_| brush.set(number) />
                {face}
            </label>
        }
    });
    view! {
        <form class="analysing" on:submit=submit>
            <div class="stage"><TapBoard board=Signal::derive(move || picture(&cells.read())) can_press=|_| true press=paint /></div>
            <div class="beside-board">
                <p class="note centred">{say::pick_and_tap()}</p>
                <div class="brushes" role="radiogroup" aria-label=say::tiles() data-repeats>{brushes.collect_view()}</div>
                <label class="field">
                    <span>{say::type_a_board()}</span>
                    <textarea rows="2" autocapitalize="none" spellcheck="false" prop:value=typed on:input=move |event| typed.set(event_target_value(&event)) />
                </label>
                <div class="editor-actions">
                    <CoachDownload />
                    {move || error.read().as_ref().map(error_message)}
                    <div class="buttons">
                        <Button label=say::clear() press=move || change(vec![0; 16]) />
                        <Submit label=say::analyse() busy=is_waiting waiting=say::thinking() />
                    </div>
                </div>
            </div>
        </form>
    }
}
