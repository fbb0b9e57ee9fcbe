//! The shell of Dobbar 2048: thin commands, the saves, the clock and the plugins. Internal, as
//! are its IPC commands.

mod account;
mod clock;
mod coaching;
mod commands;
mod device;
mod saves;

use std::sync::Arc;

use account::Account;
use saves::{Keeper, Written};
use tauri::{App, AppHandle, Builder, Manager, RunEvent, Runtime};

#[cfg_attr(mobile, tauri::mobile_entry_point)]
pub fn run() {
    match assemble(device::with_plugins(Builder::default())) {
        Ok(app) => app.run(on_event),
        Err(error) => {
            eprintln!("Dobbar 2048 cannot start: {error}");
            std::process::exit(1);
        }
    }
}

/// Builds the app and opens the saves, on the real runtime or on the tests' mock one.
pub fn assemble<R: Runtime>(builder: Builder<R>) -> Result<App<R>, Box<dyn std::error::Error>> {
    let app = builder
        .plugin(tauri_plugin_store::Builder::new().build())
        .plugin(tauri_plugin_clipboard_manager::init())
        .invoke_handler(commands::handler())
        .build(tauri::generate_context!())?;
    let keeper = Keeper::open(app.handle(), &app.path().app_data_dir()?)?;
    // iOS backs up every folder but the cache, and the token must stay out of backups.
    let private = if cfg!(target_os = "ios") {
        app.path().app_cache_dir()
    } else {
        app.path().app_local_data_dir()
    };
    let account = Account::open(&private?);

    let (handle, to_sync) = (app.handle().clone(), Arc::clone(&account));
    keeper.start_writing(move |written| match written {
        Written::TroublesChanged => nudge(&handle),
        Written::GamesFiled => to_sync.sync_soon(),
    });
    let handle = app.handle().clone();
    account.start_syncing(Arc::clone(&keeper), move || nudge(&handle));
    app.manage(keeper);
    app.manage(account);
    app.manage(Arc::new(coaching::Coaching::default()));
    Ok(app)
}

fn on_event<R: Runtime>(app: &AppHandle<R>, event: RunEvent) {
    match event {
        RunEvent::Exit => app.state::<Arc<Keeper>>().write_now(),
        #[cfg(target_os = "linux")]
        RunEvent::Ready => device::reload_after_a_crash(app),
        #[cfg(target_os = "ios")]
        RunEvent::Ready => device::fill_the_screen(app),
        // A suspended app may be killed without another event.
        #[cfg(mobile)]
        RunEvent::WindowEvent { event: tauri::WindowEvent::Suspended, .. } => {
            app.state::<Arc<Keeper>>().write_now();
        }
        #[cfg(mobile)]
        RunEvent::WindowEvent { event: tauri::WindowEvent::Resumed, .. } => {
            app.state::<Arc<Account>>().sync_soon();
            nudge(app);
        }
        _ => {}
    }
}

/// Makes the page ask for a fresh view. Unlike a Tauri event, this needs no capability.
fn nudge<R: Runtime>(app: &AppHandle<R>) {
    for window in app.webview_windows().values() {
        // A page that is not there yet asks for a view when it loads.
        let _ = window.eval("dispatchEvent(new Event('dobbar-look'))");
    }
}
