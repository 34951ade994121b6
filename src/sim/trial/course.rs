//! A trial's file. `docs/trials.md` describes the keys.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Chart, Ground, Letter, Pen};
use crate::sim::{
    base::{Looks, TILE, Tile},
    content::{Breed, Coat, Effect, HerdingTool, Id, Season},
    rabbit::Cuts,
    tick::ticks,
    toml_text::{self, Flaw, TextError, grouped, whole},
};

pub const MOST_BYTES: usize = 64_000;
pub const LONGEST_SECONDS: f32 = 300.0;
const MOST_RABBITS: u64 = 3000;
const MOST_STEPS: usize = 100;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Course {
    pub title: String,
    #[serde(default)]
    pub idea: String,
    #[serde(rename = "map")]
    pub chart: Chart,
    #[serde(default)]
    pub medals: Times,
    #[serde(default, rename = "herd")]
    pub(super) herds: BTreeMap<Letter, Herd>,
    #[serde(default)]
    pub tools: Vec<Id<HerdingTool>>,
    #[serde(default)]
    pub cut: Cuts,
    #[serde(default)]
    pub rules: CourseRules,
    pub season: Option<Id<Season>>,
    pub hour: Option<f32>,
    #[serde(default)]
    pub plan: Vec<Step>,
    /// Only the campaign's trials have one.
    #[serde(skip)]
    pub name: Option<&'static str>,
    #[serde(skip)]
    pub text: String,
}

/// In seconds. The time for bronze is the trial's limit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Times {
    pub gold: f32,
    pub silver: f32,
    pub bronze: f32,
}

