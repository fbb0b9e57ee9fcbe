// The native shell of Dobbar 2048. It carries out the core's effects with files, threads, HTTP and
// plugins, and decides nothing. Internal, as are its IPC commands.

mod clock;
mod device;
mod shell;
mod store;
mod web_view;
mod workers;

use dobbar_app::Input;
use shell::Shell;
use tauri::{App, AppHandle, Builder, Manager, RunEvent, Runtime, Url};
use tauri_plugin_deep_link::DeepLinkExt;

#[cfg_attr(mobile, tauri::mobile_entry_point)]
pub fn run() {
    #[cfg(target_os = "linux")]
    web_view::draw_without_a_compositor();
    env_logger::init_from_env(env_logger::Env::new().filter_or("DOBBAR_LOG", "warn"));
    match build() {
        Ok(app) => app.run(on_event),
        Err(error) => {
            eprintln!("Dobbar 2048 cannot start: {error}");
            std::process::exit(1);
        }
    }
}

fn build() -> Result<App, Box<dyn std::error::Error>> {
    // Tauri would panic.
    #[cfg(target_os = "linux")]
    gtk::init().map_err(|_| "there is no display. `scripts/run web` serves it to a browser")?;
    let builder = device::with_plugins(Builder::default());
    #[cfg(not(target_os = "linux"))]
    let builder = builder.plugin(tauri_plugin_clipboard_manager::init());
    let app = builder
        .plugin(tauri_plugin_deep_link::init())
        .plugin(tauri_plugin_store::Builder::new().build())
        .plugin(tauri_plugin_opener::Builder::new().open_js_links_on_click(false).build())
        .plugin(web_view::links_open_outside())
        .invoke_handler(|invoke| {
            Shell::of(invoke.message.webview_ref().app_handle()).request(invoke);
            true
        })
        .build(tauri::generate_context!())?;
    // iOS backs up every folder but the cache, and the token must stay out of backups.
    let private_folder = match cfg!(target_os = "ios") {
        true => app.path().app_cache_dir()?,
        false => app.path().app_local_data_dir()?,
    };
    Shell::start(app.handle(), app.path().app_data_dir()?, private_folder)?;
    pass_on_links(app.handle());
    Ok(app)
}

/// The link that started the app, and any that come while it runs.
fn pass_on_links<R: Runtime>(app: &AppHandle<R>) {
    let shell = Shell::of(app);
    let pass_on = move |links: Vec<Url>| {
        links.into_iter().for_each(|link| shell.send(Input::Link(link.into())));
    };
    pass_on(app.deep_link().get_current().ok().flatten().unwrap_or_default());
    app.deep_link().on_open_url(move |event| pass_on(event.urls()));
}

fn on_event<R: Runtime>(app: &AppHandle<R>, event: RunEvent) {
    match event {
        RunEvent::Exit => Shell::of(app).close(),
        RunEvent::Ready => web_view::prepare(app),
        // iOS has discarded the scene. tao would keep the process, and abort when it is next woken.
        #[cfg(target_os = "ios")]
        RunEvent::ExitRequested { .. } => {
            Shell::of(app).close();
            std::process::exit(0);
        }
        #[cfg(mobile)]
        RunEvent::WindowEvent { event: tauri::WindowEvent::Suspended, .. } => {
            Shell::of(app).suspend();
        }
        #[cfg(mobile)]
        RunEvent::WindowEvent { event: tauri::WindowEvent::Resumed, .. } => {
            Shell::of(app).send(Input::Resume);
        }
        _ => {}
    }
}
