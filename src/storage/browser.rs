//! Storage in a browser: `localStorage`, and files by download and upload.

use std::io;

use wasm_bindgen::JsValue;

use super::Claim;
use crate::host;

/// A key in `localStorage`, and its companions: the same key with a suffix.
#[derive(Clone)]
pub struct SaveSlot {
    name: String,
}

/// While it lives, this tab is the only writer.
pub struct Lock(());

impl Drop for Lock {
    fn drop(&mut self) {
        host::release_farm();
    }
}

/// The host throws sentences.
fn failure(thrown: JsValue) -> io::Error {
    io::Error::other(thrown.as_string().unwrap_or_default())
}

impl SaveSlot {
    pub fn named(name: &str) -> Self {
        Self { name: name.into() }
    }

    /// Where it is, for a message.
    pub fn place(&self) -> String {
        "this browser".into()
    }

    pub(super) fn claim(&self) -> io::Result<Claim> {
        Ok(match host::claim_farm() {
            Some(true) => Claim::Mine(Lock(())),
            Some(false) => Claim::Taken,
            None => Claim::Unanswered,
        })
    }

    pub(super) fn has(&self, suffix: &str) -> bool {
        matches!(self.read(suffix), Ok(Some(_)))
    }

    pub(super) fn suffixes(&self) -> Vec<String> {
        host::keys()
            .unwrap_or_default()
            .iter()
            .filter_map(|key| Some(key.strip_prefix(&self.name)?.into()))
            .collect()
    }

    pub fn read(&self, suffix: &str) -> io::Result<Option<Vec<u8>>> {
        host::read(&self.key(suffix)).map(|text| text.map(String::into_bytes)).map_err(failure)
    }

    pub fn write(&self, suffix: &str, bytes: &[u8]) -> io::Result<()> {
        host::write(&self.key(suffix), &String::from_utf8_lossy(bytes)).map_err(failure)
    }

    pub fn copy(&self, from: &str, to: &str) -> io::Result<()> {
        self.write(to, &self.read(from)?.ok_or(io::ErrorKind::NotFound)?)
    }

    pub(super) fn remove(&self, suffix: &str) -> io::Result<()> {
        host::remove(&self.key(suffix)).map_err(failure)
    }

    fn key(&self, suffix: &str) -> String {
        format!("{}{suffix}", self.name)
    }
}

/// Files that the player hands in and takes out.
pub mod exchange {
    use super::*;

    /// `None` if the player thinks better of it.
    pub async fn pick() -> io::Result<Option<Vec<u8>>> {
        Ok(host::answer::<Option<Vec<u8>>>(|done| host::pick_file(crate::storage::save::MOST_BYTES, done))
            .await
            .flatten())
    }

    /// Returns where it went.
    pub async fn offer(name: &str, bytes: Vec<u8>) -> io::Result<Option<String>> {
        host::download(name, &bytes);
        Ok(Some("your downloads".into()))
    }
}
