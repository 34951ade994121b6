//! The state of the player's war with the rabbits.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::Score;
use crate::sim::{
    base::{Clock, Estate, Summary},
    content::{Breed, Id, Perk, Upgrade, Weather, raids},
    field::Field,
    tick::ticks,
};

/// The circle drops a piece of its trail this often.
const TRAIL_TICKS: u64 = 6;

#[derive(Resource, Clone, Debug, Serialize, Deserialize)]
pub struct RaidState {
    pub circle: Option<Vec2>,
    /// Where the circle has been, and when each spot stops being frightening.
    pub trail: Vec<(Vec2, u64)>,
    /// Rabbits come only when the bell is rung.
    pub calm: bool,
    pub weather: Id<Weather>,
    pub featured: Id<Breed>,
    /// The last day on which a raid was called.
    pub raided_on: u32,
    pub raid: Option<Raid>,
    /// Extra raiders, invited by those who got home full.
    pub friends: u32,
    pub next_stray_at: u64,
    pub rabbits_seen: u32,
    /// When the last rabbit was penned, and how many have come in without a break.
    pub combo: (u64, u32),
    pub summary: Option<Summary>,
    pub offer: Vec<Id<Upgrade>>,
    pub fair: Option<Score>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Raid {
    /// The end of the warning, on the daylight clock.
    pub starts_at: u64,
    /// One for each wave.
    pub burrows: Vec<Vec2>,
    pub waves_out: u32,
    pub tally: Summary,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Size {
    Usual,
    Great,
    Quiet,
    Fair,
}

impl Size {
    pub fn on(day: u32) -> Self {
        let calendar = &raids().day;
        match day % calendar.great_every {
            _ if day == calendar.fair_day => Self::Fair,
            0 => Self::Great,
            1 if day > 1 => Self::Quiet,
            _ => Self::Usual,
        }
    }
}

impl Raid {
    pub fn ends_at(&self) -> u64 {
        self.starts_at + u64::from(ticks(raids().raid.seconds))
    }

    pub(super) fn is_still_hungry(&self) -> bool {
        (self.tally.eaten + 1) as f32 <= self.tally.crops as f32 * raids().raid.appetite
    }
}

impl RaidState {
    pub fn new(clock: &Clock) -> Self {
        Self {
            circle: None,
            trail: Vec::new(),
            calm: false,
            weather: Id::all().next().expect("weather.toml is not empty"),
            featured: Id::all().next().expect("breeds.toml is not empty"),
            raided_on: 0,
            raid: None,
            friends: 0,
            next_stray_at: clock.daylight + u64::from(ticks(raids().strays.first_after)),
            rabbits_seen: 0,
            combo: (0, 0),
            summary: None,
            offer: Vec::new(),
            fair: None,
        }
    }

    pub(in crate::sim) fn move_circle(&mut self, at: Option<Vec2>, field: Field) {
        self.circle = at.filter(|at| at.is_finite()).map(|at| field.wrap(at));
    }

    pub(in crate::sim) fn dismiss(&mut self) {
        if self.summary.take().is_none() {
            self.fair = None;
        }
    }

    pub(in crate::sim) fn is_possible(&self, clock: &Clock, field: Field) -> bool {
        const MOST: u32 = 20_000;
        let tomorrow = clock.daylight + Clock::day_length();
        let mut places = self.circle.iter().chain(self.trail.iter().map(|(at, _)| at));
        let raid_is_possible = self.raid.as_ref().is_none_or(|Raid { starts_at, burrows, tally, .. }| {
            *starts_at <= tomorrow
                && (1..=10).contains(&burrows.len())
                && burrows.iter().all(|&at| field.contains(at))
                && [tally.rabbits, tally.penned, tally.crops, tally.eaten].iter().all(|&count| count <= MOST)
        });
        raid_is_possible
            && places.all(|&at| field.contains(at))
            && self.trail.len() <= 100
            && self.offer.len() <= 10
            && self.friends.max(self.combo.1) <= MOST
    }
}

pub(super) fn fade_trail(mut state: ResMut<RaidState>, clock: Res<Clock>, estate: Res<Estate>) {
    state.trail.retain(|&(_, until)| until > clock.daylight);
    let lasts = ticks(estate.perk(Perk::Trail));
    if let Some(at) = state.circle.filter(|_| lasts > 0 && clock.daylight.is_multiple_of(TRAIL_TICKS)) {
        state.trail.push((at, clock.daylight + u64::from(lasts)));
    }
}
