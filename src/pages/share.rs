//! Sharing the watched game: its result, its record, or its luck.

use dobbar_protocol::{Board, Replay, Share};
use leptos::prelude::*;

use crate::{
    board::{Geometry, Picture},
    language::say,
    layers, sharing,
    widgets::{Button, Dialog},
    words,
};

/// The nearest emoji to each tile colour.
const SQUARES: [char; 17] = [
    '⬜', '🟨', '🟨', '🟧', '🟧', '🟩', '🟩', '🟩', '🟦', '🟦', '🟥', '🟪', '🟪', '🟦', '🟥', '🟫',
    '🟫',
];

fn squares(board: &Board) -> String {
    let places = Geometry::new(&board.sides, false).cells.into_iter();
    let mut cells: Vec<_> =
        places.map(|[across, down]| (down as i32, across as i32)).zip(&board.cells).collect();
    cells.sort_by_key(|&(place, _)| place);
    let rows = cells.chunk_by(|a, b| a.0.0 == b.0.0).map(|row| {
        let squares = row
            .iter()
            .map(|(_, tile)| tile.map_or('⬛', |tile| SQUARES[tile.shade % SQUARES.len()]));
        squares.collect::<String>()
    });
    rows.collect::<Vec<_>>().join("\n")
}

fn result(replay: &Replay) -> String {
    let game = &replay.game;
    let mut title = vec![say::app_name().into(), game.date.map_or(words::game(game), words::date)];
    title.extend((!game.ranked).then(|| say::practice().into()));
    let scored = say::shared_score(words::number(game.score), words::tile(game.top));
    format!("{}\n{scored}", title.join(" · "))
}

fn share(what: Share) {
    layers::close();
    sharing::share(what);
}

pub fn open_share(replay: Replay) {
    layers::open_dialog(move || {
        let (shown, score, board) =
            (result(&replay), words::number(replay.game.score), replay.last.board.clone());
        let text = format!("{shown}\n{}", squares(&board));
        let how =
            if sharing::has_links() { String::new() } else { format!(" {}", say::paste_it()) };
        let [record, challenge] =
            [say::record_words(&score), say::challenge_words(&score)].map(|words| words + &how);
        let game = replay.handle;
        let share_record = move || share(Share::Record { game, words: record.clone() });
        let share_challenge = move || share(Share::Challenge { game, words: challenge.clone() });
        let whole_game = replay.game.recordable.then(|| {
            view! {
                <div class="rows">
                    <Button look="row" icon="play" label=say::share_record() press=share_record />
                    <Button look="row" icon="trophy" label=say::share_challenge() press=share_challenge />
                </div>
            }
        });
        view! {
            <Dialog title=say::share()>
                <div class="shared">
                    <p>{shown}</p>
                    <div class="stage"><Picture board /></div>
                </div>
                <Button look="pill main" icon="share-2" label=say::share_result() press=move || share(Share::Result { game, words: text.clone() }) />
                {whole_game}
            </Dialog>
        }
    });
}
