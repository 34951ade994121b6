//! The chain of goals that teaches the game.

use serde::{Deserialize, Serialize};

use super::{
    Design, Entry, Good, Id,
    table::{require, stored_in},
};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Goal {
    pub name: String,
    pub hint: String,
    pub until: Milestone,
    pub points_at: Option<Aim>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Milestone {
    Made(Id<Good>, u32),
    /// As `Made`, or until rabbits have left none ripe.
    Harvested(Id<Good>, u32),
    Owns(Id<Design>, u32),
    Did(Deed, u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Aim {
    Unit(Id<Design>),
    /// Across every unit of this design.
    Swipe(Id<Design>),
    /// From behind a rabbit, towards the hutch.
    Rabbit,
    Shop,
}

/// Something that the farm's records count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Deed {
    Sow,
    Feed,
    Deliver,
    Serve,
    Pen,
    Defend,
    LoseCrop,
    Fair,
    Water,
    Shove,
}

impl Entry for Goal {
    stored_in!(Goal, "goals.toml", "goal");

    fn check(&self) -> Result<(), &'static str> {
        check_hint(&self.hint)
    }
}

pub(super) fn check_hint(hint: &str) -> Result<(), &'static str> {
    require(hint.split_whitespace().count() <= 8, "its hint is longer than eight words")
}
