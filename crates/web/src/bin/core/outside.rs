//! The effects that reach the coach, the server and the device. A first game has none.

use dobbar_app::{
    Contents, Device, Effect, FIRST_BYTES, Input, Message, Picked, Reminding, is_too_large,
};
use dobbar_protocol::{Png, Saved, Shared};
use dobbar_sync::HttpResponse;
use wasm_bindgen::prelude::*;

use crate::host::{self, outcome};

pub async fn carry_out(effect: Effect) -> Option<Input> {
    match effect {
        Effect::Device(effect) => use_device(effect).await,
        Effect::Coach(job, ticket) => {
            let answer =
                outcome(host::judge(&serde_json::to_string(&job).unwrap_or_default())).await;
            Some(ticket.done(answer.map(|json| json.as_string().unwrap_or_default())))
        }
        Effect::Http(request, ticket) => {
            let millis = request.patience().as_millis() as f64;
            let sent = outcome(host::send(&request.url, request.token, request.body, millis)).await;
            let response = sent.map(JsValue::unchecked_into::<host::Response>);
            let read = |it: host::Response| HttpResponse { status: it.status(), body: it.body() };
            Some(ticket.done(response.map(read)))
        }
        _ => None,
    }
}

async fn use_device(effect: Device) -> Option<Input> {
    Some(match effect {
        Device::Vibrate => return None,
        Device::Share(Message { text, picture }, ticket) => {
            let picture = picture.map(|Png(base64)| base64);
            ticket.done(outcome(host::share(&text, picture)).await.map(|how| {
                match how.as_string().as_deref() {
                    Some("Sent") => Shared::Sent,
                    Some("SentAndCopied") => Shared::SentAndCopied,
                    Some("Copied") => Shared::Copied,
                    _ => Shared::Cancelled,
                }
            }))
        }
        Device::SaveFile { name, contents, ticket } => {
            let saving = match contents {
                Contents::Text(text) => host::save_text(&name, &text, "text/plain"),
                Contents::Calendar(text) => host::save_text(&name, &text, "text/calendar"),
                Contents::Replay(bytes) => {
                    host::save_bytes(&name, bytes, "application/octet-stream")
                }
                Contents::Picture(Png(base64)) => host::save_picture(&name, &base64),
            };
            ticket.done(outcome(saving).await.map(|_| Saved::Offered))
        }
        // A page cannot schedule one without a push server.
        Device::Remind(_, ticket) => ticket.done(Ok(Reminding::NoNotifications)),
        Device::OpenFile(ticket) => ticket.done(read_picked_file().await),
    })
}

async fn read_picked_file() -> Result<Picked, String> {
    let Ok(file) = outcome(host::pick_file()).await?.dyn_into::<host::File>() else {
        return Ok(Picked::Nothing);
    };
    let read =
        async |bytes| Ok::<_, String>(outcome(host::read_text(&file, bytes)).await?.as_string());
    let start = read(FIRST_BYTES as f64).await?.unwrap_or_default();
    if is_too_large(file.size() as u64, &start) {
        return Ok(Picked::TooLarge);
    }
    read(file.size()).await?.map(Picked::Text).ok_or("this browser cannot read so much".into())
}
