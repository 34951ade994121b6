//! Burrowfield: a cartoon farm that rabbits raid, where everything is a state machine.
//!
//! Data flows one way: [`input`], [`ui`] and [`bots`] send commands to [`sim`], and [`view`], [`ui`] and
//! [`audio`] show what it reports. [`game`] joins them up in a window. `docs/architecture.md` is the tour.

pub mod audio;
pub mod bench;
pub mod bots;
#[cfg(not(target_arch = "wasm32"))]
pub mod cli;
pub mod game;
pub mod input;
#[cfg(target_arch = "wasm32")]
pub mod page;
pub mod sim;
pub mod storage;
pub mod ui;
pub mod view;
