//! The numbers that a rabbit lives by.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::sim::{
    field::Field,
    toml_text::{Flaw, whole},
};

const TOP_SPEED: f32 = 10_000.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rules {
    pub rabbit_radius: f32,
    pub reach: f32,
    pub sight: f32,
    pub doom_radius: f32,
    pub safe_distance: f32,
    pub wander_speed: f32,
    pub seek_speed: f32,
    pub flee_speed: f32,
    #[serde(deserialize_with = "whole")]
    pub bites: u32,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            rabbit_radius: 12.0,
            reach: 18.0,
            sight: 150.0,
            doom_radius: 70.0,
            safe_distance: 200.0,
            wander_speed: 60.0,
            seek_speed: 110.0,
            flee_speed: 240.0,
            bites: 120,
        }
    }
}

/// One number of a set `T`, by name, for checks and sliders.
pub struct Rule<T> {
    pub name: &'static str,
    /// The span worth exploring. A file may go beyond it.
    pub slider: RangeInclusive<f32>,
    pub value: fn(&mut T) -> &mut f32,
}

pub const RULES: [Rule<Rules>; 8] = [
    Rule { name: "rabbit_radius", slider: 1.0..=60.0, value: |rules| &mut rules.rabbit_radius },
    Rule { name: "reach", slider: 1.0..=100.0, value: |rules| &mut rules.reach },
    Rule { name: "sight", slider: 0.0..=1000.0, value: |rules| &mut rules.sight },
    Rule { name: "doom_radius", slider: 5.0..=300.0, value: |rules| &mut rules.doom_radius },
    Rule { name: "safe_distance", slider: 10.0..=600.0, value: |rules| &mut rules.safe_distance },
    Rule { name: "wander_speed", slider: 1.0..=600.0, value: |rules| &mut rules.wander_speed },
    Rule { name: "seek_speed", slider: 1.0..=600.0, value: |rules| &mut rules.seek_speed },
    Rule { name: "flee_speed", slider: 1.0..=1200.0, value: |rules| &mut rules.flee_speed },
];

impl Rules {
    pub fn check(mut self, field: Field) -> Result<(), Flaw> {
        for Rule { name, value, .. } in RULES {
            let value = *value(&mut self);
            let (holds, range) = if name.ends_with("speed") {
                (value > 0.0 && value <= TOP_SPEED, "above 0 and at most 10,000")
            } else {
                (value >= 0.0 && value.is_finite(), "a finite number of 0 or more")
            };
            Flaw::unless(holds, &format!("rules.{name}"), || {
                format!("{name} is {value}, but must be {range}")
            })?;
        }
        Flaw::unless(self.bites > 0, "rules.bites", || "bites must be at least 1".into())?;
        let (safe, touch) = (self.safe_distance, self.doom_radius + self.rabbit_radius);
        Flaw::unless(safe > touch, "rules.safe_distance", || {
            format!("safe_distance is {safe}, but must be beyond doom_radius + rabbit_radius ({touch})")
        })?;
        let half = field.half_shorter_side();
        let culprit = if safe == Self::default().safe_distance { "field" } else { "rules.safe_distance" };
        Flaw::unless(safe < half, culprit, || {
            format!("safe_distance is {safe}, but must be under half the field's shorter side ({half})")
        })
    }

    /// The nearest rules that keep `safe_distance` between its two bounds on `field`.
    pub fn fitted(mut self, field: Field) -> Self {
        if self.check(field).is_err() {
            let furthest = field.half_shorter_side() * 0.99;
            self.rabbit_radius = self.rabbit_radius.min(furthest * 0.4);
            self.doom_radius = self.doom_radius.min(furthest * 0.9 - self.rabbit_radius);
            self.safe_distance =
                self.safe_distance.clamp((self.doom_radius + self.rabbit_radius) * 1.05, furthest);
        }
        self
    }
}
