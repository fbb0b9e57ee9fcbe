//! Restoring and pasting are done in steps, between which swipes are answered.

use chrono::TimeDelta;
use dobbar_engine::day;
use dobbar_protocol::{AskGames, Cause, Consent, Opened, Paste, Restore, Restored, Seek, Share};

use crate::world::{World, days_backup, long_game};

fn paste(text: &str) -> Paste {
    Paste { text: text.into(), consent: Consent::default() }
}

#[test]
fn a_kill_at_any_step_of_a_restore_is_mended_by_restoring_again() {
    let backup = days_backup(day::at(World::new().now()), 190, 3);
    let mut streaks = Vec::new();
    for steps in 0..24 {
        let mut phone = World::new().phone(1);
        phone.view();
        phone.disk.faults().steps_to_live = Some(steps);
        let was_told = phone.try_ask(paste(&backup)).is_some();
        phone.kill_and_launch();
        let streak = phone.view().streak;
        assert!(streak == 190 || !was_told);
        assert_eq!(streak as usize, phone.games().len());
        phone.restore(&backup);
        assert_eq!(phone.view().streak, 190);
        streaks.push(streak);
    }
    assert!(streaks.contains(&0) && streaks.contains(&190));
}

#[test]
fn a_restore_stops_at_the_first_batch_that_cannot_be_stored() {
    let world = World::new();
    let mut phone = world.phone(1);
    phone.disk.faults().unwritable.insert("data/history.jsonl".into());
    phone.file = Some(days_backup(day::at(world.now()), 1200, 1).into());
    assert_eq!(phone.ask(Restore::FromFile).unwrap_err().cause, Cause::CannotSave);
    assert_eq!(phone.view().streak, 500);

    phone.disk.faults().unwritable.clear();
    let backup = String::from_utf8(phone.file.take().unwrap()).unwrap();
    assert_eq!(phone.restore(&backup), Restored { games: 1200, new: 700, skipped: 0 });
}

#[test]
fn swipes_are_answered_while_a_long_record_is_replayed() {
    let game = long_game(70_000);
    let mut phone = World::new().phone(1);
    phone.settle();
    let pasting = phone.send(paste(&game.record().to_string()));
    for moves in 1..=6 {
        phone.step();
        assert_eq!(phone.play(1).game.moves, moves);
        assert!(!phone.has_answered(pasting));
    }
    let Some(Ok(Opened::Watching(replay))) = phone.wait_for::<Paste>(pasting) else { panic!() };
    assert_eq!(replay.game.score, game.score());
}

#[test]
fn each_watched_game_keeps_its_own_handle() {
    let world = World::new();
    world.pass(TimeDelta::days(5));
    let mut phone = world.phone(1);
    let records = ["LDRD [4]", "LD [2]"].map(|it| format!("dobbar1 classic daily/2026-12-25 {it}"));
    let handles = records.clone().map(|record| match phone.paste(&record) {
        Ok(Opened::Watching(replay)) => replay.handle,
        other => panic!("{other:?}"),
    });
    for ((game, record), moves) in handles.into_iter().zip(records).zip([4, 2]) {
        assert_eq!(phone.ask(Seek { game, moves: 9, with_motion: false }).unwrap().moves, moves);
        phone.ask(Share::Replay { game, words: "Look".into() }).unwrap();
        assert_eq!(phone.shared, Some(format!("Look\n{record}")));
    }
}

#[test]
fn a_stray_swipe_on_a_new_phone_is_no_result_once_the_days_game_is_restored() {
    let world = World::new();
    let (mut old, mut new) = (world.phone(1), world.phone(2));
    let playing = old.play(40);
    new.play(1);
    let restored = Restored { games: 1, new: 1, skipped: 0 };
    assert_eq!(new.restore(&old.back_up()), restored);
    let reply = new.refresh();
    assert_eq!((reply.view.game, reply.view.result, reply.news.notice), (playing.game, None, None));
    assert_eq!(new.ask(AskGames { skip: 0, count: 9 }).unwrap().total, 0);
    let end = new.finish();
    assert_eq!(end.result, None);
    let listed = new.ask(AskGames { skip: 0, count: 9 }).unwrap().listed;
    assert_eq!(Vec::from_iter(listed.into_iter().map(|it| it.game)), [end.game]);
}

#[test]
fn a_backup_can_be_sent_as_text() {
    let mut phone = World::new().phone(1);
    phone.finish();
    phone.ask(Share::Backup).unwrap();
    assert_eq!(phone.shared.clone(), Some(phone.back_up()));
}
