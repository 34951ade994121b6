//! The numbers in `farm.toml` and `raids.toml`. The files say what each one means.

use std::{collections::BTreeMap, sync::LazyLock};

use bevy::math::IVec2;
use serde::{Deserialize, de::DeserializeOwned};

use super::{ContentError, Design, Good, Goods, Id, Task};
use crate::sim::{rabbit::Rules, toml_text};

static ECONOMY: LazyLock<Result<Economy, ContentError>> =
    LazyLock::new(|| load("farm.toml", include_str!("../../../assets/data/farm.toml")));
static RAIDS: LazyLock<Result<Raids, ContentError>> =
    LazyLock::new(|| load("raids.toml", include_str!("../../../assets/data/raids.toml")));

pub fn economy() -> &'static Economy {
    ECONOMY.as_ref().expect("content is checked at start-up")
}

pub fn raids() -> &'static Raids {
    RAIDS.as_ref().expect("content is checked at start-up")
}

pub(super) fn check() -> Result<(), ContentError> {
    ECONOMY.as_ref().and(RAIDS.as_ref()).map(|_| ()).map_err(Clone::clone)
}

pub(super) fn load<T: DeserializeOwned>(file: &'static str, text: &str) -> Result<T, ContentError> {
    toml_text::parse(text).map_err(|error| ContentError { file, cause: error.to_string() })
}

/// Declares plain tables of numbers, in which a misspelt key is an error.
macro_rules! tables {
    ($($Table:ident { $($key:ident: $Type:ty),+ $(,)? })+) => {$(
        #[derive(Debug, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct $Table { $(pub $key: $Type),+ }
    )+};
}

tables! {
    Economy { levels: Vec<u32>, stores: Stores, crops: Crops, machines: Machines, trade: Trade, road: Road, start: Start }
    Stores { silo: u32, barn: u32, expansion: u32, first_cost: Goods, more_cost: Goods }
    Crops {
        free_seed: Id<Good>, seed_markup: u32, fewest_plots: u32, fertiliser_seconds: f32, slow_seconds: f32,
        stages: u32, fruit: Vec<u32>,
    }
    Machines { slots: u32, most_slots: u32, slot_cost: Goods, adoption: Task }
    Trade {
        orders: usize, discard_seconds: f32, order_pay: f32, buyer_pay: f32, xp_for_each_coin: f32, worth: u32,
        worth_each_level: u32, buyers_from_level: u32, stall_seconds: f32, stall_markup: f32, stall_count: u32,
        refund: f32,
    }
    Road {
        car_every: [f32; 2], speed: f32, acceleration: f32, gap: f32, pause_seconds: f32, turn_seconds: f32,
        cargo_seconds: f32,
    }
    Start {
        stock: Goods, ripe: Id<Good>, clearing: [IVec2; 2], obstacles: BTreeMap<Id<Design>, u32>,
        units: Vec<(Id<Design>, IVec2)>,
    }

    Raids {
        day: Day, rules: Rules, senses: Senses, raid: Raid, burrows: Burrows, strays: Strays, hutch: Hutch,
        scarecrow: Scarecrow, lure: Lure, cars: Cars, dog: Dog, fair: Fair,
    }
    Day { seconds: f32, dawn_hour: f32, dusk_hour: f32, fair_day: u32, great_every: u32 }
    Senses { scent: f32, bunching: f32, cornered_seconds: f32 }
    Raid {
        warning_seconds: f32, seconds: f32, waves: u32, wave_seconds: f32, rabbits: f32, rabbits_each_appeal: f32,
        most_friends: u32, quiet_share: f32, great_rabbits: u32, great_rabbits_each_day: u32, fair_rabbits: u32,
        appetite: f32, featured_share: f32, burrower_share: f32, straggle_seconds: f32,
    }
    Burrows { from_edges: f32, from_crops: [f32; 2], from_hutch: f32, mouth: f32 }
    Strays { first_after: f32, every: [f32; 2], stay: f32 }
    Hutch {
        seats: u8, from_edges: f32, pull: f32, pull_degrees: f32, doorstep: f32, bounty: f32, bounty_each_level: f32,
        crowd_bounties: f32, xp: u32, combo_seconds: f32, combo_bonus: f32, longest_combo: u32,
    }
    Scarecrow { radius: f32, safe_distance: f32, seconds: f32 }
    Lure { appeal: f32, bites: u32 }
    Cars { radius: f32, safe_distance: f32 }
    Dog {
        radius: f32, safe_distance: f32, walk_speed: f32, run_speed: f32, work_hours: [f32; 2], stamina: f32,
        work_drain: f32, refill: f32, guard_radius: f32, too_many: usize, crowd_radius: f32, hide_seconds: f32,
        dig_seconds: f32, find: [u32; 2],
    }
    Fair { coins_earned: f32, rabbits_penned: f32, goods_met: f32, level: f32, ribbons: Vec<(u32, String)> }
}

impl Economy {
    pub fn top_level(&self) -> u32 {
        self.levels.len() as u32 + 1
    }
}
