//! What must hold for every set of rules and every input.
#![cfg(test)]

use dobbar_engine::{
    Board, Deal, Error, Game, Record, Rules, Shape, Swipe, TileSet, VariantArray, checksum,
    compact, text,
};
use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};

fn sums() -> impl Strategy<Value = Rules> {
    let shape = prop_oneof![vec(2..=8u8, 2), vec(2..=3u8, 3..=5)];
    (shape.prop_filter_map("too large", |sides| Shape::new(&sides)), select(TileSet::VARIANTS))
        .prop_map(|(shape, tiles)| Rules::Sums(shape, tiles))
}

fn games(rules: impl Strategy<Value = Rules>) -> impl Strategy<Value = Game> {
    (rules, any::<u64>(), vec(select(Swipe::VARIANTS), 0..900)).prop_map(|(rules, seed, swipes)| {
        let mut game = Game::new(rules, Deal::Seed(seed));
        swipes.into_iter().for_each(|swipe| drop(game.play(swipe)));
        game
    })
}

fn any_game() -> impl Strategy<Value = Game> {
    games(prop_oneof![sums(), select(Rules::presets())])
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(2048), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn the_checksum_is_the_standard_one_in_any_pieces(first: Vec<u8>, more: Vec<u8>) {
        let expected = crc32fast::hash(&[&first[..], &more].concat());
        prop_assert_eq!(checksum::extended(checksum::of(&first), &more), expected);
    }

    #[test]
    fn the_compact_sort_is_the_standard_one(mut items in vec((0..9u8, any::<u16>()), 0..200)) {
        let mut expected = items.clone();
        expected.sort_by_key(|&(key, _)| key);
        compact::sort_by_key(&mut items, |&(key, _)| key);
        prop_assert_eq!(items, expected);
    }

    #[test]
    fn a_swipe_keeps_the_total_and_makes_only_tiles(game in games(sums())) {
        for &swipe in Swipe::VARIANTS {
            let mut board = game.board().clone();
            let mut arrived = vec![0; board.cells().len()];
            let moved = board.slide_tracing(swipe, |path| arrived[path.to] += path.tile).is_some();
            prop_assert_eq!(board.total(), game.board().total());
            prop_assert_eq!(moved, &board != game.board());
            prop_assert!(!moved || arrived == board.cells());
            prop_assert!(Board::new(game.rules(), board.cells().to_vec()).is_ok());
        }
    }

    #[test]
    fn a_game_is_over_exactly_when_nothing_moves(game in any_game()) {
        let moves = Swipe::VARIANTS.iter().any(|&swipe| game.clone().play(swipe).is_some());
        prop_assert_eq!(game.is_over(), !moves);
        prop_assert!(moves || game.board().empty_cells().next().is_none());
    }

    #[test]
    fn a_record_round_trips(game in any_game()) {
        let again = game.record().to_string().parse::<Record>()?.replay()?;
        prop_assert_eq!((again.record(), again.board()), (game.record(), game.board()));
    }

    #[test]
    fn going_back_does_not_change_the_luck(game in any_game(), kept in 0..600usize) {
        let mut earlier = game.clone();
        let taken_back = earlier.rewind(kept);
        prop_assert_eq!(earlier.board().clone(), earlier.record().replay()?.board().clone());
        let again = earlier.after(&taken_back)?;
        prop_assert_eq!((again.board(), again.score()), (game.board(), game.score()));
    }

    #[test]
    fn arbitrary_bytes_are_refused(bytes in vec(any::<u8>(), 0..300)) {
        prop_assert_eq!(Record::find(&text::decode("", &bytes)), Err(Error::NoRecord));
    }

    #[test]
    fn a_spliced_record_is_refused_or_read_faithfully(
        game in any_game(), at in 0..80usize, noise in vec(any::<u8>(), 1..4),
    ) {
        let mut bytes = game.record().to_string().into_bytes();
        let at = at.min(bytes.len());
        bytes.splice(at..at, noise);
        if let Ok((record, _)) = Record::find(&text::decode("", &bytes)) {
            prop_assert_eq!(&record.moves, &game.record().moves);
        }
    }

    #[test]
    fn a_cut_record_is_always_refused(game in any_game(), keep in 0.0..1.0) {
        let text = game.record().to_string();
        let cut = &text[..((text.len() as f64 * keep) as usize).max(7)];
        prop_assert_eq!(cut.parse::<Record>(), Err(Error::MissingCount));
    }

    #[test]
    fn the_largest_tile_within_an_amount_is_a_tile(
        set in select(TileSet::VARIANTS), amount in 1..=text::MAX_NUMBER,
    ) {
        let tile = set.largest_within(amount);
        prop_assert!(tile <= amount && set.contains(tile));
    }
}
