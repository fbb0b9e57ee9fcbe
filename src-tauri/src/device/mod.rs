//! What differs between a phone and a desktop: plugins, haptics, sharing and picking files.
//! The calls that show something wait for the player, so keep them off the main thread.

#[cfg_attr(desktop, path = "desktop.rs")]
#[cfg_attr(mobile, path = "phone.rs")]
mod platform;

use dobbar_protocol::{Cause, Problem, Shared};
pub use platform::{open_picked_file, save_to_picked_file, share, tick, with_plugins};
use tauri::{Runtime, WebviewWindow};
use tauri_plugin_clipboard_manager::ClipboardExt;

fn copy<R: Runtime>(window: &WebviewWindow<R>, text: String) -> Result<Shared, Problem> {
    window.clipboard().write_text(text).map_err(|error| Cause::ShareFailed.about(error))?;
    Ok(Shared::Copied)
}

/// WebKitGTK leaves a dead window when its web process ends. The game is in the shell, so a fresh
/// page carries on with it.
#[cfg(target_os = "linux")]
pub fn reload_after_a_crash<R: Runtime>(app: &tauri::AppHandle<R>) {
    use webkit2gtk::WebViewExt;

    // A page that can never start must not be started for ever.
    const MOST_RELOADS: u8 = 10;
    for window in tauri::Manager::webview_windows(app).values() {
        let _ = window.with_webview(|view| {
            let reloads = std::cell::Cell::new(0);
            view.inner().connect_web_process_terminated(move |view, _| {
                if reloads.get() < MOST_RELOADS {
                    reloads.set(reloads.get() + 1);
                    view.reload();
                }
            });
        });
    }
}

/// iOS would inset the page from the bars, and the page's own CSS does that already.
#[cfg(target_os = "ios")]
#[allow(unsafe_code, reason = "Tauri has no setting for this")]
pub fn fill_the_screen<R: Runtime>(app: &tauri::AppHandle<R>) {
    use objc2::{msg_send, runtime::AnyObject};

    const NEVER: isize = 2;
    for window in tauri::Manager::webview_windows(app).values() {
        // SAFETY: this runs on the main thread with a live WKWebView, which has a scroll view.
        let _ = window.with_webview(|view| unsafe {
            let scroller: *mut AnyObject = msg_send![view.inner().cast::<AnyObject>(), scrollView];
            let () = msg_send![scroller, setContentInsetAdjustmentBehavior: NEVER];
        });
    }
}
