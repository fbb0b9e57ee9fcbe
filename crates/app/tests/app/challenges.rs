//! A friend's game to beat: from the share to the verdict, and back.

use chrono::TimeDelta;
use dobbar_engine::{Record, Sent};
use dobbar_protocol::{
    Action, AskFriends, AskRankings, Cause, Consent, GameAction, Lead, Opened, Paste, Ranking,
    Share, Slot, Watch, WatchTarget,
};

use crate::world::{Phone, World, results};

fn players<const N: usize>(world: &World, names: [&str; N]) -> [Phone; N] {
    names.map(|name| world.phone(name.bytes().map(u64::from).sum()).named(name))
}

/// The ranking that a link leads to.
fn compared(phone: &mut Phone, link: &str) -> Ranking {
    let Lead::Ranking(luck) = phone.open(link).lead else { panic!("no ranking") };
    phone.ask(AskRankings::Of(luck)).unwrap().remove(0)
}

/// As the last release wrote it.
fn without_a_name(link: &str) -> String {
    link.parse::<Record>().unwrap().fragment(Sent::ToBeat(Vec::new()))
}

#[test]
fn todays_challenge_is_the_ranked_try_and_hides_the_senders_moves_until_it_ends() {
    let [mut dai, mut didi] = players(&World::new(), ["Dai", "Didi"]);
    let to_beat = dai.finish().game.score;
    assert_eq!(didi.open(&dai.challenge()).lead, Lead::Board);
    didi.play(5);
    didi.quit_and_launch();
    let playing = didi.view();
    assert!(playing.slot == Slot::Today && playing.game.ranked && playing.game.moves == 5);
    assert_eq!(playing.rival.map(|it| (it.name, it.score)), Some((Some("Dai".into()), to_beat)));
    let Ranking { places, luck, .. } = didi.rankings().remove(0);
    assert_eq!(places[0].watch, None);
    let target = WatchTarget::Place { group: None, luck, person: places[0].person.key.clone() };
    let watch = Watch { target, consent: Consent::default() };
    assert_eq!(didi.ask(watch.clone()).unwrap_err().cause, Cause::WouldBeHelp);

    let answer = didi.finish().game.score;
    assert!(didi.rankings()[0].places.iter().any(|it| it.watch == Some(watch.target.clone())));
    assert!(matches!(didi.ask(watch), Ok(Opened::Watching(it)) if it.game.score == to_beat));
    let back = compared(&mut dai, &didi.challenge());
    assert_eq!(results(&back), [format!("? {to_beat}"), format!("Didi {answer}")]);
}

#[test]
fn every_friends_result_is_kept_and_the_card_names_the_next_to_pass() {
    let [mut own, mut friends @ ..] = players(&World::new(), ["Me", "Aama", "Dai", "Didi"]);
    let mut scores = [10, 20, 30].map(|moves| friends[moves / 10 - 1].play(moves).game.score);
    friends.iter_mut().for_each(|friend| _ = own.open(&friend.challenge()));
    friends[0].choose("4d");
    friends[0].play(9);
    own.open(&friends[0].challenge());
    own.quit_and_launch();
    scores.sort();
    let mut view = own.act(Action::ChooseToday);
    while !view.game.over {
        let next = scores.iter().find(|&&it| it >= view.game.score).unwrap_or(&scores[2]);
        assert_eq!(view.rival.unwrap().score, *next);
        view = own.play(1);
    }
    assert!(view.game.score > scores[2]);
    let kept = own.ask(AskFriends).unwrap().challenges;
    assert_eq!(Vec::from_iter(kept.iter().map(|it| it.places.len())), [4, 2]);
}

#[test]
fn help_gives_one_verdict_and_shows_on_the_other_side() {
    let [mut dai, mut didi] = players(&World::new(), ["Dai", "Didi"]);
    let theirs = dai.finish().game.score;
    didi.open(&dai.challenge());
    let stood = didi.play(12).game.score;
    assert_eq!(didi.act(GameAction::Undo).rival, None);
    let practice = didi.finish().game.score;
    assert_eq!(
        results(&didi.rankings()[0]),
        [format!("? {stood} Helped"), format!("Dai {theirs}")]
    );

    let told = compared(&mut dai, &didi.challenge());
    assert_eq!(
        (&results(&told)[1], told.places[1].rank),
        (&format!("Didi {practice} Practice"), None)
    );
    let watch = Watch { target: WatchTarget::Result, consent: Consent::default() };
    let Ok(Opened::Watching(result)) = didi.ask(watch) else { panic!() };
    let link =
        didi.share(Share::Game { game: Some(result.handle), words: String::new(), picture: None });
    assert_eq!(results(&compared(&mut dai, &link))[1], format!("Didi {stood} Helped"));
}

