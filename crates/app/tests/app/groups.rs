//! A family's table, on whole devices.

use chrono::TimeDelta;
use dobbar_protocol::{
    AnswerInvitation, AskCarry, AskFriends, AskGroup, Consent, FollowLink, FriendsAct, GameAction,
    Lead, Opened, Paste, Restore,
};

use crate::world::{Phone, World, results};

const FAMILY: &str = "Family";

/// Aama has started the group, and Dai has joined. Both have played, and his link is the newest.
fn family(world: &World) -> (Phone, Phone, String) {
    let (mut aama, mut dai) = (world.phone(1).named("Aama"), world.phone(2).named("Dai"));
    aama.finish();
    assert_eq!(dai.join(&aama.start_group(FAMILY), None).lead, Lead::Board);
    dai.finish();
    let newest = dai.send_to(FAMILY);
    assert!(matches!(aama.open(&newest).lead, Lead::Group(_)));
    (aama, dai, newest)
}

fn today(phone: &mut Phone) -> Vec<String> {
    results(&phone.today_in(FAMILY))
}

#[test]
fn yesterdays_link_leads_to_todays_game() {
    let world = World::new();
    let (mut aama, mut dai, newest) = family(&world);
    assert_eq!(today(&mut aama), today(&mut dai));
    world.pass(TimeDelta::hours(13));
    let (arrived, view) = (aama.open(&newest), aama.view());
    assert_eq!((arrived.lead, arrived.old_day.map(|it| it.day)), (Lead::Board, Some(25)));
    assert!(view.game.at_stake() && view.game.date == Some(view.today));
    assert_eq!(today(&mut aama), ["Aama -", "Dai -"]);
}

#[test]
fn a_try_that_help_cut_short_counts_as_it_stood() {
    let world = World::new();
    let (mut aama, _, newest) = family(&world);
    let mut didi = world.phone(3).named("Didi");
    didi.join(&newest, None);
    let stood = didi.play(30).game.score;
    aama.open(&didi.send_to(FAMILY));
    assert_eq!(today(&mut aama)[2], "Didi -");
    didi.act(GameAction::Undo);
    didi.finish();
    aama.open(&didi.send_to(FAMILY));
    assert_eq!(today(&mut aama)[2], format!("Didi {stood} Helped"));
    assert_eq!(today(&mut aama), today(&mut didi));
}

#[test]
fn a_device_that_has_forgotten_everything_is_the_same_member_and_gets_no_second_try() {
    let world = World::new();
    let (mut aama, _, newest) = family(&world);
    let mut blank = world.phone(3);
    assert!(matches!(blank.join(&newest, Some("Aama")).lead, Lead::Group(_)));
    let view = blank.view();
    assert!(view.today_is_done && view.name_to_ask.is_none());
    assert_eq!(
        blank.today_in(FAMILY).own().map(|it| it.person.name.as_deref()),
        Some(Some("Aama"))
    );
    blank.finish();
    assert_eq!(today(&mut blank), today(&mut aama));

    world.pass(TimeDelta::days(1));
    let mut blank = world.phone(4);
    assert_eq!(blank.join(&newest, Some("Dai")).lead, Lead::Board);
    let score = blank.finish().game.score;
    aama.open(&blank.send_to(FAMILY));
    assert_eq!(today(&mut aama), ["Aama -".into(), format!("Dai {score}")]);
}

#[test]
fn a_link_tells_only_of_its_own_group_and_a_plain_one_only_of_its_sender() {
    let world = World::new();
    let (mut aama, ..) = family(&world);
    let mut neighbour = world.phone(3).named("Neighbour");
    neighbour.join(&aama.start_group("Street"), None);
    neighbour.open(&aama.challenge());
    let (dai, backup) = ("446169", neighbour.back_up());
    assert!(aama.back_up().contains(dai) && !backup.contains(dai));
    assert_eq!(neighbour.rankings().iter().map(|it| it.places.len()).sum::<usize>(), 4);
}

