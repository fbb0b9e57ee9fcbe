#[cfg_attr(target_os = "android", path = "android.rs")]
#[cfg_attr(target_os = "ios", path = "ios.rs")]
mod system;

use std::{fs::File, io};

use dobbar_app::Message;
use dobbar_protocol::Shared;
pub use system::{remind, save_to_picked_file};
use tauri::{AppHandle, Builder, Manager, Runtime, WebviewWindow};
use tauri_plugin_dialog::DialogExt;
use tauri_plugin_fs::{FsExt, OpenOptions};
use tauri_plugin_haptics::{HapticsExt, ImpactFeedbackStyle};

pub fn with_plugins<R: Runtime>(builder: Builder<R>) -> Builder<R> {
    #[cfg(target_os = "android")]
    let builder = builder.plugin(system::share_plugin()).plugin(system::reminder_plugin());
    #[cfg(target_os = "ios")]
    let builder = builder.plugin(tauri_plugin_notification::init());
    builder
        .plugin(tauri_plugin_dialog::init())
        .plugin(tauri_plugin_fs::init())
        .plugin(tauri_plugin_haptics::init())
}

pub fn vibrate<R: Runtime>(app: &AppHandle<R>) {
    if let Err(error) = app.haptics().impact_feedback(ImpactFeedbackStyle::Light) {
        log::info!("no haptics: {error}");
    }
}

/// Opens the share sheet, and falls back on the clipboard.
pub fn share<R: Runtime>(window: &WebviewWindow<R>, message: Message) -> io::Result<Shared> {
    let text = message.text.clone();
    let is_copied = message.picture.is_some() && super::copy(window, text.clone()).is_ok();
    match system::show_share_sheet(window, message) {
        Ok(true) if is_copied => Ok(Shared::SentAndCopied),
        Ok(true) => Ok(Shared::Sent),
        Ok(false) => Ok(Shared::Cancelled),
        Err(error) => {
            log::warn!("no share sheet: {error}");
            super::copy(window, text)
        }
    }
}

/// With its name. What a phone's picker gives is often not a path, so the fs plugin opens it.
pub fn open_picked_file<R: Runtime>(
    window: &WebviewWindow<R>,
) -> io::Result<Option<(String, File)>> {
    let Some(picked) = window.dialog().file().blocking_pick_file() else { return Ok(None) };
    let name = window.path().file_name(&picked.to_string()).unwrap_or_default();
    Ok(Some((name, window.fs().open(picked, OpenOptions::new().read(true).clone())?)))
}
