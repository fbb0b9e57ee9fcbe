//! Help, the gallery, the lesson and the free game.

use dobbar_engine::{Board, Deal, Game, Rules, Shape, TileSet};
use dobbar_learning as learn;
use dobbar_protocol::{
    Action, AskBinary, AskChange, Cause, Coins, Face, Family, FreeAct, FreeAction, FreeView, Swipe,
    Tile, VariantArray,
};
use dobbar_views::to_view;

use crate::device::Device;

fn freely(device: &mut Device, action: FreeAction) -> FreeView {
    let mut send = |turn, action| device.player.free.act(FreeAct { turn, action }).unwrap();
    let turn = send(0, FreeAction::Refresh).turn;
    send(turn, action)
}

fn numbers<'a>(tiles: impl IntoIterator<Item = &'a Tile>) -> Vec<u64> {
    let number = |tile: &Tile| if let Face::Number(number) = tile.face { number } else { 0 };
    tiles.into_iter().map(number).collect()
}

#[test]
fn the_two_sides_list_swipes_and_tile_sets_alike() {
    for &swipe in Swipe::VARIANTS {
        assert_eq!(format!("{swipe:?}"), format!("{:?}", to_view::read_swipe(swipe).unwrap()));
    }
    for &set in TileSet::VARIANTS {
        assert_eq!(format!("{set:?}"), format!("{:?}", to_view::family(set)));
    }
}

#[test]
fn every_diagram_is_a_real_move_and_every_game_has_its_help() {
    let classic = learn::help(&Device::new(1).player.games, Rules::CLASSIC);
    assert_eq!([classic.sliding, classic.joining].map(|it| it.unwrap().gained), [0, 8]);
    assert!(classic.cornered.is_some());
    for rules in Rules::presets() {
        let help = learn::help(&Device::new(1).player.games, rules);
        assert_eq!(help.demonstration.len(), 1 + rules.shape().swipes().len(), "{rules}");
        assert!(!help.joins.is_empty() && help.goal.is_some(), "{rules}");
    }
}

#[test]
fn a_showing_leaves_the_players_free_game_alone() {
    let mut device = Device::new(1);
    let mut send = |action| freely(&mut device, action);
    send(FreeAction::Start { coins: Coins::Set(Family::Threes), cells: Some(2) });
    send(FreeAction::Drop);
    send(FreeAction::Drop);
    assert_eq!(send(FreeAction::Pick(vec![0, 1, 1, 9])).makes.unwrap().face, Face::Number(2));
    let shown = send(FreeAction::Show(100));
    assert_eq!((shown.total, shown.target, shown.over), (4, 4, true));
    assert_eq!(send(FreeAction::Refresh).total, 2);
}

#[test]
fn a_game_of_ones_own_is_offered_exactly_where_play_can_join_something() {
    let mut device = Device::new(1);
    let flat =
        (2..=8).flat_map(|rows| (2..=8).filter_map(move |columns| Shape::new(&[rows, columns])));
    let mut refused = Vec::new();
    for shape in flat.chain([Shape::CUBE, Shape::HYPERCUBE, Shape::PENTERACT]) {
        for rules in TileSet::VARIANTS.iter().map(|&set| Rules::Sums(shape, set)) {
            let scores = |seed| {
                let mut turns = 0..;
                let turning = |board: &Board| {
                    Vec::from_iter(board.legal_swipes()).into_iter().cycle().nth(turns.next()? % 5)
                };
                Game::new(rules, Deal::Seed(seed)).played_by(70, turning).score() > 0
            };
            match learn::own_card(&device.player.games, rules) {
                Ok(card) => {
                    assert!((0..20).any(scores), "{rules}");
                    assert_eq!(
                        device.act(Action::ChooseNew(card.rules.clone())).game.rules,
                        card.rules
                    );
                }
                Err(error) => {
                    assert!(error.cause == Cause::NeverJoins && !(0..20).any(scores), "{rules}");
                    refused.push(rules.to_string());
                }
            }
        }
    }
    assert_eq!(refused, ["2x2:mersenne", "2x2x2x2:mersenne", "2x2x2x2x2:mersenne"]);
}

