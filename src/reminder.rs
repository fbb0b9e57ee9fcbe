//! "Remind me": a daily notification, or a calendar entry where there can be none.

use dobbar_protocol::{Remind, Reminded, Saved};
use leptos::{prelude::*, task::spawn_local};

use crate::{
    effects::effect,
    ipc,
    language::say,
    layers,
    state::{change_settings, part, peek, request, toast},
    widgets::{Answer, Button, Dialog, Select},
    words,
};

const USUAL_HOUR: u8 = 19;

fn reminder(hour: Option<u8>, is_asked_for: bool) -> Remind {
    Remind { hour, title: say::app_name().into(), body: say::reminder_words().into(), is_asked_for }
}

/// So that a day which has been played is skipped. Call when the language is known.
pub fn keep_up_to_date() {
    let facts = part(|view| {
        (view.settings.reminder, view.today, view.has_played_today, view.today_is_done)
    });
    effect(move || {
        if let (hour @ Some(_), ..) = facts.get() {
            spawn_local(async move { _ = ipc::ask(reminder(hour, false)).await });
        }
    });
}

#[component]
pub fn RemindMe(look: &'static str) -> impl IntoView {
    let hour = part(|view| view.settings.reminder);
    let at = |hour: u8| say::reminder_at(words::clock(hour.into(), 0));
    let label = move || hour.get().map_or(say::remind_me().into(), at);
    move || view! { <Button look icon="bell" label=label() press=|| layers::open_dialog(dialog) /> }
}

fn dialog() -> impl IntoView {
    let set = peek(|view| view.settings.reminder);
    let hour = RwSignal::new(set.unwrap_or(USUAL_HOUR));
    let options = (0..24).map(|hour| (hour, words::clock(hour.into(), 0))).collect();
    view! {
        <Dialog title=say::remind_me()>
            <p>{words::when_the_day_changes()}</p>
            <Select label=say::every_day_at() options chosen=hour choose=move |to| hour.set(to) />
            <Button look="pill main" label=say::set_the_reminder() press=move || {
                choose(Some(hour.get_untracked()));
                layers::close();
            } />
            {set.map(|_| view! { <Answer label=say::turn_it_off() then=|| choose(None) /> })}
        </Dialog>
    }
}

fn choose(hour: Option<u8>) {
    request(reminder(hour, true), move |reminded| match reminded {
        Reminded::ByNotification => {
            change_settings(move |settings| settings.reminder = hour);
            toast(if hour.is_some() { say::reminder_is_set() } else { say::reminder_is_off() });
        }
        Reminded::ByCalendar(Saved::Cancelled) => {}
        Reminded::ByCalendar(_) => toast(say::open_the_entry()),
    });
}
