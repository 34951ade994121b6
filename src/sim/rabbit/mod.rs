//! The rabbit: four states and eight edges, the same in the Meadow, on the farm and in a trial.

mod cuts;
mod eat;
mod flee;
mod habitat;
mod seek;
mod wander;

use bevy::prelude::*;
pub use cuts::Cuts;
pub use eat::Eat;
pub use flee::Flee;
pub use habitat::{Food, Habitat};
pub use seek::Seek;
use serde::{Deserialize, Serialize};
pub use wander::Wander;

use super::{field::Field, tick::Tick};
use crate::{
    fsm::{self, MachinePlugin},
    machine,
};

pub(super) fn plugin<H: Habitat>(app: &mut App) {
    app.add_plugins((
        MachinePlugin::<RabbitState, H>::new(Tick),
        wander::plugin::<H>,
        seek::plugin::<H>,
        eat::plugin::<H>,
        flee::plugin::<H>,
    ));
}

machine! {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    pub enum RabbitState as "rabbit" for any H: Habitat;
    body: Rabbit<H::Nature>, marked: Rabbit<H::Nature>, senses: H;

    Wander {
        enter: wander::set_off;
        => Flee if flee::is_threatened, "the circle touched it";
        => Seek if wander::sees_food, "saw a carrot";
    }
    Seek {
        => Flee if flee::is_threatened, "the circle touched it";
        => Wander if seek::lost_target, "the carrot is gone";
        => Eat if seek::reached_target, "reached the carrot";
    }
    Eat {
        enter: eat::sit_down;
        => Flee if flee::is_threatened, "the circle touched it";
        => Wander if eat::is_finished, "the carrot is finished";
    }
    Flee {
        => Wander if flee::is_safe, "got far enough away";
    }
}

/// A rabbit looks for food once in this many ticks.
pub const LOOK_EVERY: u32 = 8;

/// A rabbit's body. `N` is whatever else its habitat knows about it: nothing, in the Meadow.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rabbit<N: Send + Sync + 'static = ()> {
    pub id: u32,
    pub at: Vec2,
    /// A unit vector.
    pub heading: Vec2,
    /// How far it went in the latest tick.
    pub pace: f32,
    /// What rounding took from its steps so far. Without it, slow rabbits on wide fields never move.
    pub remainder: Vec2,
    pub nature: N,
}

impl<N: Send + Sync + 'static> Rabbit<N> {
    pub fn new(id: u32, at: Vec2, heading: Vec2, nature: N) -> Self {
        Self { id, at, heading, pace: 0.0, remainder: Vec2::ZERO, nature }
    }

    #[inline]
    pub fn hop(&mut self, field: Field, distance: f32) {
        let step = self.heading * distance + self.remainder;
        let landed = self.at + step;
        self.remainder = step - (landed - self.at);
        self.at = field.wrap(landed);
        self.pace = distance;
    }

    /// Where it was `lag` of a tick ago. Just after wrapping, that is a little outside the field.
    #[inline]
    pub fn earlier(&self, lag: f32) -> Vec2 {
        self.at - self.heading * (self.pace * lag)
    }

    /// Rabbits take turns, so that no tick pays for everyone's look.
    #[inline]
    fn looks_now(&self, tick: u64) -> bool {
        (tick as u32).wrapping_add(self.id).is_multiple_of(LOOK_EVERY)
    }
}

impl<N: Send + Sync + 'static> fsm::Body for Rabbit<N> {
    fn id(&self) -> u32 {
        self.id
    }
}
