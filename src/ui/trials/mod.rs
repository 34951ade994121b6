//! The panels of the trials: the list, the clock and buttons beside the field, and the cards before and after.

pub(super) mod briefing;
pub(super) mod hud;
pub(super) mod list;
pub(super) mod result;
mod thumbnail;

use crate::{
    art::{self, Picture},
    sim::{TICKS_PER_SECOND, trial::Medal},
};

/// To the hundredth, so that two runs that differ by a tick never look the same.
fn time(ticks: u32) -> String {
    format!("{:.2}", f64::from(ticks) / f64::from(TICKS_PER_SECOND))
}

/// A medal's time, which is usually whole.
fn target(ticks: u32) -> String {
    format!("{} s", time(ticks).trim_end_matches('0').trim_end_matches('.'))
}

fn picture_of(medal: Option<Medal>) -> Picture {
    medal.map_or(art::MEDAL_NONE, |medal| {
        [art::MEDAL_BRONZE, art::MEDAL_SILVER, art::MEDAL_GOLD][medal as usize]
    })
}
