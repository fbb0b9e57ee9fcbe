//! The laws of merging, over devices that play, take help and swap backups at random.

use std::collections::BTreeSet;

use dobbar_engine::Rules;
use dobbar_games::{Arrival, SavedGame};
use dobbar_player::backup::BackupReader;
use dobbar_protocol::{Action, GameAction};
use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};

use crate::device::{AS_HELP, Device, REPLACE, THEIR_GAME, december, rules};

/// Its games end within a few moves.
const SMALL: &str = "2x2:powers-of-two";

#[derive(Debug, Clone)]
enum Step {
    Play(usize),
    Act(Action),
    WatchAFriend,
    RestoreFrom(usize),
    /// On every device.
    Wait(i64),
    Restart,
}

fn any_step() -> impl Strategy<Value = Step> {
    let actions = vec![
        GameAction::Undo.into(),
        GameAction::Redo.into(),
        GameAction::TakeHelp.into(),
        GameAction::PlayAgain.into(),
        Action::ChooseToday,
        Action::ChoosePractice,
        Action::ChooseNew(rules("classic")),
        Action::ChooseNew(rules(SMALL)),
        Action::OpenDay(december(25)),
    ];
    prop_oneof![
        8 => select(&[1, 3, 12, 25][..]).prop_map(Step::Play),
        1 => Just(Step::Play(usize::MAX)),
        8 => select(actions).prop_map(Step::Act),
        1 => Just(Step::WatchAFriend),
        4 => (0..3usize).prop_map(Step::RestoreFrom),
        2 => select(&[1, 90, 600][..]).prop_map(Step::Wait),
        1 => Just(Step::Restart),
    ]
}

fn any_steps() -> impl Strategy<Value = Vec<(usize, Step)>> {
    vec((0..3usize, any_step()), 0..40)
}

fn after(steps: Vec<(usize, Step)>) -> [Device; 3] {
    let mut devices = [1, 2, 3].map(Device::new);
    for (number, step) in steps {
        let device = &mut devices[number];
        match step {
            Step::Play(moves) => _ = device.play(moves),
            Step::Act(action) => _ = device.ask(action, REPLACE).unwrap(),
            Step::WatchAFriend => {
                let theirs = device.pasted(THEIR_GAME);
                device.watch(&theirs, AS_HELP).unwrap();
            }
            Step::RestoreFrom(source) => {
                let backup = devices[source].back_up();
                devices[number].restore(&backup);
            }
            Step::Wait(minutes) => devices.iter_mut().for_each(|device| _ = device.wait(minutes)),
            Step::Restart => _ = device.restart(),
        }
    }
    devices
}

fn arrivals(device: &Device) -> Vec<Arrival> {
    BackupReader::read(&device.back_up()).unwrap().arrivals().cloned().collect()
}

/// Open or closed.
fn games(device: &Device) -> Vec<SavedGame> {
    arrivals(device).iter().map(|arrival| arrival.game().clone()).collect()
}

/// All that devices with the same games must agree on.
fn outcome(device: &Device) -> impl PartialEq + std::fmt::Debug + use<> {
    let games = games(device);
    let is_longest = |game: &&SavedGame| !games.iter().any(|g| g != *game && g.covers(game));
    let longest = games.iter().filter(is_longest);
    (
        BTreeSet::from_iter(longest.map(|game| (game.meta, game.record_text().to_owned()))),
        [Rules::CLASSIC, SMALL.parse().unwrap()].map(|rules| device.player.games.best(rules)),
        Vec::from_iter(device.player.games.days_played().iter()),
        Vec::from_iter(device.calendar().days.into_iter().map(|day| day.top)),
    )
}

fn open_ranked(device: &Device) -> BTreeSet<String> {
    let games = device.player.games.open_ranked_games();
    games.map(|game| format!("{} {}", game.meta.id, game.record_text())).collect()
}

fn empty_device_beside(devices: &[Device]) -> Device {
    let mut device = Device::new(9);
    device.now = devices[0].now;
    device
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(2048), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn the_order_of_merging_does_not_matter(steps in any_steps()) {
        let devices = after(steps);
        let [first, others @ ..] = [[0, 1, 2], [2, 1, 0], [1, 2, 0], [2, 0, 1]].map(|order| {
            let mut merged = empty_device_beside(&devices);
            order.into_iter().for_each(|number| _ = merged.restore(&devices[number].back_up()));
            outcome(&merged)
        });
        for other in others {
            prop_assert_eq!(&other, &first);
        }
    }

    #[test]
    fn the_same_ranked_games_stay_open_in_any_order(steps in any_steps()) {
        let devices = after(steps);
        let [forward, backward] = [false, true].map(|is_reversed| {
            let mut all: Vec<Arrival> = devices.iter().flat_map(arrivals).collect();
            if is_reversed {
                all.reverse();
            }
            all.sort_by_key(Arrival::order);
            let mut merged = empty_device_beside(&devices);
            for arrival in all {
                merged.event(|player, moment| player.games.merge(arrival, moment));
            }
            open_ranked(&merged)
        });
        prop_assert_eq!(forward, backward);
    }

    #[test]
    fn merging_twice_changes_nothing(steps in any_steps()) {
        let [mut one, other, _] = after(steps);
        one.restore(&other.back_up());
        let once = (one.save(), one.history.clone());
        prop_assert_eq!([one.restore(&other.back_up()), one.restore(&one.back_up())], [0, 0]);
        prop_assert_eq!((one.save(), one.history), once);
    }

    #[test]
    fn no_move_is_lost(steps in any_steps()) {
        let [mut one, other, _] = after(steps);
        let before = [games(&one), games(&other)].concat();
        one.restore(&other.back_up());
        one.restart();
        let redone = one.save().to_entries().unwrap();
        let mut kept = games(&one);
        kept.extend(with_redo(&redone["games"]));
        for game in before {
            prop_assert!(kept.iter().any(|kept| kept.covers(&game)), "{:?}", game);
        }
    }

    #[test]
    fn devices_that_swap_backups_agree_on_the_ranked_games(steps in any_steps()) {
        let [mut one, mut other, _] = after(steps);
        one.restore(&other.back_up());
        other.restore(&one.back_up());
        one.restore(&other.back_up());
        prop_assert_eq!(open_ranked(&one), open_ranked(&other));
        prop_assert_eq!(one.calendar().streak, other.calendar().streak);
        prop_assert_eq!(one.player.games.best(Rules::CLASSIC), other.player.games.best(Rules::CLASSIC));
    }
}

/// The games of a save's slots, with the moves that were taken back made again.
fn with_redo(slots: &serde_json::Value) -> impl Iterator<Item = SavedGame> {
    slots.as_object().unwrap().values().map(|slot| {
        let saved: SavedGame = serde_json::from_value(slot["game"].clone()).unwrap();
        let redo = dobbar_engine::Swipe::from_letters(slot["redo"].as_str().unwrap()).unwrap();
        SavedGame::new(saved.meta, &saved.replay().unwrap().after(&redo).unwrap())
    })
}
