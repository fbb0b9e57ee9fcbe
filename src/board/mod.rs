//! The one board component: for play, replays, diagrams and gallery pictures, in any dimension.

mod geometry;
mod slide;
mod tile;

use dobbar_protocol::{Board, Frame, Swipe, Tile};
use geometry::{Backdrop, Point};
pub use geometry::{Geometry, percent};
use leptos::{html::Div, prelude::*};
use slide::Slide;
pub use tile::{Chip, Label, TileFace, shade_class};

use crate::{effects::effect_with_last, language::say, state::state, widgets::Arrow, words};

/// A cell's place in words, such as "box 2, row 1, column 2".
pub fn place_name(sides: &[u8], cell: usize) -> String {
    let [.., rows, columns] = *sides else { return String::new() };
    let (rows, columns) = (usize::from(rows), usize::from(columns));
    let count = |index: usize| words::digits(index + 1);
    let place = say::place(count(cell / columns % rows), count(cell % columns));
    if sides.len() > 2 { say::boxed_place(count(cell / columns / rows), place) } else { place }
}

fn content_name(tile: Option<Tile>) -> String {
    tile.map_or(say::empty().into(), words::tile)
}

/// Swipes to draw on a board, each at the edge that it goes toward.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Pointed {
    pub better: Option<Swipe>,
    pub worse: Option<Swipe>,
}

/// A board that follows `frame`, animates its moves, and can be walked by a screen reader.
#[component]
pub fn LiveBoard(
    #[prop(into)] frame: Signal<Frame>,
    #[prop(optional)] marked: Signal<Option<usize>>,
    #[prop(optional, into)] pointed: Signal<Pointed>,
    /// Its boxes are stacked, and not side by side.
    #[prop(optional, into)]
    upright: Signal<bool>,
) -> impl IntoView {
    let sides = Memo::new(move |_| frame.read().board.sides.clone());
    let geometry = Memo::new(move |_| Geometry::new(&sides.read(), upright.get()));
    let pointed = Memo::new(move |_| pointed.get());
    let pointers = move || {
        let Pointed { better, worse } = pointed.get();
        [(better, "pointer"), (worse, "pointer worse")]
            .map(|(swipe, class)| swipe.map(|swipe| view! { <i class=class><Arrow swipe /></i> }))
    };
    move || {
        let (geometry, sides) = (geometry.get(), sides.get());
        let cells = 0..geometry.cells.len();
        let resting = move |cell| frame.read().board.cells.get(cell).copied().flatten();
        let resting: Vec<_> = cells.clone().map(|cell| Memo::new(move |_| resting(cell))).collect();
        // A spare tile keeps its last face while unseen, which saves redrawing it.
        let leaving = move |cell| {
            Memo::new(move |last: Option<&Option<Tile>>| {
                let frame = frame.read();
                let mut paths = frame.motion.iter().flat_map(|motion| &motion.paths);
                let path = paths.find(|path| path.joins && path.from == cell);
                path.map(|path| path.tile).or(last.copied().flatten())
            })
        };
        let pools = [NodeRef::new(), NodeRef::new()];
        animate(frame, geometry.cells.clone(), pools);

        let named_cell = |cell: usize| {
            let (place, tile) = (place_name(&sides, cell), resting[cell]);
            let name = move || say::cell(content_name(tile.get()), &place);
            spot(
                &geometry,
                cell,
                Some("cell"),
                view! { <span class="unseen">{name}</span> }.into_any(),
            )
        };
        let all: Vec<usize> = cells.clone().collect();
        let rows = all.chunks(geometry.columns).map(|row| {
            view! { <div role="row">{row.iter().copied().map(named_cell).collect_view()}</div> }
        });
        let rows = rows.collect_view();
        let leaving =
            cells.clone().map(|cell| tile_at(&geometry, cell, leaving(cell))).collect_view();
        let tiles = cells.map(|cell| tile_at(&geometry, cell, resting[cell])).collect_view();
        let places = geometry.clone();
        let mark = move || {
            marked
                .get()
                .map(|cell| spot(&places, cell, None, view! { <i class="mark" /> }.into_any()))
        };
        view! {
            <Backing geometry>
                <div class="cells" role="table" aria-label=say::board()>{rows}</div>
                <div class="leaving" node_ref=pools[1]>{leaving}</div>
                <div class="resting" node_ref=pools[0]>{tiles}</div>
                {mark}
                {pointers}
            </Backing>
        }
    }
}

