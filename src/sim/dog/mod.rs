//! The dog: it works in the morning, meditates in the afternoon, and drives rabbits to the hutch.

mod states;
mod yard;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use states::*;
pub use states::{Chase, Deliver, Meditate, Rest, Retreat, Work};
pub(super) use yard::finds_plugin;
pub use yard::{BOWL, Yard};

use super::{
    farm::{FIELD, Raiding},
    fsm::{self, systems_of},
    tick::{SECONDS_PER_TICK, Tick},
};
use crate::machine;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((yard::plugin, states::plugin, fsm::plugin::<DogState, Yard>));
    app.configure_sets(Tick, systems_of::<DogState>().in_set(Raiding));
}

machine! {
    #[derive(Debug, Serialize, Deserialize)]
    pub enum DogState as "dog";
    body: Dog, marked: Dog, senses: Yard;

    Meditate {
        => Chase if can_chase, "a rabbit near the crops";
        => Work if can_work, "it is past 8:00";
    }
    Work {
        => Deliver if has_dug_enough, "found coins";
        => Chase if can_chase, "a rabbit near the crops";
        => Rest if is_tired, "out of stamina";
        => Meditate if is_off_duty, "it is past 12:00";
    }
    Deliver {
        enter: pick_up_find;
        uninterruptible until has_delivered;
        => Chase if can_chase, "a rabbit near the crops";
        => Work if can_work, "delivered";
        => Meditate if has_delivered, "done for the day";
    }
    Chase {
        => Retreat if is_outnumbered, "outnumbered";
        => Rest if is_tired, "out of stamina";
        => Meditate if crops_are_safe, "the crops are safe";
    }
    Rest {
        => Meditate if is_rested, "stamina is back";
    }
    Retreat {
        => Meditate if has_hidden, "safe in the kennel";
    }
}

#[derive(Component, Clone, Debug, Serialize, Deserialize)]
pub struct Dog {
    pub at: Vec2,
    /// Its move in the latest tick.
    pub step: Vec2,
    /// From 0 to 1.
    pub stamina: f32,
    /// Coins in its mouth.
    pub find: u32,
}

impl fsm::Body for Dog {
    fn id(&self) -> u32 {
        0
    }
}

impl Dog {
    pub fn new(at: Vec2) -> Self {
        Self { at, step: Vec2::ZERO, stamina: 1.0, find: 0 }
    }

    pub(super) fn is_possible(&self) -> bool {
        FIELD.contains(self.at)
            && self.step.length() < 100.0
            && (0.0..=1.0).contains(&self.stamina)
            && self.find <= 100_000
    }

    /// Takes one step, and says whether it is there. It jumps fences, and never leaves the screen.
    fn go_to(&mut self, goal: Vec2, speed: f32) -> bool {
        let goal = goal.clamp(Vec2::ZERO, FIELD.size() - 1.0);
        let next = self.at.move_towards(goal, speed * SECONDS_PER_TICK);
        (self.step, self.at) = (next - self.at, next);
        next == goal
    }

    /// Gains or loses a tick's stamina, at `rate` times the cost of chasing.
    fn refresh(&mut self, rate: f32, yard: &Yard) {
        self.stamina = (self.stamina + rate * SECONDS_PER_TICK / yard.stamina_seconds).clamp(0.0, 1.0);
    }
}
