//! Scenario files: a meadow's setup as TOML. `docs/meadow.md` describes the keys.

use bevy::math::Vec2;
use serde::{Deserialize, Serialize};

use super::{Ecology, MOST_THINGS, Meadow};
use crate::sim::rabbit::Cuts;
use crate::sim::{
    field::Field,
    rules::Rules,
    toml_text::{self, Flaw, TextError, grouped, whole},
};

pub const MOST_BYTES: usize = 10_000_000;
pub const LONGEST_SIDE: f32 = 1_000_000.0;
/// Up to this many things, a saved setup lists each one. Beyond it, it gives counts to scatter.
const MOST_LISTED: usize = 500;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Scenario {
    #[serde(deserialize_with = "whole")]
    pub seed: u64,
    #[serde(deserialize_with = "whole")]
    pub ticks: u64,
    #[serde(skip_serializing_if = "Cuts::is_empty")]
    pub cut: Cuts,
    pub field: Field,
    pub rules: Rules,
    pub scatter: Scatter,
    pub ecology: Ecology,
    #[serde(rename = "rabbit", skip_serializing_if = "Vec::is_empty")]
    pub rabbits: Vec<PlacedRabbit>,
    #[serde(rename = "carrot", skip_serializing_if = "Vec::is_empty")]
    pub carrots: Vec<PlacedCarrot>,
    #[serde(rename = "circle", skip_serializing_if = "Vec::is_empty")]
    pub circles: Vec<CircleCue>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Scatter {
    #[serde(deserialize_with = "whole")]
    pub rabbits: u64,
    #[serde(deserialize_with = "whole")]
    pub carrots: u64,
    pub regrow: bool,
}

/// `[x, y]`. A rabbit or a carrot without one is placed at random.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<f32>")]
pub struct Place(pub [f32; 2]);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlacedRabbit {
    pub at: Option<Place>,
    /// In degrees.
    pub heading: Option<f32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlacedCarrot {
    pub at: Option<Place>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CircleCue {
    #[serde(default, deserialize_with = "whole")]
    pub tick: u64,
    pub at: Option<Place>,
}

#[derive(Debug, thiserror::Error)]
pub enum ScenarioError {
    #[error("the file is over the limit of 10 MB for a scenario")]
    TooLarge,
    #[error("the file is not UTF-8 text ({0}); save it as UTF-8")]
    NotText(#[from] std::str::Utf8Error),
    #[error(transparent)]
    Text(#[from] TextError),
}

impl Default for Scenario {
    fn default() -> Self {
        Self {
            seed: 0,
            ticks: 600,
            cut: Cuts::default(),
            field: Field::default(),
            rules: Rules::default(),
            scatter: Scatter::default(),
            ecology: Ecology::default(),
            rabbits: Vec::new(),
            carrots: Vec::new(),
            circles: Vec::new(),
        }
    }
}

impl Scenario {
    pub fn parse(bytes: &[u8]) -> Result<Self, ScenarioError> {
        if bytes.len() > MOST_BYTES {
            return Err(ScenarioError::TooLarge);
        }
        let text = std::str::from_utf8(bytes)?;
        let scenario: Self = toml_text::parse(text)?;
        scenario.check().map_err(|flaw| flaw.locate(text))?;
        Ok(scenario)
    }

    pub fn check(&self) -> Result<(), Flaw> {
        for (name, side) in [("width", self.field.width), ("height", self.field.height)] {
            Flaw::unless((1.0..=LONGEST_SIDE).contains(&side), &format!("field.{name}"), || {
                format!("the field's {name} is {side}, but must be from 1 to the limit of 1,000,000")
            })?;
        }
        for (name, scattered, listed) in [
            ("rabbits", self.scatter.rabbits, self.rabbits.len()),
            ("carrots", self.scatter.carrots, self.carrots.len()),
        ] {
            let count = scattered.saturating_add(listed as u64);
            Flaw::unless(count <= MOST_THINGS.into(), &format!("scatter.{name}"), || {
                format!("{} {name} are over the limit of {}", grouped(count), grouped(MOST_THINGS))
            })?;
        }
        self.rules.check(self.field)?;
        self.ecology.check()?;
        self.check_places("rabbit", self.rabbits.iter().map(|rabbit| rabbit.at))?;
        self.check_places("carrot", self.carrots.iter().map(|carrot| carrot.at))?;
        self.check_places("circle", self.circles.iter().map(|circle| circle.at))?;
        match self
            .rabbits
            .iter()
            .position(|rabbit| rabbit.heading.is_some_and(|degrees| !degrees.is_finite()))
        {
            Some(index) => Err(Flaw {
                key: format!("rabbit.{index}.heading"),
                cause: format!("the heading of rabbit {index} must be a finite number of degrees"),
            }),
            None => Ok(()),
        }
    }

    fn check_places(&self, thing: &str, places: impl Iterator<Item = Option<Place>>) -> Result<(), Flaw> {
        let mut outside = places.enumerate().filter_map(|(index, at)| Some((index, Vec2::from(at?))));
        let Some((index, at)) = outside.find(|&(_, at)| !self.field.contains(at)) else { return Ok(()) };
        let Field { width, height } = self.field;
        let cause =
            format!("{thing} {index} is at {at}, outside the field: 0 <= x < {width} and 0 <= y < {height}");
        Err(Flaw { key: format!("{thing}.{index}.at"), cause })
    }

    /// The setup that starts a meadow like this one.
    pub fn of(meadow: &Meadow) -> Self {
        let pasture = meadow.pasture();
        let mut scenario = Self {
            seed: pasture.seed,
            ticks: meadow.ticks,
            circles: meadow.script.clone(),
            cut: pasture.cut,
            field: pasture.field,
            rules: pasture.rules,
            ecology: pasture.ecology,
            scatter: Scatter { regrow: pasture.regrow, ..Scatter::default() },
            ..Self::default()
        };
        let (rabbits, carrots) = (meadow.population(), pasture.carrots.count());
        if rabbits + carrots > MOST_LISTED {
            (scenario.scatter.rabbits, scenario.scatter.carrots) = (rabbits as u64, carrots as u64);
            return scenario;
        }
        let place = |at: Vec2| Some(Place(at.floor().into()));
        scenario.carrots = pasture.carrots.iter().map(|(at, _)| PlacedCarrot { at: place(at) }).collect();
        for (_, rabbit, _) in meadow.rabbits() {
            let heading = Some(rabbit.heading.to_angle().to_degrees().round());
            scenario.rabbits.push(PlacedRabbit { at: place(rabbit.at), heading });
        }
        scenario
    }

    pub fn to_toml(&self) -> String {
        toml::to_string(self).expect("plain data")
    }
}

impl TryFrom<Vec<f32>> for Place {
    type Error = String;

    fn try_from(numbers: Vec<f32>) -> Result<Self, String> {
        let count = numbers.len();
        numbers
            .try_into()
            .map(Self)
            .map_err(|_| format!("a place is two numbers, [x, y], but this has {count}"))
    }
}

impl From<Place> for Vec2 {
    fn from(place: Place) -> Self {
        place.0.into()
    }
}