fn animate(frame: Signal<Frame>, cells: Vec<Point>, [resting, leaving]: [NodeRef<Div>; 2]) {
    effect_with_last(move |last: Option<(Option<Slide>, Board)>| {
        let (frame, millis) = (frame.read(), state().slide_millis.get_untracked());
        let Some((mut slide, shown)) = last else { return (None, frame.board.clone()) };
        if frame.board != shown {
            let first = || {
                Some(Slide::new(&resting.get_untracked()?.into(), &leaving.get_untracked()?.into()))
            };
            slide = slide.or_else(first);
            match (&mut slide, &frame.motion) {
                (Some(slide), Some(motion)) if millis > 0.0 => slide.start(motion, &cells, millis),
                (Some(slide), _) => slide.stop(),
                (None, _) => {}
            }
        }
        (slide, frame.board.clone())
    });
}

/// A board that stays as it is. A screen reader hears it as one picture, row by row.
#[component]
pub fn Picture(board: Board) -> impl IntoView {
    let geometry = Geometry::new(&board.sides, false);
    let row_name =
        |row: &[Option<Tile>]| Vec::from_iter(row.iter().copied().map(content_name)).join(", ");
    let name = Vec::from_iter(board.cells.chunks(geometry.columns).map(row_name)).join("; ");
    let cells = (0..geometry.cells.len()).zip(board.cells).map(|(cell, tile)| {
        spot(
            &geometry,
            cell,
            None,
            tile.map(|tile| view! { <TileFace tile=Some(tile) /> }).into_any(),
        )
    });
    let cells = cells.collect_view();
    view! {
        <Backing geometry>
            <div class="cells" role="img" aria-label=name>{cells}</div>
        </Backing>
    }
}

/// A board whose cells are buttons. Those that cannot be pressed are left out of reach.
#[component]
pub fn TapBoard(
    #[prop(into)] board: Signal<Board>,
    can_press: fn(Option<Tile>) -> bool,
    press: impl Fn(usize) + Copy + 'static,
) -> impl IntoView {
    let sides = board.read_untracked().sides.clone();
    let geometry = Geometry::new(&sides, false);
    let cell = |cell: usize| {
        let (place, tile) = (
            place_name(&sides, cell),
            Memo::new(move |_| board.read().cells.get(cell).copied().flatten()),
        );
        let name = move || say::cell(content_name(tile.get()), &place);
        let button = view! {
            <button type="button" aria-label=name disabled=move || !can_press(tile.get()) on:click=move |_| press(cell)><TileFace tile /></button>
        };
        spot(&geometry, cell, None, button.into_any())
    };
    let cells = (0..geometry.cells.len()).map(cell).collect_view();
    view! {
        <Backing geometry>
            <div class="cells tappable" role="group" aria-label=say::board() data-repeats>{cells}</div>
        </Backing>
    }
}

#[component]
fn Backing(geometry: Geometry, children: Children) -> impl IntoView {
    let [width, height] = geometry.size.map(|length| ((length * 100.0).round() as u32).to_string());
    let boxes = geometry.backdrops.iter().map(|&Backdrop { class, corner: [left, top], size }| {
        view! {
            <div
                class=class
                style:left=geometry.share(left, 0)
                style:top=geometry.share(top, 1)
                style:width=geometry.share(size[0], 0)
                style:height=geometry.share(size[1], 1)
            />
        }
    });
    view! {
        <div class="board" style=("--across", width) style=("--down", height)>
            {boxes.collect_view()}
            {children()}
        </div>
    }
}

/// The square of one cell.
fn spot(geometry: &Geometry, cell: usize, role: Option<&'static str>, content: AnyView) -> AnyView {
    let [left, top] = geometry.cells[cell];
    let (left, top) = (geometry.share(left, 0), geometry.share(top, 1));
    view! { <div class="spot" role=role style:left=left style:top=top>{content}</div> }.into_any()
}

fn tile_at(geometry: &Geometry, cell: usize, tile: Memo<Option<Tile>>) -> AnyView {
    spot(geometry, cell, None, view! { <TileFace tile /> }.into_any())
}
