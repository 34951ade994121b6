//! The seasons, which share the year equally. They change how the farm looks and sounds, and no rule.

use serde::Deserialize;

use super::{
    Entry, Id, raids,
    table::{require, stored_in},
};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Season {
    pub name: String,
    pub label: String,
    pub about: String,
    /// Colours, as sRGB bytes with alpha.
    pub grass: [u8; 4],
    pub patches: [[u8; 4]; 2],
    pub wood: [u8; 4],
}

impl Season {
    pub fn on(day: u32) -> Id<Self> {
        let (mut all, days) = (Id::<Self>::all(), raids().day.fair_day);
        let index = day.saturating_sub(1) % days * all.len() as u32 / days;
        all.nth(index as usize).expect("seasons.toml is not empty")
    }

    pub fn first_day(season: Id<Self>) -> u32 {
        (1..=raids().day.fair_day).find(|&day| Self::on(day) == season).unwrap_or(1)
    }

    pub fn icon(&self) -> String {
        format!("season_{}", self.name)
    }

    pub fn trees(&self) -> [String; 3] {
        [1, 2, 3].map(|number| format!("{}_tree_{number}", self.name))
    }

    pub fn plants(&self) -> [String; 6] {
        [1, 2, 3, 4, 5, 6].map(|number| format!("{}_plant_{number}", self.name))
    }

    pub fn bush(&self) -> String {
        format!("{}_bush", self.name)
    }

    /// What floats by in the air.
    pub fn drift(&self) -> String {
        format!("{}_drift", self.name)
    }
}

impl Entry for Season {
    stored_in!(Season, "seasons.toml", "season");

    fn check(&self) -> Result<(), &'static str> {
        require(self.grass[3] == 255 && self.wood[3] == 255, "`grass` and `wood` must be opaque")
    }
}
