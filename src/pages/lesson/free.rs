//! The last step, the free game: no sliding, only dropping 1s and joining.

use dobbar_protocol::{Coins, FreeAct, FreeAction, FreeView, Tile};
use leptos::prelude::*;

use super::coins::{Chosen, picker, play_these, values};
use crate::{
    board::{Chip, TileFace},
    effects::effect,
    ipc,
    language::say,
    state::show_error,
    timers::every,
    widgets::{Bar, Button, Icon, Select, Speed, SpeedChoice, confirm, loaded, named},
    words,
};

/// Milliseconds between ticks, and steps in a tick.
fn showing_pace(speed: Speed) -> (u64, usize) {
    match speed {
        Speed::Slow => (1200, 1),
        Speed::Steady => (500, 1),
        Speed::Fast => (30, 12),
    }
}

#[derive(Clone, Copy)]
struct Table {
    view: RwSignal<FreeView>,
    picked: RwSignal<Vec<usize>>,
}

impl Table {
    fn send(self, action: FreeAction) {
        if !matches!(action, FreeAction::Pick(_)) {
            self.picked.set(Vec::new());
        }
        ipc::enqueue(async move {
            let Some(turn) = self.view.try_with_untracked(|view| view.turn) else { return };
            match ipc::ask(FreeAct { turn, action }).await {
                Ok(view) => _ = self.view.try_set(view),
                Err(error) => show_error(&error),
            }
        });
    }

    fn tap(self, place: usize) {
        if place >= self.view.read_untracked().tiles.len() {
            return self.send(FreeAction::Drop);
        }
        self.picked.update(|picked| match picked.iter().position(|&other| other == place) {
            Some(at) => _ = picked.remove(at),
            None => picked.push(place),
        });
        self.send(FreeAction::Pick(self.picked.get_untracked()));
    }

    fn start(self, coins: Coins, cells: Option<usize>) {
        let start = move || self.send(FreeAction::Start { coins: coins.clone(), cells });
        if self.view.with_untracked(|view| !view.showing && (view.tiles.is_empty() || view.over)) {
            return start();
        }
        // Puts the list of cells back as it was, in case the answer is no.
        self.view.notify();
        confirm(say::end_this_game(), say::free_restart_why(), say::start_again(), start);
    }

    /// What to do next, or why Join does nothing.
    fn guidance(self) -> String {
        let view = self.view.read();
        match (self.picked.read().len(), view.makes) {
            _ if view.total == view.target && view.over => {
                say::free_reached(words::number(view.target))
            }
            _ if view.over => say::free_missed(words::number(view.target - view.total)),
            _ if view.showing && view.can_join => say::showing_joins().into(),
            _ if view.showing => say::showing_matches().into(),
            (0, _) if view.can_join => say::tap_to_pick().into(),
            (0, _) => say::tap_to_drop().into(),
            (1, _) => say::pick_another().into(),
            (_, Some(tile)) => say::these_make(words::tile(tile)),
            (_, None) => say::sum_is_no_tile(words::number(view.sum)),
        }
    }
}

pub fn free_game(chosen: Chosen) -> impl IntoView {
    let game = move |first: FreeView| {
        if !first.tiles.is_empty() && !first.over {
            chosen.suggest(first.coins.clone());
        }
        let table = Table { view: RwSignal::new(first), picked: RwSignal::default() };
        effect(move || {
            if let Some(coins) = chosen.coins.get() {
                table.send(FreeAction::Suggest(coins));
            }
        });
        let showing = Memo::new(move |_| table.view.read().showing);
        view! {
            <div class="halves">
                <div class="picking">{picker(chosen, cell_choice(table).into_any())} <div class="as-read">{values(chosen, false)} {tile_list(table)}</div></div>
                <Show when=move || chosen.coins.read().is_some()>
                    <div>
                        <Standing table />
                        <Cells table />
                        <Show when=move || showing.get() fallback=move || view! { <Playing table /> }>
                            <Showing table />
                        </Show>
                        {play_these(chosen, "link")}
                    </div>
                </Show>
            </div>
            {other_coins(table, chosen)}
        }
    };
    loaded(|| FreeAct { turn: 0, action: FreeAction::Refresh }, game)
}

fn cell_choice(table: Table) -> impl IntoView {
    let view = table.view;
    let offered = Memo::new(move |_| view.read().targets.len());
    move || {
        view! {
            <Select
                label=say::cells()
                options=named(&Vec::from_iter(1..=offered.get()), words::digits)
                chosen=Signal::derive(move || view.read().cells)
                choose=move |cells| table.start(view.get_untracked().coins, Some(cells))
            />
        }
    }
}

