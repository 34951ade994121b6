//! Storage in a browser, through the page's `web/site/host.js`.

use std::io;

use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = burrowfieldHost)]
extern "C" {
    #[wasm_bindgen(js_name = ownsFarm)]
    fn owns_farm() -> bool;
    #[wasm_bindgen(catch)]
    fn read(key: &str) -> Result<Option<String>, JsValue>;
    #[wasm_bindgen(catch)]
    fn write(key: &str, text: &str) -> Result<(), JsValue>;
    fn download(name: &str, bytes: &[u8]);
    #[wasm_bindgen(js_name = pickFile)]
    fn pick_file(most_bytes: usize, done: JsValue);
}

/// A key in `localStorage`, and its companions: the same key with a suffix.
pub struct Shelf {
    name: String,
}

/// The host throws sentences.
fn failure(thrown: JsValue) -> io::Error {
    io::Error::other(thrown.as_string().unwrap_or_default())
}

impl Shelf {
    pub fn named(name: &str) -> Self {
        Self { name: name.into() }
    }

    pub(super) fn lock(&mut self) -> io::Result<bool> {
        Ok(owns_farm())
    }

    pub(super) fn has(&self, slot: &str) -> bool {
        matches!(self.read(slot), Ok(Some(_)))
    }

    pub fn read(&self, slot: &str) -> io::Result<Option<Vec<u8>>> {
        read(&format!("{}{slot}", self.name)).map(|text| text.map(String::into_bytes)).map_err(failure)
    }

    pub fn write(&self, slot: &str, bytes: &[u8]) -> io::Result<()> {
        write(&format!("{}{slot}", self.name), &String::from_utf8_lossy(bytes)).map_err(failure)
    }

    pub(super) fn copy(&self, from: &str, to: &str) -> io::Result<()> {
        self.write(to, &self.read(from)?.ok_or(io::ErrorKind::NotFound)?)
    }
}

/// Files that the player hands in and takes out.
pub mod exchange {
    use super::*;

    /// `None` if the player thinks better of it.
    pub async fn pick() -> Option<io::Result<Vec<u8>>> {
        let (sender, receiver) = async_channel::bounded(1);
        let done = Closure::once_into_js(move |bytes: Option<Vec<u8>>| drop(sender.try_send(bytes)));
        pick_file(crate::storage::save::MOST_BYTES, done);
        receiver.recv().await.ok()?.map(Ok)
    }

    pub async fn offer(name: &str, bytes: Vec<u8>) -> Option<io::Result<()>> {
        download(name, &bytes);
        Some(Ok(()))
    }
}
