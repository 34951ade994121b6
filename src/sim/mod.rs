//! The simulation: everything that decides what happens, and nothing that shows it.
//!
//! A [`meadow::Meadow`], a [`farm::Farm`] or a [`trial::Trial`] owns its Bevy `World`s. Commands go in, and
//! reports come out.
//! Each group of modules here uses only the groups above it.

pub mod chance;
pub mod crowd;
pub mod doom;
pub mod field;
pub mod rules;
pub mod simulation;
pub mod tick;
pub mod toml_text;

pub mod base;
pub mod content;

pub mod rabbit;
pub mod units;

pub mod raid;

// The features. None uses another.
pub mod dog;
pub mod helper;
pub mod king;
pub mod traffic;

pub mod fair;

pub mod farm;
pub mod meadow;
pub mod trial;

pub mod gallery;

pub use simulation::{Simulation, Subject};
pub use tick::TICKS_PER_SECOND;