/// Offers the chosen coins while a game with others is under way.
fn other_coins(table: Table, chosen: Chosen) -> impl IntoView {
    let waiting = Memo::new(move |_| {
        let view = table.view.read();
        chosen.coins.get().filter(|coins| *coins != view.coins && !view.tiles.is_empty())
    });
    move || {
        let coins = waiting.get()?;
        Some(view! {
            <div class="other-coins" role="status">
                <p>{say::game_has_other_coins()}</p>
                <Button label=say::start_with_these() press=move || table.start(coins.clone(), None) />
            </div>
        })
    }
}

fn chips(tiles: &[Tile]) -> impl IntoView + use<> {
    tiles.iter().map(|&tile| view! { <Chip tile /> }).collect_view()
}

fn tile_list(table: Table) -> impl IntoView {
    let nearby = Memo::new(move |_| table.view.read().nearby.clone());
    view! { <p class="chips"><small>{say::tiles_to_make()}</small> {move || chips(&nearby.read())}</p> }
}

#[component]
fn Standing(table: Table) -> impl IntoView {
    let view = table.view;
    let target = move || {
        view.with(|it| format!("g({}) = {}", words::digits(it.cells), words::number(it.target)))
    };
    view! {
        <p class="spread">
            <span>{say::total()} " " <b>{move || words::number(view.read().total)}</b></span> " "
            <span>{say::target()} " " <b>{target}</b></span>
        </p>
        <Bar share=Signal::derive(move || view.with(|view| view.total as f64 / view.target as f64)) />
    }
}

#[component]
fn Cells(table: Table) -> impl IntoView {
    let cells = Memo::new(move |_| table.view.read().cells);
    let cell = move |place: usize| {
        let tile = Memo::new(move |_| table.view.read().tiles.get(place).copied());
        view! {
            <button
                type="button"
                aria-label=move || tile.get().map_or(say::empty_drop().into(), words::tile)
                aria-pressed=move || tile.get().map(|_| table.picked.read().contains(&place).to_string())
                disabled=move || table.view.read().showing
                on:click=move |_| table.tap(place)
            >
                <TileFace tile />
            </button>
        }
    };
    view! { <div class="free-cells" data-repeats>{move || (0..cells.get()).map(cell).collect_view()}</div> }
}

#[component]
fn Playing(table: Table) -> impl IntoView {
    let view = table.view;
    let is_full = Signal::derive(move || view.with(|view| view.tiles.len() == view.cells));
    let has_no_join = Signal::derive(move || view.read().makes.is_none());
    let again = move || {
        let FreeView { coins, cells, .. } = view.get_untracked();
        table.start(coins, Some(cells));
    };
    view! {
        <p class="caption" role="status">{move || table.guidance()}</p>
        <div class="buttons">
            <Button look="pill doing" label=say::drop_a_one() repeats=true disabled=is_full press=move || table.send(FreeAction::Drop) />
            <Button look="pill doing" label=say::join() disabled=has_no_join press=move || table.send(FreeAction::Join(table.picked.get_untracked())) />
        </div>
        <div class="buttons quiet">
            <Button look="link" icon="lightbulb" label=say::show_me() press=move || table.send(FreeAction::Show(1)) />
            <Button look="link" icon="rotate-ccw" label=say::start_again() press=again />
        </div>
    }
}

#[component]
fn Showing(table: Table) -> impl IntoView {
    let (view, running, speed) = (table.view, RwSignal::new(true), RwSignal::default());
    let is_done = Memo::new(move |_| view.read().over);
    let is_running = move || running.get() && !is_done.get();
    every(
        move || is_running().then(|| showing_pace(speed.get()).0),
        move || table.send(FreeAction::Show(showing_pace(speed.get_untracked()).1)),
    );
    let toggle = move |_| {
        running.set(!untrack(is_running));
        if is_done.get_untracked() {
            table.send(FreeAction::ShowAgain);
        }
    };
    let then = move |action| {
        running.set(false);
        table.send(action);
    };
    view! {
        <p class="chips greedy">
            <small>{move || say::greedy_change_for(words::number(view.read().total))}</small>
            {move || chips(&view.read().greedy)}
        </p>
        <p class="caption" aria-live=move || if is_running() { "off" } else { "polite" }>{move || table.guidance()}</p>
        <div class="transport">
            <button type="button" class="bare main" aria-label=move || if is_running() { say::pause() } else { say::watch() } on:click=toggle>
                {move || view! { <Icon name=if is_running() { "pause" } else { "play" } /> }}
            </button>
            <Button look="bare" icon="skip-forward" label=say::step_forward() repeats=true disabled=is_done press=move || then(FreeAction::Show(1)) />
            <SpeedChoice speed />
        </div>
        <Button label=say::back_to_mine() press=move || then(FreeAction::Refresh) />
    }
}
