//! The rare coats that a common rabbit may wear.

use serde::Deserialize;

use super::{
    Entry,
    table::{require, stored_in},
};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Coat {
    pub name: String,
    pub label: String,
    pub about: String,
    pub day: u32,
    pub weight: f32,
    /// At the fair.
    pub points: u32,
}

impl Entry for Coat {
    stored_in!(Coat, "coats.toml", "coat");

    fn check(&self) -> Result<(), &'static str> {
        require(self.weight > 0.0 && self.points <= 10_000, "it needs a weight, and at most 10,000 points")
    }
}
