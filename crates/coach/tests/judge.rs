//! The one verdict on a board.
#![cfg(test)]

use dobbar_coach::{
    Coach,
    bitboard::{Bitboard, Slider},
    dice::Dice,
    imitator::{Imitator, Style},
    judge::{Choice, Grade, Verdict},
    merit::Merit,
    proof::{RISK_SWIPES, risk, risk_before},
    reason::Reason,
};
use dobbar_engine::{Board, Deal, Rules, Swipe};

fn verdict(board: &str) -> Verdict {
    Coach::default().verdict(&Board::read(Rules::CLASSIC, board).unwrap()).unwrap().unwrap()
}

fn choice(board: &str, swipe: Swipe) -> Choice {
    verdict(board).choices.into_iter().find(|it| it.swipe == swipe).unwrap()
}

#[test]
fn a_swipe_that_nearly_always_ends_the_game_is_a_blunder_however_bad_the_board() {
    for (board, swipe) in [
        ("2,8,4,2,32,16,8,2,128,32,16,8,256,2,64,16", Swipe::Down),
        ("4,0,2,4,2,8,16,8,32,128,32,16,2,32,256,1024", Swipe::Left),
    ] {
        let choice = choice(board, swipe);
        assert!(choice.grade == Grade::Blunder && choice.needs_a_word() && choice.chance <= 0.101);
        assert!(
            matches!(choice.reason, Some(Reason::RiskedTheEnd { risk: 0.89.., .. })),
            "{choice:?}"
        );
    }
}

#[test]
fn a_swipe_that_may_force_the_big_tile_out_gets_a_word() {
    let choice = choice("001043107654a876", Swipe::Down);
    assert!(
        matches!(choice.reason, Some(Reason::ForcedSwipe { risk: 0.17..0.19, .. })),
        "{choice:?}"
    );
    assert!(choice.needs_a_word());
}

#[test]
fn a_tile_that_is_sure_is_shown_as_sure() {
    let early = verdict("0010023124537652");
    assert_eq!((early.goal, early.choices[0].chance), (8, 1.0));
    assert!(matches!(early.merit, Some(Merit::Sure { .. })));
    let chain = "1024,512,256,128,8,16,32,64,4,4,0,0,0,0,0,0";
    assert_eq!(choice(chain, Swipe::Left).sure_in, Some(9));
    assert_ne!(choice(chain, Swipe::Right).sure_in, Some(9));
}

#[test]
fn what_is_proved_bounds_every_chance_and_grade() {
    let (mut coach, mut reckless) = (Coach::default(), 0);
    for (seed, style) in (0..).zip([Style::Snake, Style::Free, Style::Habit].repeat(70)) {
        let player = Imitator { style, sight: 1, haste: 3000, doubts: 600, slips: 400 };
        let game = player.play(Deal::Seed(seed), &mut Dice(seed));
        for (board, _) in game.positions().iter().rev().take(12) {
            let Verdict { goal, choices, .. } = coach.verdict(board).unwrap().unwrap();
            let slides = Vec::from_iter(Slider::shared().moves(Bitboard::of(board).unwrap()));
            let least = slides.iter().map(|it| risk(it.1, RISK_SWIPES)).fold(1.0, f32::min);
            assert_eq!((choices.len(), choices[0].grade), (slides.len(), Grade::Best));
            for (swipe, after) in slides {
                let choice = choices.iter().find(|it| it.swipe == swipe).unwrap();
                assert!(choice.chance <= 1.0001 - risk_before(after, goal), "{board:?} {choice:?}");
                assert_eq!(choice.chance == 1.0, choice.sure_in.is_some(), "{board:?}");
                assert_eq!(choice.reason.is_some(), choice.grade > Grade::Good);
                if risk(after, RISK_SWIPES) - least >= 0.25 {
                    assert_eq!(choice.grade, Grade::Blunder, "{board:?}");
                    reckless += 1;
                }
            }
        }
    }
    assert!(reckless > 200, "{reckless}");
}
