//! The diagrams and facts of "How to play".

use dobbar_engine::{Board, Joins, Rules, Swipe};
use dobbar_protocol::{self as wire, Diagram, Frame, Help, Motion, Topic};

use super::{ceiling, sample_game};
use crate::to_view::{self, TileStyler};

/// Classic positions, each a single row or a whole board, and the swipe to show on it.
const SCENES: [(Topic, &[u64], Swipe); 8] = [
    (Topic::Sliding, &[0, 2, 0, 8], Swipe::Left),
    (Topic::Joining, &[4, 0, 4, 2], Swipe::Left),
    (Topic::Joining, &[2, 2, 2, 0], Swipe::Left),
    (Topic::Joining, &[2, 2, 2, 2], Swipe::Left),
    (Topic::NewTiles, &[0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 8, 0, 4], Swipe::Left),
    (Topic::Corner, &[0, 0, 2, 0, 0, 2, 0, 0, 4, 0, 0, 8, 128, 64, 16, 8], Swipe::Down),
    (Topic::NextDoor, &[0, 0, 0, 0, 2, 0, 0, 0, 4, 32, 2, 0, 128, 32, 8, 4], Swipe::Down),
    (Topic::PulledOut, &[0, 0, 0, 0, 0, 0, 0, 0, 4, 8, 2, 4, 128, 64, 16, 8], Swipe::Up),
];

pub fn help(rules: Rules) -> Help {
    let styler = TileStyler::sample(rules);
    let first_tiles: Vec<u64> = match rules {
        Rules::Sums(_, set) => {
            let tiles = (set.appearing()[0]..).filter(|&tile| set.contains(tile));
            tiles.take_while(|&tile| tile <= 4096).take(12).collect()
        }
        Rules::Fifths => (1..=12).collect(),
        Rules::Numberwang => (1..=6).map(|power| 1 << power).collect(),
    };
    let smallest = &first_tiles[..if rules == Rules::Fifths { 4 } else { 3 }];
    Help {
        diagrams: SCENES.into_iter().filter_map(diagram).collect(),
        locked: TileStyler::sample(Rules::CLASSIC)
            .board(sample_game(Rules::CLASSIC, |_| false).board()),
        joins: styler.joins(&smallest.repeat(3), 12),
        first_tiles: styler.tiles(&first_tiles),
        joins_runs: matches!(rules, Rules::Sums(_, set) if set.joins() == Joins::Runs),
        appearing: Board::empty(rules).appearing().map(|tile| styler.tile(tile)),
        goal: rules.goal().map(|goal| styler.tile(goal)),
        ceiling: ceiling(rules),
        has_summit: Board::summit(rules).is_some(),
        demonstration: demonstration(rules, &first_tiles).unwrap_or_default(),
    }
}

fn diagram((topic, tiles, swipe): (Topic, &[u64], Swipe)) -> Option<Diagram> {
    let mut cells = tiles.to_vec();
    cells.resize(16, 0);
    let before = Board::new(Rules::CLASSIC, cells).ok()?;
    let mut after = before.clone();
    let gained = after.slide(swipe)?;
    if matches!(topic, Topic::NewTiles | Topic::PulledOut) {
        after.place(after.empty_cells().count().checked_sub(4)?, false);
    }
    let drawn = |board: &Board| {
        let cells = TileStyler::sample(Rules::CLASSIC).board(board).cells[..tiles.len()].to_vec();
        wire::Board { sides: vec![(tiles.len() / 4) as u8, 4], cells }
    };
    Some(Diagram {
        topic,
        before: drawn(&before),
        swipe: to_view::swipe(swipe),
        after: drawn(&after),
        gained,
    })
}

/// One tile leaves its corner along every axis in turn, and comes back the same way.
fn demonstration(rules: Rules, tiles: &[u64]) -> Option<Vec<Frame>> {
    let styler = TileStyler::sample(rules);
    let mut cells = vec![0; rules.shape().cells()];
    cells[0] = *tiles.get(4)?;
    let mut board = Board::new(rules, cells).ok()?;
    let mut frames = vec![Frame { board: styler.board(&board), ..Frame::default() }];
    for &swipe in rules.shape().swipes().chunks(2).flat_map(|axis| axis.iter().rev()) {
        let mut paths = Vec::new();
        let gained = board.slide_tracing(swipe, |path| paths.push(styler.path(path)))?;
        let motion = Some(Motion { swipe: to_view::swipe(swipe), paths, appeared: None, gained });
        frames.push(Frame { board: styler.board(&board), motion, ..Frame::default() });
    }
    Some(frames)
}
