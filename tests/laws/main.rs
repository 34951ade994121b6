//! The game's laws, checked without a window. One binary, because each one links Bevy.

mod balance;
mod command_line;
mod content;
mod core;
mod crowds;
mod cuts;
mod defences;
mod dog;
mod economy;
mod fair;
mod faults;
mod game;
mod hands;
mod helpers;
mod king;
mod layers;
mod lens;
mod meadow_properties;
mod medals;
mod neighbours;
mod opening;
mod overlaps;
mod panels;
mod phones;
mod projects;
mod rabbit;
mod raids;
mod released;
mod saves;
mod scenarios;
mod stars;
mod storage;
mod strokes;
mod tools;
mod tour;
mod trial_files;
mod trial_play;
mod trials;
mod units;
mod upgrades;
mod vehicles;
mod workbench;

use proptest::test_runner::{Config, RngSeed};

/// Property tests are seeded, so a failure is the same on every machine.
fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2027), failure_persistence: None, ..Config::default() }
}
