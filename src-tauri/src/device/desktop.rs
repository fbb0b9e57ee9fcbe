use std::{fs::File, io, path::PathBuf, sync::mpsc};

use dobbar_app::{Message, Reminder, Reminding};
use dobbar_protocol::Shared;
use rfd::{AsyncFileDialog, FileHandle};
use tauri::{AppHandle, Builder, Manager, Runtime, WebviewWindow};

pub fn with_plugins<R: Runtime>(builder: Builder<R>) -> Builder<R> {
    builder
        .plugin(tauri_plugin_single_instance::init(|app, _, _| raise(app)))
        .plugin(tauri_plugin_window_state::Builder::new().build())
}

fn raise<R: Runtime>(app: &AppHandle<R>) {
    for window in app.webview_windows().values() {
        // A window manager is free to refuse either.
        let _ = window.unminimize().and(window.set_focus());
    }
}

/// Desktops have no haptics.
pub fn vibrate<R: Runtime>(_: &AppHandle<R>) {}

/// Nothing of the app's runs once its window is closed.
pub fn remind<R: Runtime>(_: &AppHandle<R>, _: Option<Reminder>) -> io::Result<Reminding> {
    Ok(Reminding::NoNotifications)
}

pub fn share<R: Runtime>(window: &WebviewWindow<R>, message: Message) -> io::Result<Shared> {
    super::copy(window, message.text)
}

/// With its name.
pub fn open_picked_file<R: Runtime>(
    window: &WebviewWindow<R>,
) -> io::Result<Option<(String, File)>> {
    let open = |path: PathBuf| Ok((path.to_string_lossy().into(), File::open(path)?));
    pick(window, AsyncFileDialog::pick_file)?.map(open).transpose()
}

/// False if the player picked nothing.
pub fn save_to_picked_file<R: Runtime>(
    window: &WebviewWindow<R>,
    name: String,
    bytes: &[u8],
) -> io::Result<bool> {
    let path = pick(window, |dialog| dialog.set_file_name(name).save_file())?;
    let write = |path: PathBuf| match cfg!(target_os = "macos") {
        // Its dialog gives leave to write that file, and no scratch file beside it.
        true => std::fs::write(path, bytes),
        false => dobbar_store::replace(&path, bytes),
    };
    Ok(path.map(write).transpose()?.is_some())
}

/// A dialog must be opened on the main thread, and waited for on another.
fn pick<R: Runtime, F: Future<Output = Option<FileHandle>> + Send + 'static>(
    window: &WebviewWindow<R>,
    open: impl FnOnce(AsyncFileDialog) -> F + Send + 'static,
) -> io::Result<Option<PathBuf>> {
    let (sender, opened) = mpsc::channel();
    let parent = window.clone();
    let show = move || _ = sender.send(open(AsyncFileDialog::new().set_parent(&parent)));
    window.run_on_main_thread(show).map_err(io::Error::other)?;
    Ok(tauri::async_runtime::block_on(opened.recv().map_err(io::Error::other)?).map(PathBuf::from))
}