#[test]
fn nobody_joins_unasked_and_a_group_that_was_left_asks_again() {
    let world = World::new();
    let (mut aama, _, newest) = family(&world);
    let key = aama.today_in(FAMILY).group.unwrap().key;
    aama.ask(FriendsAct::Leave(key)).unwrap();
    let Ok(Opened::Invitation(invitation)) = aama.paste(&newest) else { panic!() };
    assert_eq!(invitation.members, []);
    aama.ask(AnswerInvitation::Decline).unwrap();
    let friends = aama.ask(AskFriends).unwrap();
    assert_eq!((friends.groups.len(), friends.challenges.len()), (0, 1));
    assert!(aama.ask(AnswerInvitation::JoinAsNew).is_err());
}

#[test]
fn a_whole_chat_is_taken_in() {
    let world = World::new();
    let (mut aama, mut dai, mut chat) = family(&world);
    for _ in 0..12 {
        world.pass(TimeDelta::days(1));
        for phone in [&mut aama, &mut dai] {
            phone.finish();
            chat += &format!("\n[09:15] Somebody: {}\n[09:16] Well played!", phone.send_to(FAMILY));
        }
    }
    let mut didi = world.phone(3).named("Didi");
    let arrived = didi.join(&chat, None);
    let (Lead::Group(group), 25) = (arrived.lead, arrived.links_taken) else { panic!() };
    for days_back in 0..=12 {
        let day = didi.ask(AskGroup { group: group.clone(), days_back }).unwrap().day;
        assert_eq!(day.places.iter().filter(|it| it.rank.is_some()).count(), 2);
    }
}

#[test]
fn groups_are_in_backups_and_follow_an_account() {
    let world = World::new();
    let (mut aama, ..) = family(&world);
    let (mut restored, mut laptop) = (world.phone(3), world.phone(4));
    restored.restore(&aama.back_up());
    aama.sign_up("aama");
    aama.answer(true);
    laptop.sign_in("aama");
    let table = aama.today_in(FAMILY);
    assert_eq!(
        [restored.today_in(FAMILY), laptop.today_in(FAMILY)],
        [table.clone(), table.clone()]
    );
    assert!(laptop.open(&aama.send_to(FAMILY)).is_own);

    laptop.ask(FriendsAct::Leave(table.group.unwrap().key)).unwrap();
    laptop.settle();
    aama.wake();
    laptop.wake();
    assert_eq!([aama, laptop].map(|mut it| it.ask(AskFriends).unwrap().groups.len()), [0, 0]);
}

#[test]
fn a_link_carries_a_player_to_another_browser_once_they_agree() {
    let world = World::new();
    let ((_, mut dai, _), mut browser) = (family(&world), world.phone(3));
    let text = dai.ask(AskCarry).unwrap().replace(',', "%2C");
    let opened = browser.ask(FollowLink(Paste { text, consent: Consent::default() }));
    assert!(matches!(opened, Ok(Opened::WhoseBackup { name: Some(name), .. }) if name == "Dai"));
    assert_eq!(browser.view().best, 0);
    let own = browser.players().remove(0).key;
    browser.ask(Restore::For(Some(own))).unwrap();
    assert_eq!((browser.games(), browser.today_in(FAMILY)), (dai.games(), dai.today_in(FAMILY)));
    assert_eq!(browser.names(), ["Dai"]);
}

#[test]
fn an_accounts_name_is_not_sent_unasked() {
    let world = World::new();
    let (mut phone, mut friend) = (world.phone(1), world.phone(2));
    phone.sign_up("secret_handle");
    assert_eq!(phone.finish().name_to_ask.as_deref(), Some("secret_handle"));
    phone.ask(FriendsAct::Name(None)).unwrap();
    friend.open(&phone.challenge());
    assert_eq!((phone.view().name_to_ask, friend.view().rival.unwrap().name), (None, None));
}
