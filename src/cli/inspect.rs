//! `burrowfield inspect`: what is in a save, or what is wrong with it.

use std::{io::Write, path::PathBuf};

use serde::Serialize;

use super::{Failure, print_json};
use crate::{
    sim::farm::Farm,
    storage::{
        read_at_most,
        save::{MOST_BYTES, Save, format_of},
    },
};

/// Sum up a save, or say what is wrong with it. Changes nothing
#[derive(clap::Args)]
pub struct Inspect {
    /// The save
    file: PathBuf,
}

#[derive(Serialize)]
struct Summary {
    format: u64,
    level: u32,
    day: u32,
    coins: u32,
    units: usize,
    rabbits: usize,
    hash: String,
}

impl Inspect {
    pub(super) fn execute(self, out: &mut impl Write) -> Result<(), Failure> {
        let bytes = read_at_most(&self.file, MOST_BYTES).map_err(Failure::in_file(&self.file))?;
        let saved = Save::decode(&bytes).map_err(Failure::in_file(&self.file))?.farm;
        // As it would open: that is when an older farm's rabbits get their names.
        let farm = Farm::restore(saved).snapshot();
        let summary = Summary {
            format: format_of(&bytes).map_err(Failure::in_file(&self.file))?,
            level: farm.estate.level,
            day: farm.clock.day(),
            coins: farm.estate.coins(),
            units: farm.units.len(),
            rabbits: farm.rabbits.len(),
            hash: farm.hash(),
        };
        print_json(out, &summary)
    }
}
