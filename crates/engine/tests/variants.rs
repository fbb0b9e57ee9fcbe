//! The two games outside the theory, and the summit boards.
#![cfg(test)]

use std::collections::HashSet;

use dobbar_engine::{Board, Deal, Game, Rules, Swipe, fifths, numberwang};

/// Tries each swipe and keeps the one that `judge` likes best.
fn play_out(mut game: Game, judge: impl Fn(&Game) -> u64, done: impl Fn(&Game) -> bool) -> Game {
    while !done(&game) {
        let tries = game.board().legal_swipes().map(|swipe| game.clone().after(&[swipe]).unwrap());
        let Some(best) = tries.max_by_key(&judge) else { break };
        game = best;
    }
    game
}

#[test]
fn notes_join_a_fifth_up_and_wrap_round() {
    let mut cells = vec![0; 16];
    cells[..8].copy_from_slice(&[1, 1, 12, 12, 13, 1, 2, 3]);
    let mut board = Board::new(Rules::Fifths, cells).unwrap();
    board.slide(Swipe::Left);
    assert_eq!(board.cells()[..8], [2, 13, 0, 0, 14, 2, 3, 0]);
    assert_eq!((fifths::note(fifths::CLOSED), board.appearing()), (0, [2, 3]));
}

#[test]
fn a_simple_player_can_close_the_circle() {
    let room = |game: &Game| game.board().empty_cells().count() as u64;
    let won =
        |seed| play_out(Game::new(Rules::Fifths, Deal::Seed(seed)), room, Game::is_won).is_won();
    let wins = (0..100).filter(|&seed| won(seed)).count();
    assert!((1..80).contains(&wins), "{wins} wins in 100");
}

#[test]
fn unlike_tiles_join_only_on_numberwang_moves() {
    let (mut odd_joins, mut struck, mut moves) = (0, 0, 0);
    for seed in 0..20 {
        let mut game = Game::new(Rules::Numberwang, Deal::Seed(seed));
        while let Some(swipe) = { game.board().legal_swipes().last() } {
            let strikes = game.is_numberwang();
            let made = game.play(swipe).unwrap();
            let odd = made.paths.windows(2).any(|p| p[0].to == p[1].to && p[0].tile != p[1].tile);
            assert!(strikes || !odd);
            (odd_joins, struck, moves) =
                (odd_joins + odd as u32, struck + strikes as u32, moves + 1);
        }
    }
    assert!(odd_joins > 0 && (moves / 10..moves / 6).contains(&struck));
}

#[test]
fn numberwang_labels_differ_between_tiles_and_between_games() {
    let labels =
        |seed| Vec::from_iter((1..40).map(|p| numberwang::label(Deal::Seed(seed), 1 << p)));
    assert_eq!(labels(1).into_iter().collect::<HashSet<_>>().len(), 39);
    assert_ne!(labels(1), labels(2));
}

#[test]
fn the_summit_joins_up_to_the_ceiling() {
    for (rules, top) in [("classic", 1 << 17), ("5d", 1 << 33)] {
        let game = Game::from_board(Board::summit(rules.parse().unwrap()).unwrap(), Deal::Seed(1));
        let summit = game.board().cells().to_vec();
        let toward_the_head = |game: &Game| {
            let cells = game.board().cells().iter().zip(&summit);
            game.score() + cells.map(|(tile, was)| tile * u64::from(was.ilog2())).sum::<u64>()
        };
        let game = play_out(game, toward_the_head, |game| game.moves().len() == summit.len() - 1);
        assert_eq!(game.board().top(), top);
    }
}
