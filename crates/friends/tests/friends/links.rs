//! How long links are, and what happens to one that does not arrive whole.

use dobbar_engine::{Error, Record, Sent};
use dobbar_friends::{Challenge, Id, Mark, Member, Score, Told};

use crate::member::{Device, SITE, date, read};

const NAMES: [&str; 8] = [
    "सरस्वती आमा",
    "कृष्णप्रसाद बुबा",
    "Bishwanath Dai",
    "Laxmi Didi",
    "सानो भाइ",
    "Anjali 🌸",
    "Grandmother",
    "Prakash Qatar",
];

/// Everybody has played every day, and well. The sender's game has this many moves.
fn full_week(members: usize, moves: usize) -> Challenge {
    let mut link = Device::new(1, NAMES[0]).news(7);
    let brief =
        Score { points: 20_480, top: 2048, mark: Mark::Finished, is_replayed: false, moves: None };
    link.score = Some(Score { moves: Some("L".repeat(moves).into()), ..brief.clone() });
    let news = link.group.as_mut().unwrap();
    news.members.extend((1..members).map(|at| {
        let member = Member { heard: date(7), renamings: 1, name: Some(NAMES[at % 8].into()) };
        Told { id: Id::from(at as u64), member, scores: Vec::new() }
    }));
    for told in &mut news.members {
        told.scores = (0..8).map(|day| (date(day), brief.clone())).collect();
    }
    link
}

/// With no moves, since those of `full_week` are not legal.
fn days_told(link: &str) -> u8 {
    let (record, Sent::ToBeat(note)) = Record::find(link).unwrap() else { panic!() };
    Challenge::read(&record.challenge().replay().unwrap(), &note).unwrap().group.unwrap().days_told
}

#[test]
fn eight_members_week_fits_in_1100_characters_and_thirty_lose_their_oldest_days() {
    let [eight, thirty] = [8, 30].map(|members| full_week(members, 1000).write(SITE));
    println!("8 members: {}; 30: {} with {} days", eight.len(), thirty.len(), days_told(&thirty));
    assert!(eight.len() <= 1100 && days_told(&eight) == 8);
    assert!(thirty.len() <= 2000 && (2..8).contains(&days_told(&thirty)));
    assert_eq!(days_told(&full_week(8, 9000).write(SITE)), 1);
}

fn small_link() -> String {
    let [mut aama, mut dai] =
        [(1, "आमा"), (2, "Dai 🐐")].map(|(seed, name)| Device::new(seed, name));
    dai.play(4);
    aama.open(&dai.send(4), 4);
    aama.play(5);
    aama.send(5)
}

#[test]
fn a_link_that_is_cut_or_altered_anywhere_is_refused() {
    let link = small_link();
    let data = link.rfind('/').unwrap() + 1;
    for at in SITE.len() + "#beat2/".len()..link.len() {
        assert_eq!(read(&link[..at]), Err(Error::LinkCutShort), "{}", &link[..at]);
        let other = if &link[at..=at] == "1" { "2" } else { "1" };
        let altered = read(&format!("{}{other}{}", &link[..at], &link[at + 1..]));
        assert!(altered.is_err() && (at < data || altered == Err(Error::LinkAltered)));
    }
}

#[test]
fn the_sample_of_version_2_still_opens() {
    let link = read(include_str!("../../../../tests/formats/3/group-link.txt")).unwrap();
    assert_eq!(link, read(&small_link()).unwrap());
    let news = link.group.unwrap();
    let names = news.members.iter().map(|it| (it.member.name.as_deref().unwrap(), it.scores.len()));
    assert_eq!(
        (news.name.as_str(), Vec::from_iter(names)),
        ("परिवार", vec![("आमा", 1), ("Dai 🐐", 1)])
    );
}

#[test]
fn any_note_is_read_or_refused() {
    let (record, Sent::ToBeat(note)) = Record::find(&small_link()).unwrap() else { panic!() };
    let (game, mut rng, mut taken) = (record.replay().unwrap(), fastrand::Rng::with_seed(1), 0);
    for _ in 0..20_000 {
        let mut note = note[..rng.usize(1..=note.len() + 20).min(note.len())].to_vec();
        (0..rng.u32(1..4)).for_each(|_| {
            let at = rng.usize(..note.len());
            note[at] = rng.u8(..);
        });
        if let Ok(link) = Challenge::read(&game, &note) {
            let mut device = Device::new(9, "Sita");
            device.friends.take(&link, date(5)).unwrap();
            assert_eq!(
                dobbar_friends::Friends::from_stored(&device.friends.stored()),
                Some(device.friends)
            );
            taken += 1;
        }
    }
    assert!(taken > 1000);
}
