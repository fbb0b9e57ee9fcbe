//! Anybody can make up a link.

use dobbar_engine::{Deal, Error, Game, Rules, Swipe};
use dobbar_friends::{Challenge, Id, Luck, MAX_MEMBERS, Mark, Member, NoRoom, Score, Told};

use crate::member::{Device, SITE, date, read};

fn boast(points: u64, top: u64) -> Score {
    Score { points, top, mark: Mark::Finished, is_replayed: false, moves: None }
}

/// It says that each of these scored so on that day.
fn made_up(ids: impl IntoIterator<Item = Id>, name: &str, day: u64, score: Score) -> String {
    let mut link = Device::new(666, "Stranger").news(day);
    let member = Member { heard: date(day), renamings: u32::MAX, name: Some(name.into()) };
    let told = |id| Told { id, member: member.clone(), scores: vec![(date(day), score.clone())] };
    link.group.as_mut().unwrap().members.extend(ids.into_iter().map(told));
    link.write(SITE)
}

#[test]
fn it_changes_neither_the_players_own_result_nor_one_that_was_replayed() {
    let [mut aama, mut dai] = [(1, "आमा"), (2, "Dai")].map(|(seed, name)| Device::new(seed, name));
    let scores = [aama.play(0), dai.play(0)].map(Some);
    aama.open(&dai.send(0), 0);
    for score in [boast(0, 4), boast(99_996, 8192)] {
        aama.open(&made_up([aama.id, dai.id], "Fool", 0, score), 0);
        assert_eq!([aama.id, dai.id].map(|id| aama.points(id, 0)), scores);
    }
    assert_eq!(aama.seat(0).name(aama.id), Some("आमा"));
    aama.open(&dai.send(1), 1);
    assert_eq!(aama.seat(1).name(dai.id), Some("Dai"));
}

#[test]
fn a_result_from_its_own_link_outranks_one_that_was_passed_on() {
    let [mut aama, mut dai] = [1, 2].map(|seed| Device::new(seed, "Same"));
    aama.open(&made_up([dai.id], "Dai", 0, boast(99_996, 8192)), 0);
    let score = dai.play(0);
    aama.open(&dai.send(0), 0);
    assert_eq!(aama.points(dai.id, 0), Some(score));
    assert_eq!(read(&made_up([dai.id], "Dai", 0, boast(99_996, 8))), Err(Error::LinkAltered));
}

#[test]
fn a_crowd_pushes_nobody_out_and_takes_little_room() {
    let [mut aama, mut dai] = [1, 2].map(|seed| Device::new(seed, "Same"));
    let score = dai.play(400);
    aama.open(&dai.send(400), 400);
    for round in 0..800 {
        let ids = (0..29).map(|at| Id::from(100 * round + at));
        let link = read(&made_up(ids, "Crowd", 400 - round / 2, boast(400, 64))).unwrap();
        let _ = aama.friends.take(&link, date(400));
    }
    assert_eq!(aama.points(dai.id, 400), Some(score));
    assert_eq!(aama.seat(400).ranking(Luck::of_day(date(400))).len(), MAX_MEMBERS);
    let results = aama.friends.stored().matches("/400/64/").count();
    assert!(results <= 367 * MAX_MEMBERS, "{results}");

    let newcomer = read(&Device::new(3, "Didi").send(400)).unwrap();
    assert_eq!(aama.friends.take(&newcomer, date(400)), Err(NoRoom::InGroup));
    aama.friends.hide(crate::member::group(), Id::from(0), true);
    assert_eq!(aama.friends.take(&newcomer, date(400)), Ok(()));
}

#[test]
fn plain_challenges_have_a_limit_too() {
    let mut aama = Device::new(1, "आमा");
    let take = |seed| {
        let game = Game::new(Rules::CLASSIC, Deal::Seed(seed));
        let game = [Swipe::Left, Swipe::Right, Swipe::Up]
            .iter()
            .find_map(|it| game.clone().after(&[*it]).ok());
        aama.friends.take(&Challenge::read(&game.unwrap(), &[]).unwrap(), date(0)).is_ok()
    };
    assert_eq!((0..500).map(take).filter(|&is_taken| is_taken).count(), 50);
}

#[test]
fn a_name_stays_one_line() {
    let name = |typed: &str| {
        let link = read(&made_up([Id::from(1)], typed, 0, boast(0, 4))).unwrap();
        link.group.unwrap().members.remove(1).member.name
    };
    assert_eq!(
        name("<b>Dai</b>\n1. \u{202e}Me\u{2028}too").as_deref(),
        Some("<b>Dai</b> 1. Me too")
    );
    assert_eq!(name(&"x".repeat(41)), None);
}
