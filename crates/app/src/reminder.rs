//! The daily reminder: notifications where the device has them, and otherwise a calendar entry.

use chrono::{DateTime, TimeZone, Utc};
use dobbar_engine::{Deal, day};
use dobbar_protocol::{Answered, Cause, Handles, Remind, Reminded};

use crate::{
    Contents, Device,
    core::{Core, failure},
    requests::save_file,
};

/// They are set afresh whenever the app is used. Somebody who stays away this long is left in peace.
const DAYS_AHEAD: usize = 30;
/// RFC 5545 folds a line at 75 bytes, and a character may take four.
const CHARACTERS_A_LINE: usize = 18;

#[derive(Debug, Clone, PartialEq)]
pub struct Reminder {
    hour: u8,
    /// The end of today, once today has been played.
    not_before: DateTime<Utc>,
    pub title: String,
    pub body: String,
    /// The system may ask the player for leave to notify.
    pub may_ask: bool,
}

#[derive(Clone, Copy)]
pub enum Reminding {
    Set,
    NotAllowed,
    NoNotifications,
}

impl Reminder {
    /// By the clock of the device's zone.
    pub fn times<Zone: TimeZone>(&self, zone: &Zone) -> Vec<DateTime<Zone>> {
        let days =
            self.not_before.with_timezone(zone).date_naive().iter_days().take(DAYS_AHEAD + 1);
        let times = days.filter_map(|day| day.and_hms_opt(self.hour.into(), 0, 0));
        let times = times.filter_map(|time| zone.from_local_datetime(&time).earliest());
        times.filter(|time| *time >= self.not_before).take(DAYS_AHEAD).collect()
    }

    /// Its time has no zone, so it follows the player abroad. A second one replaces the first.
    fn calendar_entry(&self, now: DateTime<Utc>, site: Option<&str>) -> String {
        let text = |text: &str| {
            let letters =
                Vec::from_iter(text.chars().filter(|c| !c.is_control()).map(|c| {
                    if matches!(c, '\\' | ';' | ',') { format!("\\{c}") } else { c.into() }
                }));
            Vec::from_iter(letters.chunks(CHARACTERS_A_LINE).map(<[_]>::concat)).join("\r\n ")
        };
        let digits = |text: String| text.replace(['-', ':'], "");
        let (title, body) =
            (text(&self.title), text(&format!("{} {}", self.body, site.unwrap_or(""))));
        let stamp = digits(now.to_rfc3339_opts(chrono::SecondsFormat::Secs, true));
        let start = format!("{}T{:02}0000", digits(day::at(now).to_string()), self.hour);
        let sequence = now.timestamp() / 60;
        format!(
            "BEGIN:VCALENDAR\r\nVERSION:2.0\r\nPRODID:-//Dobbar//Dobbar 2048//EN\r\n\
             BEGIN:VEVENT\r\nUID:reminder@org.dobbar.game\r\nSEQUENCE:{sequence}\r\nDTSTAMP:{stamp}\r\n\
             DTSTART:{start}\r\nDURATION:PT10M\r\nRRULE:FREQ=DAILY\r\nTRANSP:TRANSPARENT\r\n\
             SUMMARY:{title}\r\nDESCRIPTION:{body}\r\n\
             BEGIN:VALARM\r\nACTION:DISPLAY\r\nTRIGGER:PT0S\r\nDESCRIPTION:{title}\r\nEND:VALARM\r\n\
             END:VEVENT\r\nEND:VCALENDAR\r\n"
        )
    }
}

impl Handles<Remind> for Core {
    async fn handle(&self, Remind { hour, title, body, is_asked_for }: Remind) -> Answered<Remind> {
        let now = self.moment.get().now;
        let today = day::at(now);
        let is_played = {
            let games = &self.player.get().games;
            games.days_played().contains(today)
                || games.slot_at_stake(Deal::Daily(today), &self.moment.get()).is_none()
        };
        let not_before = if is_played { day::end_of(today) } else { now };
        let reminder = (hour.filter(|&hour| hour < 24)).map(|hour| Reminder {
            hour,
            not_before,
            title,
            body,
            may_ask: is_asked_for,
        });
        let set = self.device(|ticket| Device::Remind(reminder.clone(), ticket)).await;
        match (set.map_err(failure(Cause::NotPossible))?, reminder.filter(|_| is_asked_for)) {
            (Reminding::NotAllowed, Some(_)) => Err(Cause::NoNotifications.into()),
            (Reminding::NoNotifications, Some(reminder)) => {
                let entry = Contents::Calendar(reminder.calendar_entry(now, self.site.as_deref()));
                save_file(self, entry).await.map(Reminded::ByCalendar)
            }
            _ => Ok(Reminded::ByNotification),
        }
    }
}
