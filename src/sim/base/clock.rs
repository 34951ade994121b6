//! The farm's clocks.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Turn, take_turns};
use crate::{
    fsm::{Phase, Senses},
    sim::{
        chance::{Dice, Purpose, dice},
        content::{Id, Season, raids},
        tick::{Tick, ticks},
    },
};

/// No clock goes past this: about 500,000 years, and still exact as a JavaScript number.
pub const END_OF_TIME: u64 = 1 << 50;

pub(super) fn plugin(app: &mut App) {
    app.configure_sets(Tick, Lively.run_if(|clock: Res<Clock>| !clock.away));
    app.configure_sets(Tick, Raiding.run_if(|clock: Res<Clock>| !clock.away && !clock.held));
    take_turns::<Clock>(app);
    app.add_systems(Tick, advance_clocks.in_set(Turn::of::<Clock>(Phase::Sense)));
}

/// Systems that stand still while the player is away.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Lively;

/// Systems that also stand still while the player cannot herd.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Raiding;

/// The sun is up, and the night's raid is over.
#[derive(Event)]
pub struct DayBroke;

#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Clock {
    pub seed: u64,
    /// The clock of crops, animals and machines. It runs on while the player is away.
    pub now: u64,
    /// The clock of vehicles: ticks with the player here.
    pub tick: u64,
    /// The clock of rabbits, the dog and the sun: ticks with the field in view.
    pub daylight: u64,
    pub held: bool,
    #[serde(skip)]
    pub(in crate::sim) away: bool,
    /// Whether a job started or finished in this tick.
    #[serde(skip)]
    pub(in crate::sim) stirred: bool,
}

impl Senses for Clock {
    fn now(&self) -> u64 {
        self.now
    }
}

impl Clock {
    pub fn new(seed: u64) -> Self {
        Self { seed, ..Self::default() }
    }

    pub fn day_length() -> u64 {
        ticks(raids().day.seconds).into()
    }

    /// From 1. A day starts at dawn.
    pub fn day(&self) -> u32 {
        (self.daylight / Self::day_length()).min(1_000_000) as u32 + 1
    }

    /// From 1. Each ends on the day of its fair.
    pub fn year(&self) -> u32 {
        (self.day() - 1) / raids().day.fair_day + 1
    }

    pub fn season(&self) -> Id<Season> {
        Season::on(self.day())
    }

    /// Ticks from dawn to an hour of the same day.
    pub fn ticks_until(hour: f32) -> u64 {
        let day = &raids().day;
        ticks(day.seconds * (hour - day.dawn_hour) / 24.0).into()
    }

    pub fn since_dawn(&self) -> u64 {
        self.daylight % Self::day_length()
    }

    /// From 0 up to 24.
    pub fn hour(&self) -> f32 {
        (raids().day.dawn_hour + 24.0 * self.since_dawn() as f32 / Self::day_length() as f32) % 24.0
    }

    /// Ticks from dawn to dusk.
    pub fn dusk() -> u64 {
        Self::ticks_until(raids().day.dusk_hour)
    }

    pub fn dice(&self, purpose: Purpose, id: u32) -> Dice {
        dice(self.seed, purpose, id, self.tick)
    }
}

fn advance_clocks(mut clock: ResMut<Clock>) {
    clock.now += 1;
    clock.tick += u64::from(!clock.away);
    clock.daylight += u64::from(!clock.away && !clock.held);
    clock.stirred = false;
}