#[test]
fn the_players_own_link_is_known_as_theirs_with_a_name_or_without() {
    let [mut dai, mut didi] = players(&World::new(), ["Dai", "Didi"]);
    dai.finish();
    didi.finish();
    let (before, own) = (compared(&mut dai, &didi.challenge()), dai.challenge());
    for link in [without_a_name(&own), own] {
        assert!(dai.open(&link).is_own);
        assert_eq!(compared(&mut dai, &link), before);
    }
}

#[test]
fn released_links_open_as_unnamed_friends() {
    let [mut own, mut friends @ ..] = players(&World::new(), ["Me", "Dai", "Didi"]);
    friends.iter_mut().for_each(|friend| _ = friend.finish());
    let chat = friends.map(|mut friend| without_a_name(&friend.challenge())).join("\nhello\n");
    let arrived = own.open(&format!("{chat} {chat} #beat1/classic/daily/2026-12-25/4/0t3"));
    assert_eq!(
        (arrived.lead, arrived.left_out),
        (Lead::Friends, Some((1, Cause::LinkCutShort.into())))
    );
    let mut people =
        Vec::from_iter(own.rankings().remove(0).places.into_iter().map(|it| it.person.number));
    people.sort();
    assert_eq!(people, [None, Some(1), Some(2)]);
}

#[test]
fn a_challenge_on_any_other_deal_is_practice_that_resumes_and_comes_back() {
    let [mut dai, mut didi] = players(&World::new(), ["Dai", "Didi"]);
    dai.choose("4x4:fibonacci");
    let to_beat = dai.finish().game.score;
    let link = dai.challenge();
    dai.act(GameAction::PlayAgain);

    didi.open(&link);
    didi.play(7);
    assert_eq!(didi.act(Action::ChooseToday).rival, None);
    assert_eq!(didi.open(&link).lead, Lead::Board);
    let resumed = didi.view();
    assert!(!resumed.game.ranked && resumed.game.moves == 7);
    assert_eq!(resumed.rival.unwrap().score, to_beat);

    let answer = didi.finish().game.score;
    dai.quit_and_launch();
    let back = compared(&mut dai, &didi.challenge());
    assert_eq!(results(&back), [format!("? {to_beat}"), format!("Didi {answer} Practice")]);
    assert!(back.places.iter().all(|it| it.rank.is_some()));
}

#[test]
fn an_old_link_says_that_its_day_is_over_and_todays_game_is_offered() {
    let world = World::new();
    let [mut dai, mut didi] = players(&world, ["Dai", "Didi"]);
    dai.finish();
    let link = dai.challenge();
    world.pass(TimeDelta::days(9));
    assert_eq!(didi.open(&link).old_day.map(|it| it.day), Some(25));
    let luck = compared(&mut didi, &link).luck;
    let practice = didi.act(Action::TakeChallenge(luck));
    assert_eq!((practice.slot, practice.offer), (Slot::Practice, Some(practice.today)));
}

#[test]
fn a_replay_that_was_put_off_waits_as_a_friends_game() {
    let [mut dai, mut didi] = players(&World::new(), ["Dai", "Didi"]);
    dai.finish();
    let text = dai.challenge().parse::<Record>().unwrap().to_string();
    let consent = Consent { play_first: true, ..Consent::default() };
    assert_eq!(didi.ask(Paste { text, consent }), Ok(Opened::Playing));
    didi.finish();
    assert_eq!(didi.rankings()[0].places.iter().filter(|it| it.watch.is_some()).count(), 2);
}

#[test]
fn a_challenge_with_an_impossible_move_is_refused() {
    let record: Record =
        format!("dobbar1 classic daily/2026-12-25 {} [40]", "L".repeat(40)).parse().unwrap();
    let mut phone = World::new().phone(1);
    let refusal = phone.paste(&record.fragment(Sent::ToBeat(Vec::new()))).unwrap_err();
    assert_eq!((refusal.cause, phone.view().rival), (Cause::MovesNothing, None));
}
