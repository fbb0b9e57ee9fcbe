//! What Tauri leaves undone in each system's web view. Above all, a page that has crashed must come
//! back: the game is in the shell, so a fresh page carries on with it. Tauri sees to that on Apple's
//! systems, and MainActivity.kt on Android.

use tauri::{
    AppHandle, Manager, Runtime,
    plugin::{Builder, TauriPlugin},
    webview::PlatformWebview,
};
use tauri_plugin_opener::OpenerExt;

/// The app's own page is never at an https address, so any such link is for the system's browser.
pub fn links_open_outside<R: Runtime>() -> TauriPlugin<R> {
    let builder = Builder::new("outside-links").on_navigation(|view, address| {
        let is_outside = address.scheme() == "https";
        if is_outside {
            let (app, address) = (view.app_handle().clone(), address.to_string());
            // On a phone this waits for the main thread, which is the one that is asking.
            tauri::async_runtime::spawn_blocking(move || {
                if let Err(error) = app.opener().open_url(address, None::<&str>) {
                    log::warn!("cannot open a link: {error}");
                }
            });
        }
        !is_outside
    });
    builder.build()
}

/// The page has no layers for a graphics card to move, so WebKitGTK is quicker and smaller without
/// one. Its setting for this comes too late to keep the card's driver from loading.
///
/// Call it before any thread has started.
#[cfg(target_os = "linux")]
#[allow(unsafe_code, reason = "WebKitGTK reads this only from the environment")]
pub fn draw_without_a_compositor() {
    const SWITCH: &str = "WEBKIT_DISABLE_COMPOSITING_MODE";
    if std::env::var_os(SWITCH).is_none() {
        // SAFETY: no other thread can be reading the environment yet.
        unsafe { std::env::set_var(SWITCH, "1") };
    }
}

pub fn prepare<R: Runtime>(app: &AppHandle<R>) {
    for window in app.webview_windows().values() {
        let app = app.clone();
        if let Err(error) = window.with_webview(move |view| adjust(app, view)) {
            log::warn!("cannot reach the web view: {error}");
        }
    }
}

/// Says yes only a few times, since a page that can never start must not be started for ever.
#[cfg(any(target_os = "linux", windows))]
fn may_reload() -> bool {
    use std::sync::atomic::{AtomicU32, Ordering};

    static RELOADS: AtomicU32 = AtomicU32::new(0);
    RELOADS.fetch_add(1, Ordering::Relaxed) < 10
}

#[cfg(target_os = "linux")]
fn adjust<R: Runtime>(_: AppHandle<R>, view: PlatformWebview) {
    use webkit2gtk::{BackForwardListExt, WebViewExt};

    let start = view.inner().uri();
    view.inner().connect_web_process_terminated(move |view, _| {
        if !may_reload() {
            return;
        }
        let page = view.back_forward_list().and_then(|pages| pages.current_item());
        match (page, &start) {
            // The crash came before the first page had arrived, so there is nothing to reload.
            (None, Some(start)) => view.load_uri(start),
            _ => view.reload(),
        }
    });
}

#[cfg(windows)]
#[allow(unsafe_code, reason = "WebView2 has only a COM interface")]
fn adjust<R: Runtime>(app: AppHandle<R>, view: PlatformWebview) {
    use webview2_com::{
        Microsoft::Web::WebView2::Win32::{
            COREWEBVIEW2_PROCESS_FAILED_KIND as Kind,
            COREWEBVIEW2_PROCESS_FAILED_KIND_BROWSER_PROCESS_EXITED as BROWSER_EXITED,
            COREWEBVIEW2_PROCESS_FAILED_KIND_RENDER_PROCESS_EXITED as PAGE_EXITED,
        },
        ProcessFailedEventHandler,
    };

    let on_failure = ProcessFailedEventHandler::create(Box::new(move |view, failure| {
        let (Some(view), Some(failure), mut kind) = (view, failure, Kind::default()) else {
            return Ok(());
        };
        // SAFETY: WebView2 calls this on its own thread, with both objects alive.
        unsafe {
            failure.ProcessFailedKind(&mut kind)?;
            match kind {
                PAGE_EXITED if may_reload() => view.Reload()?,
                // The whole web view has gone. The games are saved on the way out.
                BROWSER_EXITED => app.request_restart(),
                _ => {}
            }
        }
        Ok(())
    }));
    // SAFETY: this runs on the web view's thread, with a live controller.
    let added = unsafe {
        view.controller().CoreWebView2().and_then(|it| it.add_ProcessFailed(&on_failure, &mut 0))
    };
    if let Err(error) = added {
        log::warn!("cannot watch the web view: {error}");
    }
}

/// iOS would inset the page from the bars, and the page's own CSS does that already.
#[cfg(target_os = "ios")]
#[allow(unsafe_code, reason = "Tauri has no setting for this")]
fn adjust<R: Runtime>(_: AppHandle<R>, view: PlatformWebview) {
    use objc2::{msg_send, runtime::AnyObject};

    const NEVER: isize = 2;
    // SAFETY: this runs on the main thread with a live WKWebView, which has a scroll view.
    unsafe {
        let scroller: *mut AnyObject = msg_send![view.inner().cast::<AnyObject>(), scrollView];
        let () = msg_send![scroller, setContentInsetAdjustmentBehavior: NEVER];
    }
}

#[cfg(any(target_os = "android", target_os = "macos"))]
fn adjust<R: Runtime>(_: AppHandle<R>, _: PlatformWebview) {}
