//! Keeping a player's farm and medals, on a disk or in a browser.

#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(not(target_arch = "wasm32"))]
mod disk;
#[cfg(not(target_arch = "wasm32"))]
pub mod exchange;
mod medals;
mod migrate;
pub mod save;
mod vault;

#[cfg(target_arch = "wasm32")]
pub use browser::{Lock, SaveSlot, exchange};
#[cfg(not(target_arch = "wasm32"))]
pub use disk::{Lock, SaveSlot, read_at_most};
pub use medals::{Best, Medals};
pub use vault::{Found, Kept, Vault, VaultError};

/// The answer to asking to be a farm's only writer.
enum Claim {
    Mine(Lock),
    Taken,
    /// A browser takes a moment to say.
    #[cfg_attr(not(target_arch = "wasm32"), expect(dead_code))]
    Unanswered,
}

/// The wall clock, in milliseconds since 1970.
pub fn wall_clock() -> u64 {
    web_time::SystemTime::now().duration_since(web_time::UNIX_EPOCH).unwrap_or_default().as_millis() as u64
}

/// Days since 1970, in UTC.
pub fn today() -> u64 {
    wall_clock() / 86_400_000
}

/// Some editors put one on whatever they save.
pub fn without_byte_order_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}
