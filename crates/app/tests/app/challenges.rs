//! A friend's game to beat: from the share to the verdict, and back.

use chrono::TimeDelta;
use dobbar_protocol::{
    Action, Cause, Consent, GameAction, Opened, Replay, RequestError, Share, Slot, Watch,
    WatchTarget,
};

use crate::world::{Phone, World};

fn challenge_from(phone: &mut Phone) -> String {
    phone.ask(Share::Game { game: None, words: "Beat 9,999,999".into(), picture: None }).unwrap();
    phone.shared.take().unwrap()
}

fn watch_the_rival(phone: &mut Phone) -> Result<Opened, RequestError> {
    phone.ask(Watch { target: WatchTarget::Rival, consent: Consent::default() })
}

fn compared(phone: &mut Phone, message: &str) -> [u64; 2] {
    let Ok(Opened::Compared(games)) = phone.paste(message) else { panic!("not side by side") };
    games.map(|replay: Replay| replay.game.score)
}

#[test]
fn todays_challenge_is_the_ranked_try_and_hides_the_senders_moves_until_it_ends() {
    let world = World::new();
    let (mut sender, mut friend) = (world.phone(1), world.phone(2));
    let to_beat = sender.finish().game.score;
    assert_eq!(friend.paste(&challenge_from(&mut sender)), Ok(Opened::Playing));
    friend.play(5);
    friend.quit_and_launch();
    let playing = friend.view();
    assert!(playing.slot == Slot::Today && playing.game.ranked && playing.game.moves == 5);
    assert_eq!(playing.rival.map(|it| (it.score, it.can_watch)), Some((Some(to_beat), false)));
    assert_eq!(watch_the_rival(&mut friend).unwrap_err().cause, Cause::WouldBeHelp);

    let ended = friend.finish();
    assert!(ended.rival.unwrap().can_watch);
    let Ok(Opened::Watching(theirs)) = watch_the_rival(&mut friend) else { panic!() };
    assert_eq!(theirs.game.score, to_beat);
    assert_eq!(compared(&mut sender, &challenge_from(&mut friend)), [to_beat, ended.game.score]);
}

#[test]
fn a_challenge_on_any_other_deal_is_practice_that_resumes_and_comes_back() {
    let world = World::new();
    let (mut sender, mut friend) = (world.phone(1), world.phone(2));
    sender.choose("4x4:fibonacci");
    let to_beat = sender.finish().game.score;
    let message = challenge_from(&mut sender);
    sender.act(GameAction::PlayAgain);

    friend.paste(&message).unwrap();
    friend.play(7);
    assert_eq!(friend.act(Action::ChooseToday).rival, None);
    assert_eq!(friend.paste(&message), Ok(Opened::Playing));
    let resumed = friend.view();
    assert!(!resumed.game.ranked && resumed.game.moves == 7);
    assert_eq!(resumed.rival.map(|it| (it.score, it.can_watch)), Some((Some(to_beat), false)));

    let answer = friend.finish().game.score;
    sender.quit_and_launch();
    assert_eq!(compared(&mut sender, &challenge_from(&mut friend)), [to_beat, answer]);
    assert_eq!(compared(&mut friend, &message), [answer, to_beat]);
}

#[test]
fn a_day_that_was_played_long_ago_is_compared_and_one_that_was_not_is_practice() {
    let world = World::new();
    let [mut sender, mut player, mut newcomer] = [1, 2, 3].map(|seed| world.phone(seed));
    let scores = [player.play(30).game.score, sender.finish().game.score];
    let message = challenge_from(&mut sender);
    world.pass(TimeDelta::days(9));
    assert_eq!(compared(&mut player, &message), scores);
    assert_eq!(newcomer.paste(&message), Ok(Opened::Playing));
    assert_eq!(newcomer.view().slot, Slot::Practice);
}

#[test]
fn a_challenge_with_an_impossible_move_is_refused() {
    let record: dobbar_engine::Record =
        format!("dobbar1 classic daily/2026-12-25 {} [40]", "L".repeat(40)).parse().unwrap();
    let mut phone = World::new().phone(1);
    let refusal = phone.paste(&record.fragment(dobbar_engine::Sent::ToBeat)).unwrap_err();
    assert_eq!((refusal.cause, phone.view().rival), (Cause::MovesNothing, None));
}
