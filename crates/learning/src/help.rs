//! The diagrams and facts of "How to play".

use dobbar_engine::{Board, Joins, Rules, Swipe, numberwang};
use dobbar_games::Games;
use dobbar_protocol::{self as wire, Diagram, Frame, Help, Motion};
use dobbar_views::{
    joins::{self, Join},
    to_view::{self, TileStyler},
};

use crate::ceiling;

const JOINS_SHOWN: usize = 14;

const CORNERED: [u64; 16] = [0, 0, 0, 0, 2, 0, 0, 0, 4, 8, 2, 0, 128, 64, 16, 8];

/// Its tiles are those of the player's own game with these rules, if there is one.
pub fn help(games: &Games, rules: Rules) -> Help {
    let own = games.games_in_slots().find(|game| game.rules() == rules);
    let styler = own.map_or(TileStyler::sample(rules), TileStyler::of);
    let first_tiles: Vec<u64> = match rules {
        Rules::Sums(_, set) => {
            let tiles = (set.appearing()[0]..).filter(|&tile| set.contains(tile));
            tiles.take_while(|&tile| tile <= 4096).take(12).collect()
        }
        Rules::Fifths => (1..=12).collect(),
        Rules::Numberwang => (1..=11).map(|power| 1 << power).collect(),
    };
    let smallest = &first_tiles[..if rules == Rules::Fifths { 4 } else { 3 }];
    let unlike = numberwang::join(&[4, 8], rules == Rules::Numberwang);
    let joins = joins::possible(rules, &smallest.repeat(4), 4);
    Help {
        sliding: diagram([0, 2, 0, 8]),
        joining: diagram([2, 2, 2, 2]),
        cornered: Board::new(Rules::CLASSIC, CORNERED.into()).ok().as_ref().map(classic),
        joins: joins.iter().take(JOINS_SHOWN).map(|join| styler.join(join)).collect(),
        numberwang_join: unlike.map(|(_, makes)| styler.join(&Join { makes, run: vec![4, 8] })),
        first_tiles: styler.tiles(&first_tiles),
        joins_runs: matches!(rules, Rules::Sums(_, set) if set.joins() == Joins::Runs),
        appearing: Board::empty(rules).appearing().map(|tile| styler.tile(tile)),
        goal: rules.goal().map(|goal| styler.tile(goal)),
        ceiling: ceiling(rules),
        has_summit: Board::summit(rules).is_some(),
        demonstration: demonstration(rules, &first_tiles).unwrap_or_default(),
    }
}

fn classic(board: &Board) -> wire::Board {
    TileStyler::sample(Rules::CLASSIC).board(board)
}

fn diagram(row: [u64; 4]) -> Option<Diagram> {
    let before = Board::new(Rules::CLASSIC, [row, [0; 4], [0; 4], [0; 4]].concat()).ok()?;
    let mut after = before.clone();
    let gained = after.slide(Swipe::Left)?;
    let [before, after] = [before, after]
        .map(|board| wire::Board { sides: vec![1, 4], cells: classic(&board).cells[..4].into() });
    Some(Diagram { before, swipe: to_view::swipe(Swipe::Left), after, gained })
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
