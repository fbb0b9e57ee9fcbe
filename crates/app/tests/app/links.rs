//! Links that the system hands to the app.

use dobbar_app::Input;
use dobbar_protocol::{Cause, Consent, Event, FollowLink, Paste, TakeLink};

use crate::world::World;

#[test]
fn a_link_waits_for_the_page_and_is_given_once() {
    let mut phone = World::new().phone(1);
    phone.input(Input::Link("dobbar://open/#page1/history".into()));
    assert_eq!(phone.events, [Event::Link]);
    assert_eq!(phone.ask(TakeLink).unwrap().as_deref(), Some("dobbar://open/#page1/history"));
    assert_eq!(phone.ask(TakeLink), Ok(None));
}

#[test]
fn a_backup_inside_a_link_is_not_restored() {
    let world = World::new();
    let (mut stranger, mut phone) = (world.phone(1), world.phone(2));
    stranger.finish();
    let link = Paste { text: format!("#{}", stranger.back_up()), consent: Consent::default() };
    assert_eq!(phone.ask(FollowLink(link)).unwrap_err().cause, Cause::NoRecord);
    assert_eq!(phone.view().best, 0);
}
