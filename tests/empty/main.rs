//! An empty Tauri window, which the benchmark measures beside the app.

fn main() -> tauri::Result<()> {
    tauri::Builder::default().run(tauri::generate_context!("tests/empty/tauri.conf.json"))
}
