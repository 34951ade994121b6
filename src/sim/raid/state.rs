//! The state of the player's war with the rabbits.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Pumpkin, Toolbelt};
use crate::sim::{
    base::{Clock, Estate, Summary},
    content::{Breed, Difficulty, Id, Night, Perk, Upgrade, Weather, raids},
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
    pub difficulty: Difficulty,
    pub weather: Id<Weather>,
    pub featured: Id<Breed>,
    /// The sun is up, but a raid has kept the new day's business waiting.
    pub dawn_is_due: bool,
    pub plan: Plan,
    /// The last day on which a raid was called.
    pub raided_on: u32,
    pub raid: Option<Raid>,
    /// Extra raiders, invited by those who got home full.
    pub friends: u32,
    pub next_stray_at: u64,
    pub rabbits_seen: u32,
    /// When the last rabbit was penned, and how many have come in without a break.
    pub combo: (u64, u32),
    /// Ticks until the hutch's door is clear, and the second hutch's.
    pub doors_busy: [f32; 2],
    pub pumpkin: Pumpkin,
    pub tools: Toolbelt,
    pub played: Vec<Played>,
    pub summary: Option<Summary>,
    pub offer: Vec<Id<Upgrade>>,
}

/// A night that is over.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Played {
    pub day: u32,
    pub stars: u32,
    /// The rivals score at this difficulty.
    pub called_on: Difficulty,
    /// The stars score at this one.
    pub easiest: Difficulty,
}

impl Played {
    pub fn on(difficulty: Difficulty, day: u32, stars: u32) -> Self {
        Self { day, stars, called_on: difficulty, easiest: difficulty }
    }
}

/// Where a day's raid will come up.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Plan {
    pub day: u32,
    pub burrows: Vec<Vec2>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Raid {
    /// The end of the warning, on the daylight clock.
    pub starts_at: u64,
    pub called_on: Difficulty,
    pub waves: Vec<Wave>,
    /// The plots that have been eaten. A slow crop is knocked back only once a night.
    pub spoiled: Vec<u32>,
    pub tally: Summary,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Wave {
    pub burrow: Vec2,
    pub starts_at: u64,
    pub rabbits: u32,
    /// How many of them have come out.
    pub out: u32,
}

impl RaidState {
    /// Where the next rabbit of the raid will come out.
    pub fn next_burrow(&self) -> Option<Vec2> {
        let waves = self.raid.iter().flat_map(|raid| &raid.waves);
        waves.filter(|wave| wave.out < wave.rabbits).min_by_key(|wave| wave.starts_at).map(|wave| wave.burrow)
    }

    pub fn new(clock: &Clock) -> Self {
        Self {
            circle: None,
            trail: Vec::new(),
            difficulty: default(),
            weather: Id::all().next().expect("weather.toml is not empty"),
            featured: Id::all().next().expect("breeds.toml is not empty"),
            dawn_is_due: false,
            plan: default(),
            raided_on: 0,
            raid: None,
            friends: 0,
            next_stray_at: clock.daylight + u64::from(ticks(raids().strays.first_after)),
            rabbits_seen: 0,
            combo: (0, 0),
            doors_busy: [0.0; 2],
            pumpkin: default(),
            tools: default(),
            played: Vec::new(),
            summary: None,
            offer: Vec::new(),
        }
    }

    pub fn is_calm(&self) -> bool {
        self.difficulty == Difficulty::Calm
    }

    /// Whether the first wave is out, and the raid not yet over.
    pub fn is_under_way(&self, clock: &Clock) -> bool {
        self.raid.as_ref().is_some_and(|raid| raid.starts_at <= clock.daylight)
    }

    pub fn stars_on(&self, day: u32) -> Option<u32> {
        self.played.iter().rfind(|night| night.day == day).map(|night| night.stars)
    }

    /// How many rabbits have gone into the hutch without a break, if they are still going.
    pub fn streak(&self, now: u64) -> u32 {
        super::streak(self.combo, now)
    }

    pub(in crate::sim) fn tally(&mut self) -> Option<&mut Summary> {
        self.raid.as_mut().map(|raid| &mut raid.tally)
    }

    pub(in crate::sim) fn set_difficulty(&mut self, difficulty: Difficulty) {
        self.difficulty = difficulty;
        self.tally().into_iter().for_each(|tally| tally.difficulty = tally.difficulty.min(difficulty));
    }

    pub(in crate::sim) fn move_circle(&mut self, at: Option<Vec2>, field: Field) {
        self.circle = at.filter(|at| at.is_finite()).map(|at| field.wrap(at));
    }

    pub(in crate::sim) fn is_possible(&self, clock: &Clock, field: Field) -> bool {
        const MOST: u32 = 20_000;
        let soon = clock.daylight + u64::from(ticks(3600.0));
        let mut places =
            self.circle.iter().chain(self.trail.iter().map(|(at, _)| at)).chain(&self.plan.burrows);
        let is_possible = |wave: &Wave| {
            field.contains(wave.burrow)
                && wave.starts_at <= soon
                && wave.out <= wave.rabbits
                && wave.rabbits <= MOST
        };
        let raid_is_possible = self.raid.as_ref().is_none_or(|Raid { starts_at, waves, tally, .. }| {
            *starts_at <= soon
                && (1..=Night::MOST_WAVES as usize).contains(&waves.len())
                && waves.iter().all(is_possible)
                && tally.is_possible()
        });
        raid_is_possible
            && places.all(|&at| field.contains(at))
            && self.summary.as_ref().is_none_or(Summary::is_possible)
            && self.played.iter().all(|night| night.stars <= Summary::MOST_STARS)
            && self.tools.is_possible(soon, field)
            && self.pumpkin.bites.max(self.pumpkin.gnawed) <= 1_000_000
            && self.doors_busy.iter().all(|ticks| (0.0..=1000.0).contains(ticks))
            && self.trail.len() <= 100
            && self.offer.len() <= 10
            && self.friends.max(self.combo.1) <= MOST
            && self.combo.0 <= soon
    }
}

pub(super) fn fade_trail(mut state: ResMut<RaidState>, clock: Res<Clock>, estate: Res<Estate>) {
    state.trail.retain(|&(_, until)| until > clock.daylight);
    let lasts = ticks(estate.perk(Perk::Trail));
    if let Some(at) = state.circle.filter(|_| lasts > 0 && clock.daylight.is_multiple_of(TRAIL_TICKS)) {
        state.trail.push((at, clock.daylight + u64::from(lasts)));
    }
}
