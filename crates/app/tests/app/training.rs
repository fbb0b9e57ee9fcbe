//! Puzzles, the analysis board and imported games, and what they must never touch.

use std::path::Path;

use chrono::TimeDelta;
use dobbar_protocol::{
    Action, Analyse, AskGames, AskStatistics, AskTraining, Cause, Consent, Exercise, Face,
    GameAction, MissedAgain, Opened, Origin, Puzzle, PuzzleAct, PuzzleState, Replay, Share, Swipe,
    View, Watch,
};
use dobbar_store::Disk;

use crate::world::{DATA, Phone, World, stored_entries};

const IMPORT: &str = "replay_$.+)N3-_ Ü";
const BOARD: &str = "a531131020000020";
const HELP: Consent = Consent { help: true, play_first: false, replace: false };

fn act(phone: &mut Phone, act: PuzzleAct) -> Puzzle {
    match phone.ask(act) {
        Ok(Exercise::Puzzle(puzzle)) => puzzle,
        other => panic!("{other:?}"),
    }
}

/// Finds the answer by being shown it on another phone.
fn solve(phone: &mut Phone, helper: &mut Phone, open: PuzzleAct) -> PuzzleState {
    let mut puzzle = act(phone, open.clone());
    assert_eq!(act(helper, open), puzzle);
    while puzzle.state == PuzzleState::Open {
        let shown = act(helper, PuzzleAct::ShowMe);
        puzzle = act(phone, PuzzleAct::Swipe(shown.frame.motion.unwrap().swipe));
    }
    puzzle.state
}

fn watch(opened: Result<Opened, dobbar_protocol::RequestError>) -> Replay {
    match opened {
        Ok(Opened::Watching(replay)) => *replay,
        other => panic!("{other:?}"),
    }
}

fn mirrored(view: &View) -> String {
    let number = |cell: usize| match view.frame.board.cells[cell].map(|tile| tile.face) {
        Some(Face::Number(number)) => format!("{number} "),
        _ => "0 ".into(),
    };
    (0..16).map(|cell| number(4 * (cell % 4) + 3 - cell / 4)).collect()
}

#[test]
fn todays_puzzle_is_everybodys_is_kept_in_a_backup_and_touches_no_game() {
    let world = World::new();
    let (mut phone, mut friend, mut restored) = (world.phone(1), world.phone(2), world.phone(3));
    let before = phone.view();
    assert_eq!(
        solve(&mut phone, &mut friend, PuzzleAct::OpenDaily(None)),
        PuzzleState::Solved { unaided: true }
    );
    let after = phone.view();
    assert_eq!(
        (after.game, after.best, after.streak, after.frame),
        (before.game, 0, 0, before.frame)
    );

    phone.quit_and_launch();
    restored.paste(&phone.back_up()).unwrap();
    for phone in [&mut phone, &mut restored] {
        assert_eq!(
            phone.ask(AskTraining).map(|it| (it.has_solved_todays, it.solved)),
            Ok((true, 1))
        );
    }
    phone.ask(Share::Puzzle { date: before.today, words: String::new() }).unwrap();
    assert_eq!(friend.paste(&phone.shared.take().unwrap()), Ok(Opened::Puzzle(before.today)));
    assert_eq!(friend.paste("#puzzle1/2999-01-01").unwrap_err().cause, Cause::FutureDate);
}

#[test]
fn a_days_puzzle_that_was_missed_is_never_solved_at_the_first_try() {
    let world = World::new();
    let (mut phone, mut helper, mut restored) = (world.phone(1), world.phone(2), world.phone(3));
    act(&mut phone, PuzzleAct::OpenDaily(None));
    act(&mut phone, PuzzleAct::ShowMe);
    phone.quit_and_launch();
    restored.paste(&phone.back_up()).unwrap();
    for phone in [&mut phone, &mut restored] {
        let solved = solve(phone, &mut helper, PuzzleAct::OpenDaily(None));
        assert_eq!(solved, PuzzleState::Solved { unaided: false });
    }
}

#[test]
fn more_puzzles_grow_with_success_and_shrink_after_help() {
    let world = World::new();
    let mut phone = world.phone(1);
    for seed in 2..5 {
        let mut helper = world.phone(seed);
        helper.paste(&phone.back_up()).unwrap();
        solve(&mut phone, &mut helper, PuzzleAct::OpenMore);
    }
    assert_eq!(act(&mut phone, PuzzleAct::OpenMore).swipes, 3);
    act(&mut phone, PuzzleAct::ShowMe);
    act(&mut phone, PuzzleAct::StartAgain);
    act(&mut phone, PuzzleAct::ShowMe);
    assert_eq!(phone.ask(AskTraining).map(|it| (it.level_swipes, it.solved)), Ok((2, 3)));
}

