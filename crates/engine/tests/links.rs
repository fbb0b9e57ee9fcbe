//! Links, as they are written and as chat apps deliver them.
#![cfg(test)]

use dobbar_engine::{Deal, Error, Record, Rules, Sent};

const SITE: &str = "https://dobbar-maintainers.github.io/dobbar-2048/";

/// Whether the moves are legal is for the replay to say.
fn record(rules: Rules, moves: usize) -> Record {
    let swipes = rules.shape().swipes();
    let moves = (0..moves).map(|at| swipes[(at * at + at / 7) % swipes.len()]).collect();
    Record { rules, deal: Deal::Seed(u64::MAX), moves }
}

#[test]
fn a_link_of_version_1_keeps_its_form() {
    // Worked out by a separate program, from docs/formats.md.
    let link = "#game1/classic/daily/2026-12-25/4/0t33JRM3";
    let record: Record = "dobbar1 classic daily/2026-12-25 LDRD [4]".parse().unwrap();
    assert_eq!((record.fragment(Sent::ToWatch), link.parse()), (link.into(), Ok(record)));
}

#[test]
fn every_game_of_any_length_comes_back_from_its_link() {
    for rules in Rules::presets().into_iter().chain([Rules::CLASSIC]) {
        for moves in 0..70 {
            let record = record(rules, moves);
            assert_eq!(record.fragment(Sent::ToWatch).parse(), Ok(record));
        }
    }
}

#[test]
fn a_thousand_moves_take_under_450_characters() {
    assert!(SITE.len() + record(Rules::CLASSIC, 1000).fragment(Sent::ToWatch).len() < 450);
}

#[test]
fn a_link_survives_what_chat_apps_and_mail_do() {
    let record = record("4x4:fibonacci".parse().unwrap(), 200);
    let link = format!("{SITE}{}", record.fragment(Sent::ToWatch));
    let (start, end) = link.split_at(90);
    for delivered in [
        format!("Look: {link}."),
        format!("({link})!"),
        format!("{link}। यो हेर्नुहोस्"),
        format!("{link} and 4 more words"),
        format!("{link}?fbclid=IwAR0/a&utm_source=chat"),
        format!("_{link}_"),
        link.replace('#', "?fbclid=IwAR0#"),
        format!("https://l.example/?u={}&h=1", link.replace('/', "%2F").replace('#', "%23")),
        format!("> {start}\r\n> {end}"),
        format!("\u{200e}{start}\u{200b}{end}\u{200e}"),
        format!("#gamer {start}… oops, again: {link}"),
    ] {
        assert_eq!(delivered.parse().as_ref(), Ok(&record), "{delivered}");
    }
}

#[test]
fn no_cut_and_no_changed_character_gives_a_game() {
    let link = record(Rules::CLASSIC, 100).fragment(Sent::ToWatch);
    for at in "#game1".len()..link.len() {
        assert_eq!(link[..at].parse::<Record>(), Err(Error::LinkCutShort), "cut at {at}");
        let other = if link[at..].starts_with('1') { '2' } else { '1' };
        let changed = format!("{}{other}{}", &link[..at], &link[at + 1..]);
        assert!(changed.parse::<Record>().is_err(), "{changed}");
    }
    assert_eq!(link.to_lowercase().parse::<Record>(), Err(Error::LinkAltered));
    assert_eq!(link.replace("game1", "game2").parse::<Record>(), Err(Error::NewerLink));
    assert_eq!(link.replace("/100/", "/99999999/").parse::<Record>(), Err(Error::TooLarge));
}

#[test]
fn a_link_says_what_its_game_was_sent_for() {
    let record: Record = "dobbar1 classic daily/2026-12-25 LDRD [4]".parse().unwrap();
    let to_beat = "#beat1/classic/daily/2026-12-25/4/0t33JRM3";
    assert_eq!(record.fragment(Sent::ToBeat(Vec::new())), to_beat);
    for (text, sent) in [
        (format!("#2048 #beat this! {SITE}{to_beat}."), Sent::ToBeat(Vec::new())),
        (record.fragment(Sent::ToWatch), Sent::ToWatch),
        (record.to_string(), Sent::ToWatch),
    ] {
        assert_eq!(Record::find(&text), Ok((record.clone(), sent)));
    }
}
