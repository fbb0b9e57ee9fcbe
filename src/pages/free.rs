//! The free game: no sliding, only dropping 1s and joining.

use dobbar_protocol::{Family, FreeAct, FreeAction, FreeView, PageName};
use leptos::prelude::*;

use crate::{
    board::TileFace,
    ipc,
    language::say,
    sharing::share_page,
    state::show_error,
    timers::every,
    widgets::{Bar, Button, Figures, Page, Select, Speed, SpeedChoice, confirm, loaded, named},
    words,
};

/// Milliseconds between ticks, and steps in a tick.
fn showing_pace(speed: Speed) -> (u64, usize) {
    match speed {
        Speed::Slow => (600, 1),
        Speed::Steady => (140, 1),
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

    fn toggle(self, place: usize) {
        self.picked.update(|picked| match picked.iter().position(|&other| other == place) {
            Some(at) => _ = picked.remove(at),
            None => picked.push(place),
        });
        self.send(FreeAction::Pick(self.picked.get_untracked()));
    }

    fn start(self, family: Family, cells: usize) {
        let start = move || self.send(FreeAction::Start { family, cells });
        if self.view.with_untracked(|view| !view.showing && (view.tiles.is_empty() || view.over)) {
            return start();
        }
        // Puts the lists back as they were, in case the answer is no.
        self.view.notify();
        confirm(say::end_this_game(), say::free_restart_why(), say::start_again(), start);
    }
}

#[component]
pub fn FreePage() -> impl IntoView {
    let game = |first| {
        let table = Table { view: RwSignal::new(first), picked: RwSignal::default() };
        view! { <Setup table /> <Standing table /> <Cells table /> <Controls table /> }
    };
    view! {
        <Page title=say::free_game() share=share_page(PageName::FreeGame, say::free_game())>
            <p>{say::free_rules()}</p>
            {loaded(|| FreeAct { turn: 0, action: FreeAction::Refresh }, game)}
        </Page>
    }
}

#[component]
fn Setup(table: Table) -> impl IntoView {
    let view = table.view;
    let offered = Memo::new(move |_| view.read().targets.len());
    let cells = move || {
        view! {
            <Select
                label=say::cells()
                options=named(&Vec::from_iter(1..=offered.get()), words::digits)
                chosen=Signal::derive(move || view.read().cells)
                choose=move |cells| table.start(view.get_untracked().family, cells)
            />
        }
    };
    view! {
        <div class="pair">
            <Select
                label=say::tiles()
                options=named(&Family::sets(), say::family)
                chosen=Signal::derive(move || view.read().family)
                choose=move |family| table.start(family, view.get_untracked().cells)
            />
            {cells}
        </div>
    }
}

#[component]
fn Standing(table: Table) -> impl IntoView {
    let view = table.view;
    let figures = move || {
        let view = view.read();
        let figures = vec![
            (say::total(), words::number(view.total)),
            (say::target(), words::number(view.target)),
        ];
        view! { <Figures figures /> }
    };
    let verdict = move || {
        let view = view.read();
        match (view.total == view.target, view.over) {
            (true, _) => say::free_reached(words::number(view.target)),
            (false, true) => say::free_missed(words::number(view.target - view.total)),
            (false, false) => String::new(),
        }
    };
    view! {
        {figures}
        <Bar share=Signal::derive(move || view.with(|view| view.total as f64 / view.target as f64)) />
        <p class="caption" role="status">{verdict}</p>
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
                aria-label=move || tile.get().map_or(say::empty().into(), words::tile)
                aria-pressed=move || table.picked.read().contains(&place).to_string()
                disabled=move || tile.get().is_none() || table.view.read().showing
                on:click=move |_| table.toggle(place)
            >
                <TileFace tile />
            </button>
        }
    };
    view! { <div class="free-cells" data-repeats>{move || (0..cells.get()).map(cell).collect_view()}</div> }
}

#[component]
fn Controls(table: Table) -> impl IntoView {
    let view = table.view;
    let (showing, speed) = (RwSignal::new(false), RwSignal::default());
    let done = Memo::new(move |_| view.with(|view| view.showing && view.over));
    every(
        move || (showing.get() && !done.get()).then(|| showing_pace(speed.get()).0),
        move || table.send(FreeAction::Show(showing_pace(speed.get_untracked()).1)),
    );
    let full = Signal::derive(move || view.with(|view| view.tiles.len() == view.cells));
    let no_join = Signal::derive(move || view.read().makes.is_none());
    let again = move || {
        let FreeView { family, cells, .. } = view.get_untracked();
        table.start(family, cells);
    };
    let stop_showing = move || {
        showing.set(false);
        table.send(FreeAction::Refresh);
    };
    let watching = move || {
        view! {
            <p class="note">{say::free_strategy()}</p>
            <SpeedChoice speed />
            <Button label=say::back_to_mine() press=stop_showing />
        }
    };
    view! {
        <Show when=move || !showing.get() fallback=watching>
            <div class="buttons">
                <Button look="pill main" label=say::drop_a_one() repeats=true disabled=full press=move || table.send(FreeAction::Drop) />
                <Button label=say::join() disabled=no_join press=move || table.send(FreeAction::Join(table.picked.get_untracked())) />
            </div>
            <div class="buttons quiet">
                <Button look="link" icon="play" label=say::show_me() press=move || showing.set(true) />
                <Button look="link" icon="rotate-ccw" label=say::start_again() press=again />
            </div>
        </Show>
    }
}