#[test]
fn a_mistake_that_is_made_again_comes_back_until_it_is_put_right() {
    let mut phone = World::new().phone(1);
    let board = "2,8,4,2,32,16,8,2,128,32,16,8,256,2,64,16";
    phone.ask(MissedAgain { board: board.into(), played: Swipe::Down }).unwrap();
    // A swipe that the coach finds no fault with is no exercise.
    phone
        .ask(MissedAgain { board: "0,0,0,0,0,0,0,0,0,0,0,0,64,64,4,2".into(), played: Swipe::Left })
        .unwrap();
    assert_eq!(phone.ask(PuzzleAct::OpenOwn), Ok(Exercise::AllDone));
    for is_right in [false, true] {
        phone.run_for(TimeDelta::days(3));
        assert!(matches!(phone.ask(PuzzleAct::OpenOwn), Ok(Exercise::Mistake { .. })));
        assert!(!matches!(
            phone.ask(PuzzleAct::Answered(is_right)),
            Ok(Exercise::Mistake { .. }) | Err(_)
        ));
    }
    assert_eq!(phone.ask(AskTraining).unwrap().solved, 1);
}

#[test]
fn a_board_of_an_open_ranked_game_is_help_however_it_is_turned() {
    let mut phone = World::new().phone(1);
    let earlier = mirrored(&phone.play(12));
    let view = phone.play(9);
    let analyse = |board: &str, consent| Analyse { board: board.into(), consent };
    for board in [mirrored(&view), earlier] {
        let refusal = Cause::RankedBoard.with(view.game.score);
        assert_eq!(phone.ask(analyse(&board, Consent::default())), Err(refusal.clone()));
        assert_eq!(phone.try_act(Action::PlayFrom(board)), Err(refusal));
    }
    assert_eq!(phone.ask(analyse(BOARD, Consent::default())).unwrap().choices.len(), 4);
    assert!(phone.view().game.ranked);
    phone.ask(analyse(&mirrored(&view), HELP)).unwrap();
    assert!(!phone.view().game.ranked);
}

#[test]
fn a_game_from_a_set_up_board_is_practice_that_lasts() {
    let world = World::new();
    let (mut phone, mut restored) = (world.phone(1), world.phone(2));
    let opening = phone.act(Action::PlayFrom(BOARD.into())).frame.board;
    let played = phone.act(GameAction::Swipe(Swipe::Down));
    assert_eq!((played.game.origin, played.game.ranked, played.best), (Origin::SetUp, false, 0));
    phone.quit_and_launch();
    restored.paste(&phone.back_up()).unwrap();
    for phone in [&mut phone, &mut restored] {
        assert_eq!(phone.act(Action::ChoosePractice).frame.board, played.frame.board);
        assert_eq!(phone.act(GameAction::PlayAgain).frame.board, opening);
    }
}

#[test]
fn an_imported_game_is_kept_once_is_never_ranked_follows_its_account_and_can_be_played_on() {
    let world = World::new();
    let (mut phone, mut other, mut restored) = (world.phone(1), world.phone(2), world.phone(3));
    phone.sign_up("importer");
    let imported = watch(phone.paste(IMPORT));
    watch(phone.paste(&format!("Again:\n{IMPORT}\n")));
    phone.settle();
    phone.quit_and_launch();
    restored.paste(&phone.back_up()).unwrap();
    for phone in [&mut phone, &mut restored] {
        let listed = phone.ask(AskGames { skip: 0, count: 9 }).unwrap().listed;
        assert_eq!(
            Vec::from_iter(listed.iter().map(|it| (it.game.origin, it.game.ranked))),
            [(Origin::Imported, false)]
        );
        let kept = watch(
            phone.ask(Watch { target: listed[0].target.clone(), consent: Consent::default() }),
        );
        assert_eq!((&kept.last, phone.view().best), (&imported.last, 0));
        assert_eq!(
            phone.act(GameAction::PlayOn { game: kept.handle, moves: 8 }).frame.board,
            imported.last.board
        );
    }
    other.sign_in("importer");
    other.settle();
    assert_eq!(other.games(), restored.games()[..1]);
    assert_eq!(world.server.borrow_mut().games("importer"), []);
}

#[test]
fn the_sample_of_a_trained_players_files_opens_whole_and_so_does_its_backup() {
    let samples = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/formats/2/trained");
    let sample = |name| std::fs::read_to_string(format!("{samples}/{name}")).unwrap();
    let world = World::new();
    let (mut phone, mut restored) = (world.phone(1), world.phone(2));
    for name in ["save.json", "history.jsonl", "reviews/index.json"] {
        phone.disk.replace(&Path::new(DATA).join(name), sample(name).as_bytes()).unwrap();
    }
    phone.kill_and_launch();
    let accuracy = |phone: &mut Phone| {
        phone.ask(AskStatistics { by_bikram: false }).unwrap().remove(0).accuracy.unwrap().values
    };
    assert_eq!(accuracy(&mut phone), [0.0]);
    let index = include_bytes!("../../../../tests/formats/3/reviews-index.json");
    phone.disk.replace(&Path::new(DATA).join("reviews/index.json"), index).unwrap();
    phone.kill_and_launch();
    assert_eq!(accuracy(&mut phone), [12.5]);
    restored.paste(&sample("backup.txt")).unwrap();
    for phone in [&mut phone, &mut restored] {
        assert_eq!(
            stored_entries(&phone.back_up()),
            stored_entries(&sample("backup-as-written-now.txt"))
        );
        assert_eq!(phone.faults(), []);
        assert_eq!(phone.ask(AskTraining).unwrap().solved, 1);
        assert_eq!(phone.act(Action::ChoosePractice).game.origin, Origin::SetUp);
    }
}
