//! Links that the system hands to the app.

use dobbar_app::Input;
use dobbar_protocol::{Event, TakeLink};

use crate::world::World;

#[test]
fn a_link_waits_for_the_page_and_is_given_once() {
    let mut phone = World::new().phone(1);
    phone.input(Input::Link("dobbar://open/#page1/history".into()));
    assert_eq!(phone.events, [Event::Link]);
    assert_eq!(phone.ask(TakeLink).unwrap().as_deref(), Some("dobbar://open/#page1/history"));
    assert_eq!(phone.ask(TakeLink), Ok(None));
}
