//! What differs between a phone and a desktop: plugins, haptics, sharing and picking files.
//! The calls that show something wait for the player, so keep them off the main thread.

#[cfg_attr(desktop, path = "desktop.rs")]
#[cfg_attr(mobile, path = "phone.rs")]
mod platform;

use std::io::{self, Read};

use base64::prelude::{BASE64_STANDARD, Engine};
use dobbar_app::{Contents, Device, Input};
use dobbar_protocol::{Png, Shared};
pub use platform::with_plugins;
use tauri::{AppHandle, Manager, Runtime, WebviewWindow};

pub fn carry_out<R: Runtime>(app: &AppHandle<R>, effect: Device) -> Option<Input> {
    let window = || app.webview_windows().into_values().next().ok_or(io::Error::other("no window"));
    let in_words = |error: io::Error| error.to_string();
    Some(match effect {
        Device::Vibrate => {
            platform::vibrate(app);
            return None;
        }
        Device::Share(message, ticket) => {
            ticket.done(window().and_then(|it| platform::share(&it, message)).map_err(in_words))
        }
        Device::SaveFile { name, contents, ticket } => {
            let save = |window| platform::save_to_picked_file(&window, name, &bytes(contents)?);
            ticket.done(window().and_then(save).map_err(in_words))
        }
        Device::OpenFile { most_bytes, ticket } => {
            ticket.done(window().and_then(|it| read_picked_file(&it, most_bytes)).map_err(in_words))
        }
    })
}

fn bytes(contents: Contents) -> io::Result<Vec<u8>> {
    match contents {
        Contents::Text(text) => Ok(text.into_bytes()),
        Contents::Picture(Png(base64)) => BASE64_STANDARD.decode(base64).map_err(io::Error::other),
    }
}

fn read_picked_file<R: Runtime>(
    window: &WebviewWindow<R>,
    most_bytes: usize,
) -> io::Result<Option<Vec<u8>>> {
    let Some(file) = platform::open_picked_file(window)? else { return Ok(None) };
    let mut bytes = Vec::new();
    file.take(most_bytes as u64).read_to_end(&mut bytes)?;
    Ok(Some(bytes))
}

#[cfg(target_os = "linux")]
fn copy<R: Runtime>(window: &WebviewWindow<R>, text: String) -> io::Result<Shared> {
    let copy = move || {
        let clipboard = gtk::Clipboard::get(&gtk::gdk::SELECTION_CLIPBOARD);
        clipboard.set_text(&text);
        // A clipboard manager then keeps it after the app has closed.
        clipboard.store();
    };
    window.run_on_main_thread(copy).map_err(io::Error::other)?;
    Ok(Shared::Copied)
}

#[cfg(not(target_os = "linux"))]
fn copy<R: Runtime>(window: &WebviewWindow<R>, text: String) -> io::Result<Shared> {
    use tauri_plugin_clipboard_manager::ClipboardExt;

    window.clipboard().write_text(text).map_err(io::Error::other)?;
    Ok(Shared::Copied)
}
