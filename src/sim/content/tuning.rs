//! The numbers in `farm.toml`, `raids.toml`, `fair.toml` and `yard.toml`, and the range of each. The files say what they mean.

use std::{collections::BTreeMap, ops::RangeInclusive};

use bevy::math::IVec2;

use super::{Checked, DataFile, Design, Good, Goods, Id, Task, data_file, tables};
use crate::sim::{field::Field, rules::Rules, toml_text::Flaw};

pub static ECONOMY: DataFile<Economy> = data_file!("farm.toml");
pub static RAIDS: DataFile<Raids> = data_file!("raids.toml");

pub static FAIR: DataFile<Fair> = data_file!("fair.toml");
pub static YARD: DataFile<Yard> = data_file!("yard.toml");

pub fn fair() -> &'static Fair {
    &FAIR
}

pub fn yard() -> &'static Yard {
    &YARD
}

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
        stall_count: u32 = SOME, refund: f32 = SHARE, request_pay: f32 = 1.0..=100.0, request_hours: Vec<f32> = HOUR,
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
        day: Day, rules: Rules, senses: Senses, raid: Raid, stars: Stars, difficulty: Difficulties,
        pumpkin: Pumpkin, jostle: Jostle, burrows: Burrows, strays: Strays, hutch: Hutch,
        scarecrow: Scarecrow, lure: Lure, lantern: Lantern, cars: Cars,
    }
    Day {
        seconds: f32 = 60.0..=3600.0, dawn_hour: f32 = 0.0..=11.0, dusk_hour: f32 = 13.0..=23.0, fair_day: u32 = 2..=10_000, hardest_year: u32 = 1..=10,
    }
    Senses { scent: f32 = SHARE, bunching: f32 = SHARE, alarm: f32 = 0.0..=0.95, gathering_speed: f32 = SPEED, cornered_seconds: f32 = SECONDS }
    Raid {
        warning_seconds: f32 = 1.0..=60.0, rabbits: f32 = 1.0..=50.0, rabbits_each_day: f32 = 0.0..=6.0,
        most_friends: u32 = 0..=100, first_pace: f32 = 0.1..=1.0, full_pace_day: u32 = 2..=100, stay_seconds: f32 = 1.0..=120.0, featured_share: f32 = SHARE,
        burrower_share: f32 = SHARE, faster_each_year: f32 = SHARE, straggle_seconds: f32 = SECONDS,
    }
    Stars {
        most_damage: [f32; 3] = SHARE, damage_each_bite: f32 = SHARE, sown_share: f32 = 0.01..=1.0,
        escape_share: f32 = SHARE, choices: [usize; 4] = 1..=4, rare_choices: [usize; 4] = 0..=4,
    }
    Difficulties { calm: Hardness, gentle: Hardness, usual: Hardness, wild: Hardness }
    Hardness { rabbits: f32 = 0.1..=1.5, speed: f32 = 0.1..=3.0, bites: f32 = 0.1..=10.0, points: f32 = FACTOR, rivals: f32 = FACTOR }
    Pumpkin {
        site: IVec2, first_grams: u32 = SOME, dawn_grams: u32 = COUNT, water_grams: u32 = COUNT,
        fertiliser_grams: u32 = COUNT, appeal: f32 = 0.1..=1000.0, seats: u32 = 1..=12, bite_seconds: f32 = SECONDS,
        bite_share: f32 = SHARE, most_bites: u32 = COUNT, usual_day_grams: u32 = COUNT,
    }
    Jostle { most_push: f32 = 0.1..=15.0, slack: f32 = 0.1..=10.0 }
    Burrows {
        from_edges: f32 = 0.0..=500.0, from_crops: [f32; 2] = 0.0..=2000.0, from_hutch: f32 = DISTANCE,
        apart: f32 = DISTANCE, mouth: f32 = DISTANCE,
    }
    Strays { first_after: f32 = SECONDS, every: [f32; 2] = SECONDS, stay: f32 = SECONDS }
    Hutch {
        seats: u8 = 1..=10, from_edges: f32 = 0.0..=450.0, pull: f32 = DISTANCE, pull_degrees: f32 = 0.0..=180.0,
        doorstep: f32 = DISTANCE, bounty: f32 = FACTOR, bounty_each_level: f32 = 0.0..=100.0,
        door_rate: f32 = 1.0..=1000.0, herd: u32 = SOME,
        crowd_bounties: [f32; 2] = FACTOR, xp: u32 = COUNT, combo_seconds: f32 = SECONDS, combo_bonus: f32 = SHARE,
        longest_combo: u32 = 0..=100,
    }
    Scarecrow { radius: f32 = DISTANCE, safe_distance: f32 = DISTANCE, seconds: f32 = SECONDS }
    Lure { appeal: f32 = 0.1..=1000.0, seats: u32 = 1..=50, bites: u32 = 1..=1_000_000 }
    Lantern { reach: f32 = DISTANCE, turn_seconds: f32 = SECONDS, flight: f32 = DISTANCE }
    Cars { radius: f32 = DISTANCE, safe_distance: f32 = DISTANCE }
    Fair {
        star: f32 = FACTOR, last_night_star: f32 = 0.0..=10_000.0, pumpkin_kg: f32 = FACTOR, exhibits: Exhibits,
        favourite: Favourite, rivals: Rivals,
    }
    Exhibits {
        tables: usize = 1..=4, count: u32 = SOME, points: u32 = 1..=100, fancy: u32 = 1..=10,
        fancy_levels: [u32; 2] = SOME,
    }
    Favourite { plain: u32 = COUNT, each_day: u32 = COUNT, most_days: u32 = COUNT }
    Rivals { last_night_share: f32 = SHARE, luck: f32 = SHARE, keener_each_year: f32 = SHARE }
    Yard { names: Vec<String>, coat_chance: f32 = SHARE, room: usize = 1..=8, alike: usize = 1..=8, helpers: Helpers }
    Helpers {
        levels: Vec<u32> = SOME, speed: f32 = 1.0..=3000.0, work_seconds: f32 = SECONDS, basket: u32 = SOME,
        rest_seconds: f32 = SECONDS, plenty_of_a_crop: u32 = SOME, plenty: u32 = SOME,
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
