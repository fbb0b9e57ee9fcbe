//! "Remind me".

use chrono::FixedOffset;
use dobbar_app::Reminding;
use dobbar_protocol::{Cause, Remind, Reminded, Saved};

use crate::world::{Phone, World};

fn at(hour: u8, is_asked_for: bool) -> Remind {
    Remind {
        hour: Some(hour),
        title: "दोब्बर २०४८".into(),
        body: "आजको खेल, खेल्न बाँकी छ; ".repeat(3),
        is_asked_for,
    }
}

fn first_time(phone: &mut Phone, hour: u8, minutes_east: i32) -> String {
    assert_eq!(phone.ask(at(hour, false)), Ok(Reminded::ByNotification));
    let times =
        phone.reminder.take().unwrap().times(&FixedOffset::east_opt(60 * minutes_east).unwrap());
    assert_eq!(times.len(), 30);
    times[0].naive_local().to_string()
}

#[test]
fn a_notification_skips_the_day_that_has_been_played() {
    let (mut phone, nepal, qatar) = (World::new().phone(1), 345, 180);
    phone.notifications = Reminding::Set;
    assert_eq!(first_time(&mut phone, 19, nepal), "2026-12-25 19:00:00");
    assert_eq!(first_time(&mut phone, 7, nepal), "2026-12-26 07:00:00");
    phone.finish();
    assert_eq!(first_time(&mut phone, 19, nepal), "2026-12-26 19:00:00");
    // By then the next day has begun in Kathmandu.
    assert_eq!(first_time(&mut phone, 22, qatar), "2026-12-25 22:00:00");
    phone.notifications = Reminding::NotAllowed;
    assert_eq!(phone.ask(at(19, true)), Err(Cause::NoNotifications.into()));
}

#[test]
fn with_no_notifications_it_is_a_calendar_entry() {
    let mut phone = World::new().phone(1);
    assert_eq!(phone.ask(at(7, true)), Ok(Reminded::ByCalendar(Saved::Written)));
    let entry = String::from_utf8(phone.file.take().unwrap()).unwrap();
    assert!(entry.split("\r\n").all(|line| line.len() <= 75 && !line.contains('\n')));
    let entry = entry.replace("\r\n ", "");
    for line in
        ["DTSTART:20261225T070000", "RRULE:FREQ=DAILY", "SUMMARY:दोब्बर २०४८", "TRIGGER:PT0S"]
    {
        assert!(entry.lines().any(|it| it == line), "{entry}");
    }
    assert!(entry.contains("DESCRIPTION:आजको खेल\\, खेल्न बाँकी छ\\; "));
}
