//! What js/core-worker.js does for the core, and how its results are read.

use js_sys::{Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

#[wasm_bindgen(js_namespace = host)]
extern "C" {
    pub fn random(bytes: &mut [u8]);
    pub fn reply(id: u32, is_ok: bool, json: &str);
    pub fn event(json: &str);
    /// Tells the page "vibrate", "unsaved" or "saved".
    pub fn tell(news: &str);
    pub fn sleep(millis: f64) -> Promise;
    /// Gives a [`Response`].
    pub fn send(url: &str, token: Option<String>, body: Option<String>, millis: f64) -> Promise;

    // The page does these, since a worker may not.
    pub fn judge(job: &str) -> Promise;
    /// Gives a [`dobbar_protocol::Shared`]'s name.
    pub fn share(text: &str, picture: Option<String>) -> Promise;
    #[wasm_bindgen(js_name = saveFile)]
    pub fn save_text(name: &str, text: &str, media_type: &str) -> Promise;
    #[wasm_bindgen(js_name = saveFile)]
    pub fn save_bytes(name: &str, bytes: Vec<u8>, media_type: &str) -> Promise;
    #[wasm_bindgen(js_name = savePicture)]
    pub fn save_picture(name: &str, base64: &str) -> Promise;
    /// Gives a [`File`], or nothing.
    #[wasm_bindgen(js_name = pickFile)]
    pub fn pick_file() -> Promise;
    /// Of its first so many bytes.
    #[wasm_bindgen(js_name = readText)]
    pub fn read_text(file: &File, bytes: f64) -> Promise;
}

#[wasm_bindgen(js_namespace = database)]
extern "C" {
    /// Fails if the browser gives this site no storage.
    pub fn connect() -> Promise;
    /// Gives their keys, with spaces between.
    #[wasm_bindgen(js_name = listProfiles)]
    pub fn list_profiles() -> Promise;
    #[wasm_bindgen(js_name = removeProfile)]
    pub fn remove_profile(profile: &str) -> Promise;
    #[wasm_bindgen(js_name = readSave)]
    pub fn read_save(profile: &str) -> Promise;
    #[wasm_bindgen(js_name = readHistory)]
    pub fn read_history(profile: &str) -> Promise;
    pub fn commit(profile: &str, save: &str, entries: Vec<u8>) -> Promise;
    /// Gives text or nothing.
    pub fn read(key: &str) -> Promise;
    /// With no text, it removes what is there.
    pub fn write(key: &str, text: Option<&str>) -> Promise;
}

#[wasm_bindgen]
extern "C" {
    pub type Response;
    #[wasm_bindgen(method, getter)]
    pub fn status(this: &Response) -> u16;
    #[wasm_bindgen(method, getter)]
    pub fn body(this: &Response) -> Vec<u8>;

    pub type File;
    #[wasm_bindgen(method, getter)]
    pub fn size(this: &File) -> f64;

    #[wasm_bindgen(js_name = String)]
    fn describe(error: JsValue) -> String;
}

/// The error is the browser's own words.
pub async fn outcome(promise: Promise) -> Result<JsValue, String> {
    JsFuture::from(promise).await.map_err(describe)
}

pub fn bytes(value: JsValue) -> Option<Vec<u8>> {
    value.dyn_ref().map(Uint8Array::to_vec)
}
