//! Whatever the chat does to the order of links, everybody comes to one table.

use dobbar_friends::{Friends, Luck, sunday_of};
use fastrand::Rng;

use crate::member::{Device, date, group};

const LAST_DAY: u64 = 6;

/// A week in which members miss days, and open old links, some twice and most never.
fn untidy_week(count: u64, rng: &mut Rng) -> (Vec<Device>, Vec<String>, usize) {
    // Some share a name.
    let mut members =
        Vec::from_iter((0..count).map(|at| Device::new(rng.u64(..), &format!("दाइ {}", at % 25))));
    let (mut chat, mut games) = (Vec::<String>::new(), 0);
    for day in 0..=LAST_DAY {
        rng.shuffle(&mut members);
        for member in &mut members {
            for _ in 0..rng.usize(..3).min(chat.len()) {
                member.open(&chat[rng.usize(..chat.len())], day);
            }
            if rng.u32(..5) > 0 {
                member.play(day);
                games += 1;
                chat.extend(rng.bool().then(|| member.send(day)));
            }
        }
    }
    (members, chat, games)
}

#[test]
fn thirty_members_reach_one_table_through_losses_and_repeats() {
    for seed in 0..4 {
        let mut rng = Rng::with_seed(seed);
        let (mut members, chat, games) = untidy_week(30, &mut rng);
        assert!(members.iter().any(|it| it.table(LAST_DAY) != members[0].table(LAST_DAY)));
        // Each opens the newest link and sends their own, and then all open the last.
        let mut newest = chat.last().unwrap().clone();
        for member in &mut members {
            member.open(&newest, LAST_DAY);
            newest = member.send(LAST_DAY);
        }
        members.iter_mut().for_each(|member| member.open(&newest, LAST_DAY));
        let table = members[0].table(LAST_DAY);
        assert_eq!((table.len(), table.concat().matches("Finished").count()), (30, games));
        assert!(members.iter().all(|member| member.table(LAST_DAY) == table), "seed {seed}");
    }
}

#[test]
fn the_same_links_in_any_order_leave_the_same_entries() {
    let mut rng = Rng::with_seed(9);
    let (_, mut chat, _) = untidy_week(12, &mut rng);
    let mut entries = || {
        let mut reader = Device::new(77, "Sita");
        rng.shuffle(&mut chat);
        chat.iter().chain(&chat[..5]).for_each(|link| reader.open(link, LAST_DAY));
        reader.friends.stored()
    };
    let first = entries();
    assert!((0..5).all(|_| entries() == first));
    assert_eq!(Friends::from_stored(&first).unwrap().stored(), first);
}

#[test]
fn one_players_entries_merge_in_any_order_and_bring_back_nothing() {
    let mut rng = Rng::with_seed(3);
    let (mut members, ..) = untidy_week(5, &mut rng);
    let (hidden, friends) = (members[1].id, &mut members[0].friends);
    let mut entries = friends.entries();
    friends.hide(group(), hidden, true);
    friends.leave(group());
    entries.extend(friends.entries());
    for _ in 0..5 {
        rng.shuffle(&mut entries);
        let mut merged = Friends::default();
        entries.iter().for_each(|entry| merged.merge(&Friends::from_stored(entry).unwrap()));
        assert_eq!(merged, *friends);
    }
}

#[test]
fn the_week_goes_by_days_won_and_its_winner_is_announced_once() {
    let [mut aama, mut dai] = [(1, "आमा"), (2, "Dai")].map(|(seed, name)| Device::new(seed, name));
    let (mut wins, mut totals) = ([0; 2], [0; 2]);
    for day in 0..7 {
        let scores = [aama.play(day), dai.play(day)];
        wins[usize::from(scores[1] > scores[0])] += 1;
        totals = [0, 1].map(|at| totals[at] + scores[at]);
        aama.open(&dai.send(day), day);
        assert_eq!(aama.seat(day).winners_to_announce(), []);
    }
    let winner = usize::from(wins[1] > wins[0]);
    let first = aama.seat(7).week(sunday_of(date(6))).remove(0);
    assert_eq!((first.wins, first.total), (wins[winner], totals[winner]));
    assert_eq!(aama.seat(7).winners_to_announce(), [[aama.id, dai.id][winner]]);
    assert_eq!(
        aama.seat(7).ranking(Luck::of_day(date(7))).iter().filter(|it| it.rank.is_none()).count(),
        2
    );
    aama.friends.note_announced(group(), date(0));
    assert_eq!(aama.seat(8).winners_to_announce(), []);

    // Wednesday's link has only half of last week.
    let mut late = Device::new(3, "Didi");
    late.open(&aama.send(10), 10);
    assert_eq!(late.seat(10).winners_to_announce(), []);
}

#[test]
fn a_hidden_member_is_still_passed_on_and_a_silent_one_leaves() {
    let [mut aama, mut dai, mut didi] = [1, 2, 3].map(|seed| Device::new(seed, "Same"));
    let score = dai.play(0);
    aama.open(&dai.send(0), 0);
    aama.friends.hide(group(), dai.id, true);
    didi.open(&aama.send(0), 0);
    assert_eq!((aama.table(0).len(), didi.points(dai.id, 0)), (1, Some(score)));
    assert_eq!((didi.table(28).len(), didi.table(29).len(), didi.table(0).len()), (3, 1, 3));
}
