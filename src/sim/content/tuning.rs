//! The numbers in `farm.toml` and `raids.toml`, and the range of each. The files say what they mean.

use std::{collections::BTreeMap, ops::RangeInclusive};

use bevy::math::IVec2;

use super::{Checked, DataFile, Design, Good, Goods, Id, Task, data_file, tables};
use crate::sim::{field::Field, rules::Rules, toml_text::Flaw};

pub static ECONOMY: DataFile<Economy> = data_file!("farm.toml");
pub static RAIDS: DataFile<Raids> = data_file!("raids.toml");

pub fn economy() -> &'static Economy {
    &ECONOMY
}

pub fn raids() -> &'static Raids {
    &RAIDS
}

pub const SECONDS: RangeInclusive<f32> = 0.05..=3600.0;
pub const DISTANCE: RangeInclusive<f32> = 1.0..=540.0;
pub const SPEED: RangeInclusive<f32> = 1.0..=5000.0;
pub const HOUR: RangeInclusive<f32> = 0.0..=24.0;
pub const SHARE: RangeInclusive<f32> = 0.0..=1.0;
pub const FACTOR: RangeInclusive<f32> = 0.0..=1000.0;
pub const COUNT: RangeInclusive<u32> = 0..=10_000;
const SOME: RangeInclusive<u32> = 1..=10_000;

tables! {
    Economy {
        levels: Vec<u32> = 1..=Goods::MOST, stores: Stores, crops: Crops, machines: Machines, trade: Trade, road: Road,
        start: Start,
    }
    Stores { silo: u32 = SOME, barn: u32 = SOME, expansion: u32 = SOME, first_cost: Goods, more_cost: Goods }
    Crops {
        free_seed: Id<Good>, seed_markup: u32 = 2..=100, fewest_plots: u32 = SOME, fertiliser_seconds: f32 = SECONDS,
        slow_seconds: f32 = SECONDS, stages: u32 = 1..=3, fruit: Vec<u32> = SOME,
    }
    Machines { slots: u32 = 1..=20, most_slots: u32 = 1..=20, slot_cost: Goods, adoption: Task }
    Trade {
        orders: usize = 1..=20, discard_seconds: f32 = SECONDS, order_pay: f32 = 1.0..=100.0,
        buyer_pay: f32 = 1.0..=100.0, xp_for_each_coin: f32 = FACTOR, worth: u32 = SOME, worth_each_level: u32 = COUNT,
        buyers_from_level: u32 = SOME, stall_seconds: f32 = SECONDS, stall_markup: f32 = 1.0..=10.0,
        stall_count: u32 = SOME, refund: f32 = SHARE,
    }
    Road {
        car_every: [f32; 2] = SECONDS, speed: f32 = SPEED, acceleration: f32 = SPEED, gap: f32 = 1.0..=100.0,
        pause_seconds: f32 = SECONDS, turn_seconds: f32 = SECONDS, cargo_seconds: f32 = SECONDS,
    }
    Start {
        stock: Goods, ripe: Id<Good>, clearing: [IVec2; 2], obstacles: BTreeMap<Id<Design>, u32>,
        units: Vec<(Id<Design>, IVec2)>,
    }

    Raids {
        day: Day, rules: Rules, senses: Senses, raid: Raid, burrows: Burrows, strays: Strays, hutch: Hutch,
        scarecrow: Scarecrow, lure: Lure, cars: Cars, fair: Fair,
    }
    Day {
        seconds: f32 = 60.0..=3600.0, dawn_hour: f32 = 0.0..=11.0, dusk_hour: f32 = 13.0..=23.0, fair_day: u32 = SOME,
        great_every: u32 = 2..=1000,
    }
    Senses { scent: f32 = SHARE, bunching: f32 = SHARE, cornered_seconds: f32 = SECONDS }
    Raid {
        warning_seconds: f32 = 1.0..=60.0, seconds: f32 = SECONDS, waves: u32 = 1..=10, wave_seconds: f32 = SECONDS,
        rabbits: f32 = FACTOR, rabbits_each_appeal: f32 = 0.0..=10.0, most_friends: u32 = 0..=1000,
        quiet_share: f32 = SHARE, great_rabbits: u32 = 0..=5000, great_rabbits_each_day: u32 = 0..=100,
        fair_rabbits: u32 = COUNT, appetite: f32 = SHARE, featured_share: f32 = SHARE, burrower_share: f32 = SHARE,
        straggle_seconds: f32 = SECONDS,
    }
    Burrows {
        from_edges: f32 = 0.0..=500.0, from_crops: [f32; 2] = 0.0..=2000.0, from_hutch: f32 = DISTANCE,
        mouth: f32 = DISTANCE,
    }
    Strays { first_after: f32 = SECONDS, every: [f32; 2] = SECONDS, stay: f32 = SECONDS }
    Hutch {
        seats: u8 = 1..=20, from_edges: f32 = 0.0..=450.0, pull: f32 = DISTANCE, pull_degrees: f32 = 0.0..=180.0,
        doorstep: f32 = DISTANCE, bounty: f32 = FACTOR, bounty_each_level: f32 = 0.0..=100.0,
        crowd_bounties: f32 = FACTOR, xp: u32 = COUNT, combo_seconds: f32 = SECONDS, combo_bonus: f32 = SHARE,
        longest_combo: u32 = 0..=100,
    }
    Scarecrow { radius: f32 = DISTANCE, safe_distance: f32 = DISTANCE, seconds: f32 = SECONDS }
    Lure { appeal: f32 = 0.1..=1000.0, bites: u32 = 1..=1_000_000 }
    Cars { radius: f32 = DISTANCE, safe_distance: f32 = DISTANCE }
    Fair {
        coins_earned: f32 = FACTOR, rabbits_penned: f32 = FACTOR, goods_met: f32 = FACTOR, level: f32 = FACTOR,
        ribbons: Vec<(u32, String)>,
    }
}

impl Checked for Goods {}

impl Checked for Task {
    fn check(&self, key: &str) -> Result<(), Flaw> {
        super::Numbers::check_within(&self.seconds, 0.0..=86_400.0, &format!("{key}.seconds"))
    }
}

impl Checked for Rules {
    fn check(&self, _: &str) -> Result<(), Flaw> {
        Rules::check(*self, Field::default())
    }
}

impl Economy {
    pub fn top_level(&self) -> u32 {
        self.levels.len() as u32 + 1
    }
}