impl Default for Times {
    fn default() -> Self {
        Self { gold: 20.0, silver: 40.0, bronze: 120.0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Medal {
    Bronze,
    Silver,
    Gold,
}

impl Medal {
    pub const BEST_FIRST: [Self; 3] = [Self::Gold, Self::Silver, Self::Bronze];
}

impl Times {
    pub fn ticks_for(self, medal: Medal) -> u32 {
        ticks([self.bronze, self.silver, self.gold][medal as usize])
    }

    pub fn medal_for(self, taken: u32) -> Option<Medal> {
        Medal::BEST_FIRST.into_iter().find(|&medal| taken <= self.ticks_for(medal))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CourseRules {
    #[serde(deserialize_with = "whole")]
    pub slips: u32,
    #[serde(deserialize_with = "whole")]
    pub spare: u32,
    pub door_rate: f32,
    pub car_seconds: f32,
    pub gate_seconds: f32,
    pub tool_seconds: f32,
}

impl Default for CourseRules {
    fn default() -> Self {
        Self { slips: 0, spare: 0, door_rate: 12.0, car_seconds: 3.0, gate_seconds: 4.0, tool_seconds: 10.0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Herd {
    /// At each of its signs.
    #[serde(deserialize_with = "whole")]
    pub count: u32,
    breed: Option<Id<Breed>>,
    coat: Option<Id<Coat>>,
    pub mood: Mood,
    /// When it comes out of a burrow. At 0 it is on the field from the start.
    pub after: f32,
    pub stays_out: bool,
}

impl Default for Herd {
    fn default() -> Self {
        Self { count: 1, breed: None, coat: None, mood: Mood::Calm, after: 0.0, stays_out: false }
    }
}

impl Herd {
    pub fn looks(&self) -> Looks {
        Looks { breed: self.breed.unwrap_or(Looks::default().breed), coat: self.coat }
    }
}

/// What a herd does when it is left alone.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mood {
    Calm,
    Homing,
    Hungry,
    Left,
    Right,
    Up,
    Down,
}

/// One step of the way that a bot plays a trial.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Step {
    pub herd: Option<Letter>,
    pub to: Option<Spot>,
    pub at: Option<Spot>,
    pub tool: Option<Id<HerdingTool>>,
    pub seconds: Option<f32>,
    pub again: bool,
}

/// Column and row, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub struct Spot(f32, f32);

impl Spot {
    pub fn middle(self) -> Vec2 {
        (Vec2::new(self.0, self.1) - 0.5) * TILE
    }
}

#[derive(Debug, thiserror::Error)]
pub enum CourseError {
    #[error("the file is over the limit of 64 KB for a trial")]
    TooLarge,
    #[error("the file is not UTF-8 text ({0}); save it as UTF-8")]
    NotText(#[from] std::str::Utf8Error),
    #[error(transparent)]
    Text(#[from] TextError),
}

impl Course {
    pub fn parse(bytes: &[u8]) -> Result<Self, CourseError> {
        if bytes.len() > MOST_BYTES {
            return Err(CourseError::TooLarge);
        }
        let text = std::str::from_utf8(bytes)?;
        let course: Self = toml_text::parse(text)?;
        course.check_ranges().and_then(|()| course.check_cast()).map_err(|flaw| flaw.locate(text))?;
        Ok(Self { text: text.into(), ..course })
    }

    pub fn herd(&self, letter: Letter) -> Herd {
        self.herds.get(&letter).copied().unwrap_or_default()
    }

    /// Each sign for rabbits, row by row.
    pub fn starts(&self) -> impl Iterator<Item = (Tile, Letter)> {
        let start =
            |(tile, ground)| if let Ground::Rabbits(letter) = ground { Some((tile, letter)) } else { None };
        self.chart.tiles().filter_map(start)
    }

    fn count(&self, counts: impl Fn(&Herd) -> bool) -> u64 {
        self.starts()
            .map(|(_, letter)| self.herd(letter))
            .filter(counts)
            .map(|herd| u64::from(herd.count))
            .sum()
    }

    pub fn rabbits(&self) -> u32 {
        self.count(|_| true) as u32
    }

    /// How many have to be penned.
    pub fn needed(&self) -> u32 {
        (self.count(|herd| !herd.stays_out) as u32).saturating_sub(self.rules.spare)
    }

    pub fn limit(&self) -> u32 {
        self.medals.ticks_for(Medal::Bronze)
    }

    /// A herd that has a pen of its own belongs in no other.
    pub fn takes(&self, pen: Option<&Pen>, letter: Letter) -> bool {
        let own = self.chart.pens.iter().any(|pen| pen.only_for == Some(letter)).then_some(letter);
        !self.herd(letter).stays_out && pen.is_none_or(|pen| pen.only_for == own)
    }

    /// Whether anything here can cost a slip.
    pub fn has_slips(&self) -> bool {
        let is_turned_away = |letter| self.chart.pens.iter().any(|pen| !self.takes(Some(pen), letter));
        self.chart.has(Ground::Bed)
            || self.chart.has(Ground::King)
            || self.starts().any(|start| is_turned_away(start.1))
    }

    fn check_ranges(&self) -> Result<(), Flaw> {
        let within = |key: &str, value: f32, least: f32, most: f32| {
            Flaw::unless((least..=most).contains(&value), key, || {
                format!("{key} is {value}, but must be from {least} to {most}")
            })
        };
        for (key, text, least, most) in [("title", &self.title, 1, 30), ("idea", &self.idea, 0, 80)] {
            let fits =
                (least..=most).contains(&text.trim().chars().count()) && !text.contains(char::is_control);
            Flaw::unless(fits, key, || format!("{key} must be one line of {least} to {most} characters"))?;
        }
        let (Times { gold, silver, bronze }, rules) = (self.medals, self.rules);
        within("medals.gold", gold, 1.0, LONGEST_SECONDS)?;
        within("medals.silver", silver, gold, LONGEST_SECONDS)?;
        within("medals.bronze", bronze, silver, LONGEST_SECONDS)?;
        within("hour", self.hour.unwrap_or(0.0), 0.0, 24.0)?;
        within("rules.slips", rules.slips as f32, 0.0, 99.0)?;
        within("rules.door_rate", rules.door_rate, 1.0, 600.0)?;
        within("rules.car_seconds", rules.car_seconds, 1.0, 60.0)?;
        within("rules.gate_seconds", rules.gate_seconds, 1.0, 60.0)?;
        within("rules.tool_seconds", rules.tool_seconds, 1.0, LONGEST_SECONDS)?;
        for (letter, herd) in &self.herds {
            within(&format!("herd.{}.count", letter.sign()), herd.count as f32, 1.0, MOST_RABBITS as f32)?;
            within(&format!("herd.{}.after", letter.sign()), herd.after, 0.0, bronze)?;
        }
        Flaw::unless(self.plan.len() <= MOST_STEPS, "plan", || {
            format!("a plan has a limit of {MOST_STEPS} steps")
        })?;
        let size = self.chart.map.tiles.as_vec2();
        for (place, step) in self.plan.iter().enumerate() {
            within(&format!("plan.{place}.seconds"), step.seconds.unwrap_or(0.0), 0.0, LONGEST_SECONDS)?;
            for Spot(column, row) in step.to.into_iter().chain(step.at) {
                let is_on_the_map = (1.0..=size.x).contains(&column) && (1.0..=size.y).contains(&row);
                Flaw::unless(is_on_the_map, &format!("plan.{place}"), || {
                    format!("column {column}, row {row} is not on the map")
                })?;
            }
        }
        Ok(())
    }

    /// That everything which is named is there, and that there is something to do.
    fn check_cast(&self) -> Result<(), Flaw> {
        let (chart, rabbits) = (&self.chart, self.count(|_| true));
        Flaw::unless(rabbits <= MOST_RABBITS, "herd", || {
            format!("{} rabbits are over the limit of {}", grouped(rabbits), grouped(MOST_RABBITS))
        })?;
        let described = self.herds.keys().map(|&letter| (format!("herd.{}", letter.sign()), letter));
        let planned =
            self.plan.iter().enumerate().filter_map(|(at, step)| Some((format!("plan.{at}"), step.herd?)));
        let penned = chart.pens.iter().filter_map(|pen| Some(("map".into(), pen.only_for?)));
        for (key, letter) in described.chain(planned).chain(penned) {
            let is_there = chart.has(Ground::Rabbits(letter));
            Flaw::unless(is_there, &key, || format!("the map has no rabbits `{}`", letter.sign()))?;
        }
        for (tile, letter) in self.starts().filter(|&(_, letter)| !self.herd(letter).stays_out) {
            Flaw::unless(chart.pens.iter().any(|pen| self.takes(Some(pen), letter)), "map", || {
                format!("the map's row {}, column {}: these rabbits have no pen", tile.y + 1, tile.x + 1)
            })?;
        }
        Flaw::unless(self.needed() > 0 || chart.has(Ground::King), "map", || {
            "there is no rabbit to pen, and no King to see off".into()
        })?;
        Flaw::unless(chart.has(Ground::Pumpkin) || !chart.has(Ground::King), "map", || {
            "the King needs a pumpkin, `@`, to make for".into()
        })?;
        let is_two = matches!(self.tools[..], [first, second] if first != second);
        Flaw::unless(self.tools.len() < 2 || is_two, "tools", || {
            "a trial has two different tools at most".into()
        })?;
        let has_whistle = self.tools.iter().any(|tool| tool.effect == Effect::Whistle);
        Flaw::unless(chart.has(Ground::Kennel) || !has_whistle, "tools", || {
            "the whistle needs a kennel, `&`, on the map".into()
        })?;
        let stray =
            self.plan.iter().position(|step| step.tool.is_some_and(|tool| !self.tools.contains(&tool)));
        Flaw::unless(stray.is_none(), &format!("plan.{}", stray.unwrap_or(0)), || {
            "the plan uses a tool that is not in `tools`".into()
        })
    }
}
