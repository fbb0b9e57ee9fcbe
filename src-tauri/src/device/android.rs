use std::io::{self, Write};

use dobbar_app::{Message, Reminder, Reminding};
use serde_json::{Value, json};
use tauri::{
    AppHandle, Manager, Runtime, WebviewWindow,
    plugin::{self, PluginHandle, TauriPlugin},
};
use tauri_plugin_dialog::DialogExt;
use tauri_plugin_fs::{FsExt, OpenOptions};

struct ShareSheet<R: Runtime>(PluginHandle<R>);
struct Alarms<R: Runtime>(PluginHandle<R>);

/// Its Kotlin is in the app's own module, so Gradle has no library of ours to build.
pub fn share_plugin<R: Runtime>() -> TauriPlugin<R> {
    plugin::Builder::new("share")
        .setup(|app, api| {
            app.manage(ShareSheet(api.register_android_plugin("org.dobbar.game", "SharePlugin")?));
            Ok(())
        })
        .build()
}

/// Our own, since tauri-plugin-notification's alarms do not outlast a restart of the phone.
pub fn reminder_plugin<R: Runtime>() -> TauriPlugin<R> {
    plugin::Builder::new("reminder")
        .setup(|app, api| {
            app.manage(Alarms(api.register_android_plugin("org.dobbar.game", "ReminderPlugin")?));
            Ok(())
        })
        .build()
}

pub fn remind<R: Runtime>(app: &AppHandle<R>, reminder: Option<Reminder>) -> io::Result<Reminding> {
    let arguments = reminder.map_or(json!({}), |it| {
        let times =
            it.times(&chrono::Local).into_iter().map(|at| at.timestamp_millis().to_string());
        let times = Vec::from_iter(times).join(" ");
        json!({"times": times, "title": it.title, "body": it.body, "mayAsk": it.may_ask})
    });
    let alarms = app.state::<Alarms<R>>();
    let answer: Value =
        alarms.0.run_mobile_plugin("remind", arguments).map_err(io::Error::other)?;
    Ok(if answer["allowed"] == true { Reminding::Set } else { Reminding::NotAllowed })
}

/// False if the player chose no app.
pub fn show_share_sheet<R: Runtime>(
    window: &WebviewWindow<R>,
    Message { text, picture }: Message,
) -> io::Result<bool> {
    let arguments = json!({"text": text, "picture": picture});
    let sheet = window.state::<ShareSheet<R>>();
    let answer: Value = sheet.0.run_mobile_plugin("share", arguments).map_err(io::Error::other)?;
    Ok(answer["chosen"] == true)
}

/// False if the player picked nothing.
pub fn save_to_picked_file<R: Runtime>(
    window: &WebviewWindow<R>,
    name: String,
    bytes: &[u8],
) -> io::Result<bool> {
    // The picker takes the file's type from a filter, and needs one.
    let extension = name.rsplit('.').next().unwrap_or_default();
    let dialog = window.dialog().file().add_filter(extension, &[extension]).set_file_name(&name);
    let Some(file) = dialog.blocking_save_file() else { return Ok(false) };
    let options = OpenOptions::new().write(true).create(true).truncate(true).clone();
    window.fs().open(file, options)?.write_all(bytes).map(|()| true)
}
