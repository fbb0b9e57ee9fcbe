//! The course: its progress, its offer, and the game with the coach.

use chrono::TimeDelta;
use dobbar_protocol::{
    Action, AskCourse, AskHabits, AskMove, AskOutcome, AskPrompt, Face, Failure, GameAction, Habit,
    LevelAct, LevelState, Prompt, Swipe, View,
};

use crate::world::{Phone, World};

fn stars(phone: &mut Phone) -> Vec<u8> {
    phone.ask(AskCourse).unwrap().stages.remove(0).stars
}

fn win_the_first_level(phone: &mut Phone) {
    let level = phone.ask(LevelAct::Open(Habit::Corner, Some(0))).unwrap();
    let won = phone.ask(LevelAct::Swipe(level.better.unwrap())).unwrap();
    assert_eq!(won.state, LevelState::Won { stars: 3 });
}

#[test]
fn stars_last_and_follow_their_player_by_backup_and_by_account() {
    let world = World::new();
    let (mut phone, mut restored, mut laptop) = (world.phone(1), world.phone(2), world.phone(3));
    phone.sign_up("asha");
    let before = phone.view();
    win_the_first_level(&mut phone);
    assert_eq!((phone.view().frame, phone.view().streak), (before.frame, 0));
    phone.settle();
    phone.quit_and_launch();
    restored.paste(&phone.back_up()).unwrap();
    laptop.sign_in("asha");
    laptop.settle();
    for phone in [&mut phone, &mut restored, &mut laptop] {
        assert_eq!(stars(phone)[..2], [3, 0]);
        assert_eq!(phone.ask(LevelAct::Open(Habit::Corner, None)).unwrap().place, 1);
    }
}

#[test]
fn a_level_is_tried_again_as_it_was_after_a_failure_and_in_another_corner_after_a_win() {
    let mut phone = World::new().phone(1);
    let start = phone.ask(LevelAct::Open(Habit::Corner, Some(2))).unwrap();
    let failed = phone.ask(LevelAct::Swipe(Swipe::Up)).unwrap();
    assert_eq!(
        (failed.state, failed.worse),
        (LevelState::Failed(Failure::LeftTheCorner), Some(Swipe::Up))
    );
    assert_eq!(failed.frame.board.cells[failed.marked.unwrap()], Some(failed.top));
    assert_eq!(phone.ask(LevelAct::Swipe(Swipe::Down)).unwrap(), failed);
    assert_eq!(phone.ask(LevelAct::Again).unwrap(), start);
    phone.ask(LevelAct::Swipe(Swipe::Down)).unwrap();
    assert_eq!(phone.ask(LevelAct::Again).unwrap().frame.board.numbers()[15], 64);
}

#[test]
fn the_course_is_offered_by_one_result_after_three_short_games() {
    let mut phone = World::new().phone(1);
    let mut offers = Vec::new();
    for _ in 0..5 {
        phone.finish();
        phone.quit_and_launch();
        let offer = [(); 2].map(|()| phone.ask(AskOutcome).unwrap().offers_the_course);
        assert_eq!(offer[0], offer[1]);
        offers.push(offer[0]);
        phone.run_for(TimeDelta::minutes(1));
        phone.choose("classic");
    }
    assert_eq!(offers, [false, false, true, false, false]);
    assert!(phone.ask(AskHabits(None)).unwrap().shares[0].earlier.is_some());
}

fn top(view: &View) -> Face {
    view.game.top.face
}

fn play_well_to(phone: &mut Phone, tile: u64) -> View {
    let mut view = phone.view();
    while top(&view) != Face::Number(tile) {
        let swipe = phone.ask(AskMove).unwrap().unwrap();
        view = phone.act(GameAction::Swipe(swipe));
    }
    view
}

#[test]
fn the_coached_game_ends_no_ranked_one_and_a_loss_goes_back_to_a_checkpoint() {
    let mut phone = World::new().phone(1);
    let ranked = phone.play(10).game;
    assert!(phone.act(Action::PlayWithTheCoach).is_coached);
    assert_eq!(phone.ask(AskPrompt), Ok(Some(Prompt::PickACorner)));
    let [first, second] = [256, 512].map(|tile| play_well_to(&mut phone, tile).frame.board);
    assert_eq!(phone.finish().checkpoint.map(|it| it.face), Some(Face::Number(512)));
    assert_eq!(phone.act(Action::ChooseToday).game, ranked);

    phone.quit_and_launch();
    assert_eq!(phone.act(Action::PlayWithTheCoach).frame.board, second);
    assert_eq!(phone.act(GameAction::PlayAgain).frame.board, first);
    play_well_to(&mut phone, 2048);
    let course = phone.ask(AskCourse).unwrap();
    assert!(
        course.has_won_with_the_coach && !course.has_made_2048 && phone.view().best == ranked.score
    );
}
