#![cfg(test)]

use dobbar_coach::{
    Coach, Effort,
    bitboard::{Bitboard, Slider},
    dice::Dice,
    network::Network,
    survival::{Survival, block::Block, late::Late, small::Small},
};
use dobbar_engine::{Board, Deal, Game, Rules, Swipe, VariantArray};
use proptest::{array::uniform16, prelude::*, test_runner::RngSeed};

fn board(powers: [u8; 16]) -> Board {
    Board::new(Rules::CLASSIC, powers.map(|power| if power == 0 { 0 } else { 1 << power }).into())
        .unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(2048), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn the_bitboard_slides_as_the_engine_does(powers in uniform16(prop_oneof![0..3u8, 0..15u8])) {
        let slides = Slider::shared().slides(Bitboard::from_powers(powers));
        for (swipe, after) in Swipe::VARIANTS.iter().copied().zip(slides) {
            let mut expected = board(powers);
            expected.slide(swipe);
            prop_assert_eq!(board(after.powers()), expected);
        }
    }

    #[test]
    fn a_new_tile_takes_one_empty_cell(powers in uniform16(0..3u8), seed: u64) {
        let after = Bitboard::from_powers(powers).with_new_tile(&mut Dice(seed)).powers();
        let changed: Vec<_> = powers.into_iter().zip(after).filter(|(was, is)| was != is).collect();
        prop_assert!(matches!(changed[..], [(0, 1 | 2)]) || !powers.contains(&0));
    }

    #[test]
    fn a_hint_lists_exactly_the_legal_swipes_whatever_the_tiles(powers in uniform16(0..=17u8)) {
        let board = board(powers);
        let mut swipes = Vec::from_iter(Coach::default().hint(&board, Effort::Quick)?.0.into_iter().map(|v| v.0));
        swipes.sort_by_key(|&swipe| swipe as u8);
        prop_assert_eq!(swipes, Vec::from_iter(board.legal_swipes()));
    }
}

#[test]
fn two_32768s_are_joined_when_nothing_else_moves() {
    let locked_but_for_them = board([15, 15, 3, 1, 1, 2, 1, 2, 2, 1, 2, 1, 1, 2, 1, 2]);
    let hint = Coach::default().hint(&locked_but_for_them, Effort::Deep).unwrap();
    assert!(matches!(hint.0[..], [(Swipe::Left | Swipe::Right, best), _] if best > 0.0));
}

#[test]
fn the_last_steps_to_32768_are_played_out_and_so_are_those_with_65536_beside_them() {
    for top in [14, 16] {
        let start = board([top, 13, 12, 11, 7, 8, 9, 10, 6, 3, 2, 1, 1, 0, 0, 0]);
        let mut coach = Coach::default();
        let made = (0..10).filter(|&seed| {
            let mut game = Game::from_board(start.clone(), Deal::Seed(seed));
            coach.play(&mut game, Effort::Quick, 70).unwrap();
            !game.is_over() && !game.board().cells().contains(&8192)
        });
        assert!(made.count() >= 6);
        assert_eq!(coach.hint(&start, Effort::Quick), Coach::default().hint(&start, Effort::Quick));
    }
}

#[test]
fn the_same_board_gets_the_same_answer_whatever_came_before() {
    let (mut used, mut game) = (Coach::default(), Game::new(Rules::CLASSIC, Deal::Seed(1)));
    used.play(&mut game, Effort::Quick, 200).unwrap();
    assert_eq!(
        used.hint(game.board(), Effort::Deep),
        Coach::default().hint(game.board(), Effort::Deep)
    );
}

#[test]
fn the_general_search_beats_greedy_play_by_half_again() {
    for rules in
        ["2x4:powers-of-two", "3x3:a126684", "2x3:primes"].map(|name| name.parse().unwrap())
    {
        let total = |choose: &dyn Fn(&Board) -> Option<Swipe>| -> u64 {
            (0..8)
                .map(|seed| Game::new(rules, Deal::Seed(seed)).played_by(3000, choose).score())
                .sum()
        };
        let greedy =
            total(&|board| board.legal_swipes().max_by_key(|&swipe| board.clone().slide(swipe)));
        let coached = total(&|board| Coach::default().hint(board, Effort::Quick).unwrap().best());
        assert!(2 * coached >= 3 * greedy, "{rules}: {coached} against {greedy}");
    }
}

#[test]
fn on_3x3_the_coach_mostly_makes_512() {
    let (mut coach, rules) = (Coach::default(), "3x3:powers-of-two".parse().unwrap());
    let made = (0..40).filter(|&seed| {
        let mut game = Game::new(rules, Deal::Seed(seed));
        coach.play(&mut game, Effort::Quick, usize::MAX).unwrap();
        game.board().top() >= 512
    });
    assert!(made.count() >= 20);
}

#[test]
fn damaged_weights_and_other_versions_are_refused() {
    let check = |file: &[u8], opens: fn(&[u8]) -> bool| {
        assert!(opens(file) && !opens(&file[..file.len() - 1]));
        for at in [4, file.len() / 2] {
            let mut altered = file.to_vec();
            altered[at] ^= 2;
            assert!(!opens(&altered));
        }
        file.len()
    };
    let classic = check(include_bytes!("../weights.bin"), |file| Network::unpack(file).is_some());
    assert!(classic <= 8_000_000);
    let bytes = classic
        + check(include_bytes!("../late.bin"), |file| Survival::<Late>::unpack(file).is_some())
        + check(include_bytes!("../block-256.bin"), |it| {
            Survival::<Block<8>>::unpack(it).is_some()
        })
        + check(include_bytes!("../block-512.bin"), |it| {
            Survival::<Block<9>>::unpack(it).is_some()
        })
        + check(include_bytes!("../small.bin"), |file| Survival::<Small>::unpack(file).is_some());
    assert!(bytes + include_bytes!("../chances.bin").len() <= 12_000_000);
    assert!(Survival::<Late>::unpack(include_bytes!("../small.bin")).is_none());
}

#[test]
fn a_board_short_of_8192_is_played_as_the_same_board_with_it() {
    let ranking = |top: u8| {
        let board = board([top, top - 1, 8, 6, 2, 3, 4, 5, 1, 0, 1, 0, 0, 0, 0, 0]);
        let hint = Coach::default().hint(&board, Effort::Quick).unwrap();
        Vec::from_iter(hint.0.iter().map(|&(swipe, _)| swipe))
    };
    assert_eq!([ranking(11), ranking(12)], [ranking(13), ranking(13)]);
    // Judged as they stood, these games ended at 2048.
    for seed in [0xd0bb_a52a, 0xd0bb_a55c] {
        let mut game = Game::new(Rules::CLASSIC, Deal::Seed(seed));
        Coach::default().play(&mut game, Effort::Quick, 2300).unwrap();
        assert_eq!(game.board().top(), 4096);
    }
}

#[test]
fn a_full_block_nearly_always_gets_its_second_256_in_any_corner() {
    let start = Bitboard::from_powers([14, 13, 11, 1, 10, 9, 8, 2, 3, 2, 1, 0, 1, 1, 0, 0]);
    let mut coach = Coach::default();
    let made = (0..24).filter(|&seed| {
        let start = start.symmetries()[seed as usize % 8].board();
        let mut game = Game::from_board(start, Deal::Seed(seed));
        coach.play(&mut game, Effort::Quick, 170).unwrap();
        !game.is_over() && game.board().cells().contains(&4096)
    });
    assert!(made.count() >= 22);
}
