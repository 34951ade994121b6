//! The farms that the player is up against at the fair.

use serde::Deserialize;

use super::{
    Entry,
    table::{require, stored_in},
};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rival {
    pub name: String,
    pub label: String,
    /// For a first year on Usual, before luck.
    pub points: u32,
    /// A line for each season.
    pub ahead: Vec<String>,
    pub behind: Vec<String>,
    pub won: String,
    pub lost: String,
}

impl Rival {
    pub fn face(&self) -> String {
        format!("face_{}", self.name)
    }
}

impl Entry for Rival {
    stored_in!(Rival, "rivals.toml", "rival");

    fn check(&self) -> Result<(), &'static str> {
        require((1..=1_000_000).contains(&self.points), "`points` must be from 1 to 1,000,000")?;
        let seasons = super::Id::<super::Season>::all().len();
        require(self.ahead.len() == seasons && self.behind.len() == seasons, "it needs lines for each season")
    }
}
