//! What makes one night differ from another: its kind, its breeds, its weather and the difficulty.

use serde::{Deserialize, Serialize};

use super::{
    Entry, Id, raids,
    table::{require, stored_in},
    tuning::Hardness,
};

fn one<N: From<u8>>() -> N {
    1.into()
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Night {
    pub name: String,
    pub label: String,
    pub about: String,
    picture: Option<String>,
    days: Vec<u32>,
    #[serde(default)]
    pub great: bool,
    #[serde(default)]
    pub king: bool,
    pub rabbits: f32,
    #[serde(default)]
    pub layout: Layout,
    pub burrows: u32,
    pub waves: u32,
    #[serde(default = "one")]
    pub together: u32,
    pub apart: f32,
    #[serde(default = "one")]
    pub pour: f32,
    pub gather: f32,
    pub breed: Option<Id<Breed>>,
    #[serde(default)]
    pub breed_share: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Layout {
    #[default]
    Scattered,
    Around,
    Edge,
}

impl Night {
    pub const MOST_WAVES: u32 = 20;

    pub fn on(day: u32) -> Id<Self> {
        let of_the_month = day.saturating_sub(1) % raids().day.fair_day + 1;
        let listed = Id::<Self>::all().find(|night| night.days.contains(&of_the_month));
        listed.or(Id::all().next()).expect("nights.toml is not empty")
    }

    pub fn picture(&self) -> String {
        self.picture.clone().unwrap_or_else(|| format!("night_{}", self.name))
    }
}

impl Entry for Night {
    stored_in!(Night, "nights.toml", "night");

    fn check(&self) -> Result<(), &'static str> {
        let counts = [self.burrows, self.waves, self.together];
        require(
            counts.iter().all(|count| (1..=Self::MOST_WAVES).contains(count)),
            "its counts must be from 1 to 20",
        )?;
        require((0.1..=30.0).contains(&self.rabbits), "`rabbits` must be from 0.1 to 30")?;
        require(
            [self.apart, self.pour, self.gather].iter().all(|time| (0.0..=60.0).contains(time)),
            "its times must be from 0 to 60 s",
        )
    }
}

/// From the easiest up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Difficulty {
    /// Rabbits come only when the bell is rung.
    Calm,
    Gentle,
    #[default]
    Usual,
    Wild,
}

impl Difficulty {
    pub const ALL: [Self; 4] = [Self::Calm, Self::Gentle, Self::Usual, Self::Wild];

    pub fn hardness(self) -> &'static Hardness {
        let all = &raids().difficulty;
        [&all.calm, &all.gentle, &all.usual, &all.wild][self as usize]
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Breed {
    pub name: String,
    pub label: String,
    pub about: String,
    /// The day of its first raid.
    pub day: u32,
    pub weight: f32,
    /// Never the night's featured breed.
    #[serde(default)]
    pub rare: bool,
    #[serde(default)]
    pub burrows: bool,
    #[serde(default = "one")]
    pub speed: f32,
    #[serde(default = "one")]
    pub nerve: f32,
    #[serde(default = "one")]
    pub bunching: f32,
    #[serde(default = "one")]
    pub bounty: f32,
    #[serde(default = "one")]
    pub size: f32,
    #[serde(default)]
    pub dodge: f32,
    #[serde(default = "one")]
    pub chew: u64,
    #[serde(default = "one")]
    pub meals: u32,
    #[serde(default)]
    pub only_pumpkin: bool,
}

impl Entry for Breed {
    stored_in!(Breed, "breeds.toml", "breed");

    fn check(&self) -> Result<(), &'static str> {
        require(self.weight > 0.0 && self.speed > 0.0, "`weight` and `speed` must be above 0")?;
        require((0.3..=1.65).contains(&self.size), "`size` must be from 0.3 to 1.65")?;
        require(self.chew > 0 && self.meals > 0, "`chew` and `meals` must be at least 1")?;
        require(self.nerve > 0.0 && self.nerve <= 1.0, "`nerve` must be above 0 and at most 1")
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weather {
    pub name: String,
    pub label: String,
    pub about: String,
    pub sky: Option<Sky>,
    #[serde(default = "one")]
    pub speed: f32,
    #[serde(default = "one")]
    pub sight: f32,
    #[serde(default = "one")]
    pub safe_distance: f32,
    #[serde(default = "one")]
    pub scent: f32,
    #[serde(default = "one")]
    pub rabbits: f32,
}

/// What drifts across the field.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sky {
    Drops,
    Leaves,
    Mist,
    Sparkles,
}

impl Entry for Weather {
    stored_in!(Weather, "weather.toml", "weather");

    fn check(&self) -> Result<(), &'static str> {
        let factors = [self.speed, self.sight, self.safe_distance, self.scent, self.rabbits];
        require(
            factors.iter().all(|factor| (0.5..=2.0).contains(factor)),
            "each number must be from 0.5 to 2",
        )
    }
}
