//! The hands: four ways of playing a raid, from not at all to well.

use bevy::prelude::*;
use rand::RngExt;

use super::{Intent, herds::Sighting, tool_use};
use crate::sim::{
    TICKS_PER_SECOND,
    chance::{Purpose, any_heading, dice},
    farm::Farm,
    king::{KING, King, KingState},
    raid::Herding,
    tick::ticks,
    units::kinds::Plant,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(not(target_arch = "wasm32"), derive(clap::ValueEnum))]
pub enum Hand {
    /// No circle.
    None,
    /// Scrubs fast from beyond the crops to the hutch, and never looks at a rabbit.
    Blind,
    /// Drives the biggest, nearest herd, but late, off aim and slowly. It stands in for a person.
    Clumsy,
    /// The same with no lateness or error. It puts danger first, and uses its tools.
    #[default]
    Sharp,
}

impl Hand {
    /// In units a second.
    pub(super) fn speed(self) -> f32 {
        if self == Self::Clumsy { 1000.0 } else { 1500.0 }
    }

    /// With no place, the circle is taken off the field.
    pub(super) fn intent(self, farm: &Farm) -> Intent {
        let go_to = |at| Intent { at, command: None };
        match self {
            Self::None => go_to(None),
            Self::Blind => {
                go_to(Some(scrub(middle_of_plots(farm), farm.hutch().center(), farm.clock().daylight)))
            }
            Self::Clumsy => go_to(Some(fumble(farm))),
            Self::Sharp => {
                let seen = Sighting::by_danger(farm);
                let shove = shove_the_king(farm, 0).map(|at| go_to(Some(at)));
                let drive = || go_to(Some(drive(farm, &seen, &seen).unwrap_or_else(|| wait(farm))));
                shove.or_else(|| tool_use::next(farm, &seen)).unwrap_or_else(drive)
            }
        }
    }
}

pub(super) fn middle_of_plots(farm: &Farm) -> Vec2 {
    let (count, sum) = farm
        .with::<Plant>()
        .fold((0.0, Vec2::ZERO), |(count, sum), plot| (count + 1.0, sum + plot.unit.area().center()));
    sum / count
}

/// Parks the circle on the crops for as long as a raid lasts.
pub(super) fn guard(farm: &Farm) -> Option<Intent> {
    farm.is_being_raided().then(|| Intent { at: Some(middle_of_plots(farm)), command: None })
}

/// By day, every hand deals with a stray in the same way.
pub(super) fn herd_a_stray(farm: &Farm) -> Option<Intent> {
    let seen = farm.has_rabbits().then(|| Sighting::by_danger(farm))?;
    Some(Intent { at: Some(drive(farm, &seen, &seen)?), command: None })
}

/// Chooses a herd as it was in one sighting, and gets behind it as it is in the other.
fn drive(farm: &Farm, choosing: &Sighting, aiming: &Sighting) -> Option<Vec2> {
    let herd = aiming.follow(&choosing.best_herd(farm.raid_state().circle)?);
    Some(herd.behind(farm.land().way_to_hutch(herd.middle)))
}

/// Between herds, the hand waits behind the next burrow.
fn wait(farm: &Farm) -> Vec2 {
    let waves = farm.raid_state().raid.iter().flat_map(|raid| &raid.waves);
    let next = waves.filter(|wave| wave.out < wave.rabbits).min_by_key(|wave| wave.starts_at);
    next.map_or_else(
        || middle_of_plots(farm),
        |wave| wave.burrow - farm.land().way_to_hutch(wave.burrow) * 160.0,
    )
}

/// How late a clumsy hand sees the field, in ticks.
pub(super) const LATENESS: u64 = TICKS_PER_SECOND as u64 / 4;

/// How far off a clumsy hand's aim is. Each error lasts half a second.
pub(super) fn error_of_aim(seed: u64, now: u64) -> Vec2 {
    const ERROR: f32 = 20.0;
    let mut dice = dice(seed, Purpose::Bot, 2, now / u64::from(ticks(0.5)));
    any_heading(&mut dice) * dice.random_range(0.0..=ERROR)
}

fn fumble(farm: &Farm) -> Vec2 {
    let (now, late) = (farm.clock().daylight, LATENESS);
    let error = error_of_aim(farm.clock().seed, now);
    // It chooses from the field as it saw it at the last quarter second.
    let (choosing, aiming) = (Sighting::late(farm, late + now % late), Sighting::late(farm, late));
    shove_the_king(farm, late).or_else(|| drive(farm, &choosing, &aiming)).unwrap_or_else(|| wait(farm))
        + error
}

pub(super) fn scrub(crops: Vec2, hutch: Vec2, now: u64) -> Vec2 {
    let stroke = now / 30;
    let back = (crops - hutch).normalize_or(Vec2::NEG_X);
    let lane = back.perp() * [0.0, 130.0, -130.0][(stroke / 2 % 3) as usize];
    if stroke.is_multiple_of(2) { crops + back * 260.0 + lane } else { hutch + back * 120.0 }
}

/// Darts at the King while he is busy, after backing off if the circle is leaning on him.
pub(super) fn shove_the_king(place: &dyn Herding, late: u64) -> Option<Vec2> {
    let (now, (_, king, state)) = (place.clock().daylight, place.all::<King, KingState>().pop()?);
    let is_busy = match state {
        KingState::Rally(rally) => now + u64::from(ticks(KING.rally_seconds)) >= rally.until + late,
        KingState::Feast(_) => true,
        _ => false,
    };
    let needs_a_run_up = now < king.touched_at + 10;
    let inwards = (place.field().size() / 2.0 - king.at).normalize_or(Vec2::X);
    is_busy.then(|| king.at + inwards * if needs_a_run_up { 200.0 } else { 0.0 })
}
