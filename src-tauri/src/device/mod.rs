//! What differs between a phone and a desktop: plugins, haptics, reminders, sharing and picking files.
//! The calls that show something wait for the player, so keep them off the main thread.

#[cfg_attr(desktop, path = "desktop.rs")]
#[cfg_attr(mobile, path = "phone.rs")]
mod platform;

use std::io::{self, Read};

use base64::prelude::{BASE64_STANDARD, Engine};
use dobbar_app::{Contents, Device, FIRST_BYTES, Input, Picked, is_too_large};
use dobbar_engine::text;
use dobbar_protocol::{Png, Saved, Shared};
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
            let saved = |is_written| if is_written { Saved::Written } else { Saved::Cancelled };
            ticket.done(window().and_then(save).map(saved).map_err(in_words))
        }
        Device::Remind(reminder, ticket) => {
            ticket.done(platform::remind(app, reminder).map_err(in_words))
        }
        Device::OpenFile(ticket) => {
            ticket.done(window().and_then(|it| read_picked_file(&it)).map_err(in_words))
        }
    })
}

fn bytes(contents: Contents) -> io::Result<Vec<u8>> {
    match contents {
        Contents::Text(text) | Contents::Calendar(text) => Ok(text.into_bytes()),
        Contents::Replay(bytes) => Ok(bytes),
        Contents::Picture(Png(base64)) => BASE64_STANDARD.decode(base64).map_err(io::Error::other),
    }
}

fn read_picked_file<R: Runtime>(window: &WebviewWindow<R>) -> io::Result<Picked> {
    let Some((name, file)) = platform::open_picked_file(window)? else {
        return Ok(Picked::Nothing);
    };
    let mut bytes = Vec::new();
    (&file).take(FIRST_BYTES as u64).read_to_end(&mut bytes)?;
    // A phone's picker may give a pipe, which has no size.
    let has_limit = is_too_large(u64::MAX, &text::decode(&name, &bytes));
    (&file)
        .take(if has_limit { text::MAX_BYTES as u64 } else { u64::MAX })
        .read_to_end(&mut bytes)?;
    Ok(match has_limit && bytes.len() > text::MAX_BYTES {
        true => Picked::TooLarge,
        false => Picked::Text(text::decode(&name, &bytes).into()),
    })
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
