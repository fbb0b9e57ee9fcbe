use std::{
    fs::File,
    io::{self, Write},
};

use dobbar_app::{Contents, Message};
use dobbar_protocol::Shared;
use tauri::{AppHandle, Builder, Manager, Runtime, WebviewWindow};
use tauri_plugin_dialog::DialogExt;
use tauri_plugin_fs::{FsExt, OpenOptions};
use tauri_plugin_haptics::{HapticsExt, ImpactFeedbackStyle};
use tauri_plugin_sharekit::ShareExt;

pub fn with_plugins<R: Runtime>(builder: Builder<R>) -> Builder<R> {
    builder
        .plugin(tauri_plugin_dialog::init())
        .plugin(tauri_plugin_fs::init())
        .plugin(tauri_plugin_haptics::init())
        .plugin(tauri_plugin_sharekit::init())
}

pub fn vibrate<R: Runtime>(app: &AppHandle<R>) {
    if let Err(error) = app.haptics().impact_feedback(ImpactFeedbackStyle::Light) {
        log::info!("no haptics: {error}");
    }
}

/// Opens the share sheet, and falls back on the clipboard.
pub fn share<R: Runtime>(window: &WebviewWindow<R>, message: Message) -> io::Result<Shared> {
    let Message { text, picture } = message;
    let sent = match picture {
        None => (window.share().share_text(window.clone(), text.clone(), Default::default()))
            .map(|()| Shared::Sent),
        Some(picture) => {
            let file = window.path().app_cache_dir().map_err(io::Error::other)?.join("dobbar.png");
            std::fs::write(&file, super::bytes(Contents::Picture(picture))?)?;
            super::copy(window, text.clone())?;
            let url = format!("file://{}", file.display());
            (window.share().share_file(window.clone(), url, Default::default()))
                .map(|()| Shared::SentAndCopied)
        }
    };
    match sent {
        Ok(shared) => Ok(shared),
        Err(error) if error.to_string().contains("cancelled") => Ok(Shared::Cancelled),
        Err(_) => super::copy(window, text),
    }
}

/// What a phone's picker gives is often not a path, so the fs plugin opens it.
pub fn open_picked_file<R: Runtime>(window: &WebviewWindow<R>) -> io::Result<Option<File>> {
    let picked = window.dialog().file().blocking_pick_file();
    picked.map(|file| window.fs().open(file, OpenOptions::new().read(true).clone())).transpose()
}

/// False if the player picked nothing.
pub fn save_to_picked_file<R: Runtime>(
    window: &WebviewWindow<R>,
    name: String,
    bytes: &[u8],
) -> io::Result<bool> {
    let Some(file) = window.dialog().file().set_file_name(name).blocking_save_file() else {
        return Ok(false);
    };
    let options = OpenOptions::new().write(true).create(true).truncate(true).clone();
    window.fs().open(file, options)?.write_all(bytes).map(|()| true)
}