#[test]
fn numberwangs_help_reaches_the_goals_colour_and_shows_its_own_join() {
    let help = learn::help(&Device::new(1).player.games, Rules::Numberwang);
    assert_eq!((help.first_tiles.len(), help.first_tiles.last()), (11, help.goal.as_ref()));
    let join = help.numberwang_join.unwrap();
    assert_eq!([join.tiles[0].shade, join.tiles[1].shade, join.makes.shade], [1, 2, 3]);
    assert_eq!(learn::help(&Device::new(1).player.games, Rules::CLASSIC).numberwang_join, None);
}

#[test]
fn a_totals_binary_ones_are_its_tiles_and_a_full_board_is_the_ceiling() {
    let binary = learn::binary(&AskBinary::Total(366)).unwrap();
    assert_eq!(numbers(binary.digits.iter().flatten()), [2, 4, 8, 32, 64, 256]);
    assert_eq!(numbers(binary.board.cells.iter().flatten()).iter().sum::<u64>(), 366);
    for name in ["2x2:powers-of-two", "3x3:powers-of-two", "classic", "5d"] {
        let rules: Rules = name.parse().unwrap();
        let cells = rules.shape().cells();
        let full =
            learn::binary(&AskBinary::Filling { rules: to_view::rules(rules), cells }).unwrap();
        assert_eq!(
            full.total.to_string(),
            learn::help(&Device::new(1).player.games, rules).ceiling.unwrap().total
        );
        assert!(full.board.cells.iter().all(Option::is_some));
        assert_eq!((full.total - 2).count_ones() as usize, cells);
    }
    assert!(
        [7, u64::MAX - 1].iter().all(|&total| learn::binary(&AskBinary::Total(total)).is_err())
    );
}

#[test]
fn the_lessons_figures_hold_for_sets_and_for_extreme_lists() {
    let change =
        learn::change(&AskChange { coins: Coins::Set(Family::A126684), amount: "13".into() })
            .unwrap();
    assert_eq!(Vec::from_iter(change.greedy.iter().map(|pile| &*pile.owed)), ["13", "3", "1"]);
    assert_eq!(change.split.unwrap().map(|part| part.bits), ["1101", "0101", "1000"]);
    let lists = ["1", "1 1000000000000000000", "1 2 999999999999999999 1000000000000000000"];
    let sets = Family::sets().into_iter().map(Coins::Set);
    for coins in sets.chain(lists.map(|list| Coins::Typed(list.into()))) {
        let steps = learn::limits(&coins).unwrap().steps;
        assert!(steps[2].line.is_some(), "{coins:?}");
        for step in steps {
            assert!(step.formulas.iter().flatten().all(|value| *value == step.total));
            let Some(line) = step.line else { continue };
            assert!(line.top <= line.total && line.total <= 1.0, "{coins:?}");
            assert!(line.coins.iter().any(|(coin, _)| *coin == step.top), "{coins:?}");
        }
    }
    assert_eq!(learn::coins(&Coins::Typed("abc".into())), Err(Cause::NotACoin.with("abc")));
}

#[test]
fn a_free_game_with_ones_own_coins_lasts_and_is_not_lost_to_a_suggestion() {
    let (mut device, own) = (Device::new(1), Coins::Typed("1+5+10+25".into()));
    assert_eq!(
        freely(&mut device, FreeAction::Suggest(Coins::Typed("25, 10, 5, 1".into()))).target,
        19
    );
    freely(&mut device, FreeAction::Drop);
    freely(&mut device, FreeAction::Drop);
    let picked = freely(&mut device, FreeAction::Pick(vec![0, 1]));
    assert_eq!((picked.sum, picked.makes, picked.can_join), (2, None, false));
    device.restart();
    let mut other = Device::new(2);
    other.restore(&device.back_up());
    for device in [&mut device, &mut other] {
        let kept = freely(device, FreeAction::Suggest(Coins::Set(Family::Threes)));
        assert_eq!((kept.coins, kept.total), (own.clone(), 2));
    }
}

#[test]
fn the_circle_of_fifths_is_measured_in_laps() {
    let top = |tile| to_view::TileStyler::sample(Rules::Fifths).top(tile).face;
    assert_eq!(
        [12, 13, 15, 25].map(top),
        [Face::Note(11), Face::Laps(1), Face::Laps(1), Face::Laps(2)]
    );
}
