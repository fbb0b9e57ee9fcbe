//! Other programs' games, written here from the formats' descriptions.

use dobbar_engine::{Board, Deal, Game, Swipe};
use serde_json::json;

/// A swipe, unless it only places a tile; then the tile's column and row, and whether it is a 4.
pub type Step = (Option<Swipe>, usize, usize, bool);

/// A game of random swipes, of so many moves or to its end.
pub fn played_on(size: &str, seed: u64, moves: usize) -> (Game, Vec<Step>) {
    let mut game = Game::new(format!("{size}:powers-of-two").parse().unwrap(), Deal::Seed(seed));
    let columns = usize::from(game.rules().shape().sides()[1]);
    let step = |swipe, cell: usize, game: &Game| {
        (swipe, cell % columns, cell / columns, game.board().cells()[cell] == 4)
    };
    let opening = (0..game.board().cells().len()).filter(|&cell| game.board().cells()[cell] > 0);
    let mut steps = Vec::from_iter(opening.map(|cell| step(None, cell, &game)));
    for word in Deal::Seed(!seed).words().take(moves) {
        let legal = Vec::from_iter(game.board().legal_swipes());
        let Some(&swipe) = legal.get(word as usize % legal.len().max(1)) else { break };
        let cell = game.play(swipe).unwrap().appeared;
        steps.push(step(Some(swipe), cell, &game));
    }
    (game, steps)
}

fn place(swipe: Option<Swipe>, order: &str) -> usize {
    swipe.map_or(0, |swipe| order.find(swipe.letter()).unwrap())
}

/// Each step takes `pace` more than the last, in the format's own units.
pub fn verse(size: &str, pace: usize, steps: &[Step]) -> String {
    let alphabet = Vec::from_iter(
        ('0'..='9').chain('a'..='z').chain('A'..='Z').chain('À'..='ÿ').chain(['¤', '¾']),
    );
    let write = |(time, &(swipe, x, y, is_four)): (usize, &Step)| {
        let number = place(swipe, "UDLR")
            | usize::from(is_four) << 2
            | x << 4
            | y << 7
            | (time * pace % 2048) << 10;
        [14, 7, 0].map(|shift| alphabet[number >> shift & 127])
    };
    format!("{size}-1_{}", String::from_iter(steps.iter().enumerate().flat_map(write)))
}

pub fn league(steps: &[Step]) -> String {
    let alphabet = Vec::from_iter((' '..='~').chain("ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒá".chars()));
    let write = |&(swipe, x, y, is_four): &Step| {
        alphabet[place(swipe, "URDL") << 5 | usize::from(is_four) << 4 | x << 2 | y]
    };
    format!("replay_{}", String::from_iter(steps.iter().map(write)))
}

pub fn pieces(board: &Board) -> Vec<u32> {
    board.cells().iter().map(|tile| tile.max(&1).ilog2()).collect()
}

pub fn open_fun(steps: &[Step], last: &Board) -> String {
    let header = json!({"note": "a {note}", "finalBoard": {"pieces": pieces(last)}, "type": "org.andstatus.game2048:GameRecord:2"});
    let write = |&(swipe, x, y, is_four): &Step| {
        let swiped = swipe.map(|it| json!({"player": "user", "ply": format!("{it:?}").to_lowercase(), "moves": [{"move": "one"}]}));
        let first = json!({"piece": 1 + u8::from(is_four), "square": {"x": x, "y": y}});
        swiped.into_iter().chain([json!({"moves": [{"move": "place", "first": first}]})])
    };
    Vec::from_iter(
        [header].into_iter().chain(steps.iter().flat_map(write)).map(|it| it.to_string()),
    )
    .join("\n")
}

pub type Outcome = (Vec<u64>, u64, usize);

pub fn outcome(game: &Game) -> Outcome {
    (game.board().cells().into(), game.score(), game.moves().len())
}
