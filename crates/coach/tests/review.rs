#![cfg(test)]

use dobbar_coach::{
    Coach, Effort,
    chance::network::Network,
    dice::Dice,
    habits::{Habit, Habits},
    imitator::{Imitator, Style},
    judge::Grade,
    reason::Reason,
    review::{Ending, Review, VERSION},
};
use dobbar_engine::{Board, Deal, Game, Record, Rules, Swipe};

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
        (3, 0x4e04_e67d),
        "raise the version, so that kept reviews are made again"
    );
}

#[test]
fn a_game_that_follows_hints_has_no_fault() {
    for (effort, moves) in [(Effort::Deep, 300), (Effort::Quick, 1100)] {
        let (mut coach, mut game) = (Coach::default(), Game::new(Rules::CLASSIC, Deal::Seed(0xa4)));
        coach.play(&mut game, effort, moves).unwrap();
        let review = coach.review(&game, |_| {}).unwrap();
        assert!(review.judged().all(|it| it.1.played.grade <= Grade::Good));
        assert!(review.accuracy() == 100.0 && review.moves.len() == moves);
        assert_eq!(review.ending(), Ending::Unfinished);
    }
}

#[test]
fn a_review_says_what_the_verdict_on_each_board_says() {
    let ((game, review), mut coach) = (reviewed(CASUAL, 1), Coach::default());
    assert!(review.mistakes().count() > 0);
    for ((board, _), (_, judged)) in game.positions().iter().zip(review.judged()) {
        let verdict = coach.verdict(board).unwrap().unwrap();
        assert!(verdict.choices.contains(&judged.played));
        assert_eq!((verdict.goal, verdict.choices[0].swipe), (judged.goal, judged.best));
    }
}

#[test]
fn a_game_that_was_thrown_away_is_not_put_down_to_luck() {
    let (record, _) =
        Record::find(include_str!("../../../tests/vectors/lost-by-one-swipe.txt")).unwrap();
    let review = Coach::default().review(&record.replay().unwrap(), |_| {}).unwrap();
    assert_eq!(review.ending(), Ending::LostAt(799));
    let played = &review.moves[799].as_ref().unwrap().played;
    assert!(played.chance <= 0.1, "{played:?}");
    assert!(
        matches!(played.reason, Some(Reason::RiskedTheEnd { moves: 3, risk: 0.9..0.92 })),
        "{played:?}"
    );
}

#[test]
fn a_player_who_takes_the_most_points_is_told_about_the_corner() {
    let play = |seed| {
        let mut dice = Dice(seed);
        let points = |board: &Board, swipe| board.clone().slide(swipe);
        Game::new(Rules::CLASSIC, Deal::Seed(seed)).played_by(usize::MAX, |board| {
            board.legal_swipes().max_by_key(|&it| (points(board, it), dice.below(99)))
        })
    };
    for game in (0..).map(play).filter(|game| game.board().top() >= 256).take(24) {
        assert_eq!(Habits::of(&game).to_practise(), Some(Habit::Corner), "{}", game.deal());
    }
}

#[test]
fn habits_count_the_boards_from_the_first_64() {
    let board = Board::new(Rules::CLASSIC, vec![0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 64, 32, 16, 8])
        .unwrap();
    let game = Game::from_board(board, Deal::Seed(1)).after(&[Swipe::Up, Swipe::Down]).unwrap();
    let habits = Habits::of(&game);
    assert_eq!([Habit::Corner, Habit::Beside].map(|it| habits.counts(it).1), [2, 2]);
    assert_eq!(habits.counts(Habit::Corner).0, 1 + u32::from(game.board().cells()[12] == 64));
    let early =
        Game::new(Rules::CLASSIC, Deal::Seed(1)).played_by(10, |it| it.legal_swipes().next());
    assert_eq!(
        (Habits::of(&early).share(Habit::Corner), Habits::of(&early).to_practise()),
        (None, None)
    );
}

#[test]
fn accuracy_follows_skill() {
    let careful = Imitator { haste: 0, doubts: 0, slips: 0, ..CASUAL };
    let [random, casual, careful] = [Imitator::RANDOM, CASUAL, careful]
        .map(|it| (2..5).map(|seed| reviewed(it, seed).1.accuracy()).sum::<f32>() / 3.0);
    assert!(
        random <= 25.0 && random + 15.0 < casual && casual + 10.0 < careful,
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
    assert_eq!(review.chance_after(game.moves().len()), 0.0);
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
fn damaged_chances_are_refused() {
    let file = include_bytes!("../chances.bin");
    assert!(Network::unpack(file).is_some() && Network::unpack(&file[..1000]).is_none());
    let mut altered = file.to_vec();
    altered[1000] ^= 2;
    assert!(Network::unpack(&altered).is_none());
}
