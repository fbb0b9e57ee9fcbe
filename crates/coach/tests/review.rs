#![cfg(test)]

use dobbar_coach::{
    Coach, Effort,
    chance::{Aim, Level, network::Network},
    dice::Dice,
    imitator::{Imitator, Style},
    judge::Grade,
    review::{Ending, Review, VERSION},
};
use dobbar_engine::{Board, Deal, Game, Rules, Swipe};

const CASUAL: Imitator =
    Imitator { style: Style::Snake, sight: 1, haste: 3000, doubts: 600, slips: 150 };

fn reviewed(player: Imitator, seed: u64) -> (Game, Review) {
    let game = player.play(Deal::Seed(seed), &mut Dice(seed));
    let review = Coach::default().review(&game, |_| {}).unwrap();
    (game, review)
}

#[test]
fn reviews_change_only_with_their_version() {
    let (_, review) = reviewed(CASUAL, 1);
    let digest = crc32fast::hash(format!("{review:.2?}").as_bytes());
    assert_eq!(
        (VERSION, digest),
        (1, 0xe4f4_b65b),
        "raise the version, so that kept reviews are made again"
    );
}

#[test]
fn a_game_that_follows_hints_has_no_fault() {
    for (effort, moves) in [(Effort::Deep, 300), (Effort::Quick, 1100)] {
        let (mut coach, mut game) = (Coach::default(), Game::new(Rules::CLASSIC, Deal::Seed(0xa4)));
        coach.play(&mut game, effort, moves).unwrap();
        let review = coach.review(&game, |_| {}).unwrap();
        assert!(review.moves.iter().all(|judged| judged.grade() <= Grade::Good));
        assert!(review.accuracy() >= 95.0 && review.moves.len() == moves);
        assert_eq!(review.ending(), Ending::Unfinished);
    }
}

#[test]
fn the_better_swipe_at_a_fault_is_the_hints_and_its_chance_is_higher() {
    let ((game, review), mut coach) = (reviewed(CASUAL, 1), Coach::default());
    assert!(review.mistakes().count() > 0);
    for ((board, _), judged) in
        game.positions().iter().zip(&review.moves).filter(|it| it.1.grade() > Grade::Good)
    {
        assert_eq!(coach.hint(board, Effort::Deep).unwrap().best(), Some(judged.best));
        assert_eq!(coach.choices(board, review.survey.aim).unwrap().unwrap(), judged.choices);
        assert!(judged.choices[0].swipe == judged.best && judged.choices[0].chance > judged.chance);
    }
}

#[test]
fn accuracy_follows_skill() {
    let careful = Imitator { haste: 0, doubts: 0, slips: 0, ..CASUAL };
    let [random, casual, careful] =
        [Imitator::RANDOM, CASUAL, careful].map(|it| reviewed(it, 2).1.accuracy());
    assert!(
        random <= 20.0 && random + 15.0 < casual && casual + 15.0 < careful,
        "{random} {casual} {careful}"
    );
}

#[test]
fn a_collapse_comes_before_any_slip_that_was_survived() {
    let (mut coach, mut dice) = (Coach::default(), Dice(3));
    let mut game = Game::new(Rules::CLASSIC, Deal::Seed(3));
    coach.play(&mut game, Effort::Quick, 300).unwrap();
    let worst = coach.hint(game.board(), Effort::Quick).unwrap().0.last().unwrap().0;
    game.play(worst);
    coach.play(&mut game, Effort::Quick, 800).unwrap();
    let game = game.played_by(usize::MAX, |board| {
        board.legal_swipes().nth(dice.below(board.legal_swipes().count() as u32) as usize)
    });
    let review = coach.review(&game, |_| {}).unwrap();
    assert!(matches!(review.ending(), Ending::LostAt(800..)), "{:?}", review.ending());
    assert_eq!((review.survey.aim.goal, review.chance_after(game.moves().len())), (11, 0.0));
}

#[test]
fn a_game_that_no_swipe_could_have_saved_was_lost_to_luck() {
    let cells = vec![1024, 512, 256, 128, 8, 16, 32, 64, 4, 128, 8, 16, 32, 64, 2, 2];
    let board = Board::new(Rules::CLASSIC, cells).unwrap();
    let mut coach = Coach::default();
    let mut game = Game::from_board(board, Deal::Seed(1));
    coach.play(&mut game, Effort::Deep, 100).unwrap();
    assert_eq!(coach.review(&game, |_| {}).unwrap().ending(), Ending::Luck);
}

#[test]
fn a_swipe_that_is_sure_to_lose_has_no_chance_and_a_stronger_player_has_more() {
    let board = |cells: [u64; 16]| Board::new(Rules::CLASSIC, cells.into()).unwrap();
    let chances = |board: &Board, level| {
        Coach::default().choices(board, Aim { goal: 11, level: Level(level) }).unwrap().unwrap()
    };
    let tight = board([512, 256, 128, 64, 8, 16, 32, 8, 32, 64, 16, 32, 8, 2, 2, 64]);
    assert!(
        chances(&tight, 11.0)
            .iter()
            .any(|choice| choice.swipe == Swipe::Right && choice.chance < 0.01)
    );
    let roomy = board([512, 128, 32, 8, 0, 0, 4, 2, 0, 0, 0, 2, 0, 0, 0, 0]);
    let [weak, fair, strong] = [9.0, 11.0, 13.0].map(|level| chances(&roomy, level)[0].chance);
    assert!(weak < 0.1 && weak < fair && fair < strong && strong > 0.8, "{weak} {fair} {strong}");
}

#[test]
fn damaged_chances_are_refused() {
    let file = include_bytes!("../chances.bin");
    assert!(Network::unpack(file).is_some() && Network::unpack(&file[..1000]).is_none());
    let mut altered = file.to_vec();
    altered[1000] ^= 2;
    assert!(Network::unpack(&altered).is_none());
}

#[test]
fn a_swipe_that_makes_sure_of_the_goal_says_in_how_many() {
    let cells = vec![1024, 512, 256, 128, 8, 16, 32, 64, 4, 4, 0, 0, 0, 0, 0, 0];
    let board = Board::new(Rules::CLASSIC, cells).unwrap();
    let sure = |goal| {
        let aim = Aim { goal, level: Level(10.0) };
        let choices = Coach::default().analyse(&board, aim).unwrap().unwrap();
        Vec::from_iter(choices.into_iter().filter_map(|it| Some((it.swipe, it.sure_in?))))
    };
    assert!(sure(11).contains(&(Swipe::Left, 9)) && !sure(11).contains(&(Swipe::Right, 9)));
    assert_eq!(sure(12), []);
}
