//! Seek: go straight at the target, unless something better turns up.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Eat, Food, Habitat, Rabbit, RabbitState};
use crate::sim::{
    crowd::update_each,
    field::length,
    tick::{SECONDS_PER_TICK, Tick},
};
use crate::{
    because,
    fsm::{Check, MachineState, Phase, Verdict, systems_of},
};

pub(super) fn plugin<H: Habitat>(app: &mut App) {
    app.add_systems(Tick, seek::<H>.in_set(Phase::Act).in_set(systems_of::<RabbitState>()));
}

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Seek {
    pub food: Food,
    pub at: Vec2,
}

impl MachineState for Seek {}

#[inline]
pub(super) fn lost_target<H: Habitat>(seek: &Seek, rabbit: &Rabbit<H::Nature>, habitat: &H) -> impl Check {
    habitat.offers(rabbit, seek.food).not()
}

#[inline]
pub(super) fn reached_target<H: Habitat>(
    seek: &Seek,
    rabbit: &Rabbit<H::Nature>,
    habitat: &H,
) -> impl Verdict<Eat> {
    let (squared, reach) =
        (habitat.field().distance_squared(rabbit.at, seek.at), habitat.rules(rabbit).reach);
    because!(
        (squared <= reach * reach).then_some(Eat { food: seek.food }),
        "carrot {:.0}, reach {reach:.0}",
        squared.sqrt()
    )
}

fn seek<H: Habitat>(mut rabbits: Query<(&mut Rabbit<H::Nature>, &mut Seek)>, habitat: Res<H>) {
    let habitat = &*habitat;
    update_each(&mut rabbits, |rabbit, seek| {
        if rabbit.looks_now(habitat.now()) {
            *seek = habitat.best_food(rabbit, habitat.rules(rabbit).sight, Some(seek)).unwrap_or(*seek);
        }
        let way = habitat.field().way(rabbit.at, seek.at);
        let distance = length(way);
        let step = habitat.rules(rabbit).seek_speed * SECONDS_PER_TICK;
        if distance > 0.0 {
            rabbit.heading = way / distance;
        }
        if step < distance {
            habitat.walk(rabbit, step);
        } else {
            (rabbit.at, rabbit.pace) = (seek.at, distance);
        }
    });
}
