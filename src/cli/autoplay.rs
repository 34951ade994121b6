//! `burrowfield autoplay`: a bot plays the farm.

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use super::{Failure, print_json, with_progress};
use crate::{
    bots::{Hand, Session, Style},
    sim::farm::Farm,
    storage::{Found, SaveSlot, Vault, VaultError, save::Save, wall_clock},
};

/// Let a bot play the farm, and print how it went
#[derive(clap::Args)]
pub struct Autoplay {
    /// How the bot plays
    #[arg(long)]
    style: Style,
    /// How a herder plays a raid [default: sharp]
    #[arg(long)]
    hand: Option<Hand>,
    /// The seed of a new farm. A saved farm keeps its own
    #[arg(long, value_name = "S", default_value = "0")]
    seed: u64,
    /// How long it plays, in minutes of game time
    #[arg(long, value_name = "M", value_parser = parse_minutes)]
    minutes: f64,
    /// Continue this farm if the file exists, with no time away, and write it at the end
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

fn parse_minutes(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|minutes| (0.0..=1e6).contains(minutes))
        .ok_or("expected a number from 0 to 1,000,000")
}

impl Autoplay {
    pub(super) fn execute(self, out: &mut impl Write) -> Result<(), Failure> {
        if self.hand.is_some() && self.style != Style::Herder {
            return Err(Failure::Input("--hand is only for --style herder".into()));
        }
        let (vault, saved) = self.save.as_deref().map(open).transpose()?.unzip();
        let mut session = Session::new(saved.flatten().unwrap_or_else(|| Farm::new(self.seed)), self.style)
            .with_hand(self.hand.unwrap_or_default());
        with_progress((self.minutes * 60.0).round() as u64).for_each(|_| session.play(1));
        if let Some(mut vault) = vault {
            vault.write(&Save { saved_at: wall_clock(), farm: session.farm.snapshot() }).map_err(blame)?;
        }
        print_json(out, &session.outcome())
    }
}

fn blame(error: VaultError) -> Failure {
    Failure::Input(error.to_string())
}

fn open(path: &Path) -> Result<(Vault, Option<Farm>), Failure> {
    let mut vault = Vault::open(SaveSlot::at(path.into())).map_err(Failure::in_file(path))?;
    // Better to hear now that it cannot be written than after the bot has played.
    vault.claim().map_err(blame)?;
    match vault.load().map_err(blame)? {
        Found::Nothing { .. } => Ok((vault, None)),
        Found::Farm(save) => Ok((vault, Some(Farm::restore(save.farm)))),
        Found::Refused { why, .. } => Err(Failure::in_file(path)(why)),
    }
}
