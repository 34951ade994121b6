//! Burrowfield: a cartoon farm that rabbits raid, where everything is a state machine.
//!
//! Each group of modules here uses only the groups above it. `docs/architecture.md` is the tour.

pub mod art;
mod asset_text;
pub mod fsm;
#[cfg(target_arch = "wasm32")]
mod host;

pub mod sim;

pub mod bench;
pub mod bots;
pub mod storage;

pub mod play;

// None of these four uses another.
pub mod audio;
pub mod input;
pub mod ui;
pub mod view;

pub mod app;

#[cfg(not(target_arch = "wasm32"))]
pub mod cli;
#[cfg(target_arch = "wasm32")]
pub mod page;
