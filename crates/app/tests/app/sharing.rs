//! With a site's address, what is shared links to it. With none it is for pasting into the app.

use dobbar_protocol::{
    Cause, Consent, Lead, Opened, PageName, Share, VariantArray, Watch, WatchTarget,
};

use crate::world::{Phone, World};

/// The challenge and the replay of today's game.
fn share_a_finished_game(phone: &mut Phone) -> [String; 2] {
    phone.finish();
    let watch = Watch { target: WatchTarget::Finished, consent: Consent::default() };
    let Ok(Opened::Watching(replay)) = phone.ask(watch) else { panic!() };
    let (game, words) = (replay.handle, || "Look".to_owned());
    [
        Share::Game { game: Some(game), words: words(), picture: None },
        Share::Replay { game, words: words() },
    ]
    .map(|share| phone.share(share))
}

fn phone_with_a_site() -> Phone {
    let mut phone = World::new().phone(1);
    phone.site = "https://games.example/dobbar";
    phone.kill_and_launch();
    phone
}

#[test]
fn with_no_site_a_challenge_is_for_the_app_and_a_replay_is_text() {
    let mut phone = World::new().phone(1);
    assert_eq!(phone.view().site, None);
    let [challenge, replay] = share_a_finished_game(&mut phone);
    assert!(challenge.starts_with("Look\ndobbar://open/#beat2/classic/daily/2026-12-25/"));
    assert!(replay.starts_with("Look\ndobbar1 classic daily/2026-12-25 "));
}

#[test]
fn with_a_site_both_are_links_to_it() {
    let [challenge, replay] = share_a_finished_game(&mut phone_with_a_site());
    assert!(challenge.starts_with("Look\nhttps://games.example/dobbar/#beat2/classic/daily/"));
    assert!(replay.starts_with("Look\nhttps://games.example/dobbar/#game1/classic/daily/"));
    let mut friend = World::new().phone(2);
    assert_eq!(friend.paste(&replay).unwrap_err().cause, Cause::WouldBeHelp);
    assert_eq!(friend.open(&challenge).lead, Lead::Board);
}

#[test]
fn each_pages_link_opens_that_page() {
    let mut phone = phone_with_a_site();
    for &page in PageName::VARIANTS {
        let message = phone.share(Share::Page { page, words: "Look".into() });
        assert_eq!(phone.paste(&format!("{message}.")), Ok(Opened::Page(page)));
    }
    assert_eq!(phone.paste("#page1/making-ch").unwrap_err().cause, Cause::UnknownPage);
}
