//! Keeping a player's farm, on a disk or in a browser.

#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(not(target_arch = "wasm32"))]
mod disk;
pub mod save;
mod vault;

#[cfg(target_arch = "wasm32")]
pub use browser::{Shelf, exchange};
#[cfg(not(target_arch = "wasm32"))]
pub use disk::{Shelf, exchange, read_at_most};
pub use vault::{Found, Vault, VaultError};

/// The wall clock, in milliseconds since 1970.
pub fn wall_clock() -> u64 {
    web_time::SystemTime::now().duration_since(web_time::UNIX_EPOCH).unwrap_or_default().as_millis() as u64
}
