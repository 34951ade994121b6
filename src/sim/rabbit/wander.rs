//! Wander: amble along, turn now and then, and keep an eye out for food.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Habitat, Rabbit, RabbitState, Seek};
use crate::fsm::{Because, MachineState, Phase, Verdict, systems_of};
use crate::sim::{
    crowd::update_each,
    tick::{SECONDS_PER_TICK, Tick},
};

pub(super) fn plugin<H: Habitat>(app: &mut App) {
    app.add_systems(Tick, wander::<H>.in_set(Phase::Act).in_set(systems_of::<RabbitState>()));
}

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Wander {
    /// Ticks until the next heading.
    pub turn_in: u8,
}

const TURN_EVERY: u8 = 120;

impl Wander {
    /// With a whole spell ahead of it.
    pub const FRESH: Self = Self { turn_in: TURN_EVERY };

    /// Part of the way through a spell, so that a crowd does not turn in step.
    pub fn out_of_step(id: u32, now: u64) -> Self {
        Self { turn_in: TURN_EVERY - ((now + u64::from(id)) % u64::from(TURN_EVERY)) as u8 }
    }
}

impl MachineState for Wander {
    fn ticks_left(&self, _now: u64) -> Option<u64> {
        Some(self.turn_in.into())
    }
}

pub(super) fn set_off<H: Habitat>(wander: &mut Wander, rabbit: &mut Rabbit<H::Nature>, habitat: &mut H) {
    *wander = Wander::out_of_step(rabbit.id, habitat.now());
}

#[inline]
pub(super) fn sees_food<H: Habitat>(
    _: &Wander,
    rabbit: &Rabbit<H::Nature>,
    habitat: &H,
) -> impl Verdict<Seek> {
    let (sight, look) = (habitat.rules(rabbit).sight, |sight| habitat.best_food(rabbit, sight, None));
    let seen = if rabbit.looks_now(habitat.now()) { look(sight) } else { None };
    Because(seen, move || match look(sight).or_else(|| look(f32::MAX)) {
        Some(food) => {
            format!("nearest carrot {:.0}, sight {sight:.0}", habitat.field().distance(rabbit.at, food.at))
        }
        None => format!("no carrot, sight {sight:.0}"),
    })
}

fn wander<H: Habitat>(mut rabbits: Query<(&mut Rabbit<H::Nature>, &mut Wander)>, habitat: Res<H>) {
    let habitat = &*habitat;
    update_each(&mut rabbits, |rabbit, wander| {
        if wander.turn_in == 0 {
            rabbit.heading = habitat.roam(rabbit);
            *wander = Wander::FRESH;
        }
        wander.turn_in -= 1;
        habitat.walk(rabbit, habitat.rules(rabbit).wander_speed * SECONDS_PER_TICK);
    });
}
