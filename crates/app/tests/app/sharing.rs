//! With a site's address, what is shared is a link. With none it stays text.

use dobbar_protocol::{Cause, Consent, Opened, PageName, Share, VariantArray, Watch, WatchTarget};

use crate::world::{Phone, World};

fn shared(phone: &mut Phone, share: Share) -> String {
    phone.ask(share).unwrap();
    phone.shared.take().unwrap()
}

/// The result and the challenge of today's game.
fn share_a_finished_game(phone: &mut Phone) -> [String; 2] {
    phone.finish();
    let watch = Watch { target: WatchTarget::Finished, consent: Consent::default() };
    let Ok(Opened::Watching(replay)) = phone.ask(watch) else { panic!() };
    let (game, words) = (replay.handle, || "Look".to_owned());
    [Share::Result { game, words: words() }, Share::Challenge { game, words: words() }]
        .map(|share| shared(phone, share))
}

fn phone_with_a_site() -> Phone {
    let mut phone = World::new().phone(1);
    phone.site = "https://games.example/dobbar";
    phone.kill_and_launch();
    phone
}

#[test]
fn with_no_site_sharing_is_text() {
    let mut phone = World::new().phone(1);
    assert!(!phone.refresh().has_links);
    let texts = share_a_finished_game(&mut phone);
    assert_eq!(texts, ["Look", "Look\ndobbar1 classic daily/2026-12-25 [0]"]);
}

#[test]
fn with_a_site_a_result_carries_the_challenges_link() {
    let [result, challenge] = share_a_finished_game(&mut phone_with_a_site());
    assert_eq!(result, challenge);
    assert!(result.starts_with("Look\nhttps://games.example/dobbar/#game1/classic/daily/"));
    assert_eq!(World::new().phone(2).paste(&result), Ok(Opened::Playing));
}

#[test]
fn each_pages_link_opens_that_page() {
    let mut phone = phone_with_a_site();
    for &page in PageName::VARIANTS {
        let message = shared(&mut phone, Share::Page { page, words: "Look".into() });
        assert_eq!(phone.paste(&format!("{message}.")), Ok(Opened::Page(page)));
    }
    assert_eq!(phone.paste("#page1/making-ch").unwrap_err().cause, Cause::UnknownPage);
}
