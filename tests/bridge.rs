//! The real commands on Tauri's mock runtime, for tests that draw the interface in Chromium.
//! Each line in is `{"id", "command", "body"}`, and each line out is `{"id", "ok" or "error"}`.

use serde_json::{Value, json};
use tauri::{
    WebviewWindowBuilder,
    ipc::{CallbackFn, InvokeBody},
    test::{INVOKE_KEY, get_ipc_response, mock_builder},
    webview::InvokeRequest,
};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let app = dobbar_shell::assemble(mock_builder())?;
    let window = WebviewWindowBuilder::new(&app, "main", Default::default()).build()?;
    for line in std::io::stdin().lines() {
        let call: Value = serde_json::from_str(&line?)?;
        let request = InvokeRequest {
            cmd: call["command"].as_str().ok_or("no command")?.into(),
            callback: CallbackFn(0),
            error: CallbackFn(1),
            url: window.url()?,
            body: InvokeBody::Json(call["body"].clone()),
            headers: Default::default(),
            invoke_key: INVOKE_KEY.into(),
        };
        let window = window.clone();
        std::thread::spawn(move || {
            let answer = match get_ipc_response(&window, request) {
                Ok(body) => json!({"id": call["id"], "ok": body.deserialize::<Value>().ok()}),
                Err(error) => json!({"id": call["id"], "error": error}),
            };
            println!("{answer}");
        });
    }
    Ok(())
}
