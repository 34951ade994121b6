//! Eat: stand still and take one bite a tick.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Food, Habitat, Rabbit, RabbitState};
use crate::fsm::{Check, MachineState, Phase, systems_of};
use crate::sim::tick::Tick;

pub(super) fn plugin<H: Habitat>(app: &mut App) {
    app.add_systems(Tick, eat::<H>.in_set(Phase::Act).in_set(systems_of::<RabbitState>()));
}

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Eat {
    pub food: Food,
}

impl MachineState for Eat {}

pub(super) fn sit_down<H: Habitat>(_: &mut Eat, rabbit: &mut Rabbit<H::Nature>, _: &mut H) {
    rabbit.pace = 0.0;
}

#[inline]
pub(super) fn is_finished<H: Habitat>(eat: &Eat, rabbit: &Rabbit<H::Nature>, habitat: &H) -> impl Check {
    habitat.offers(rabbit, eat.food).not()
}

fn eat<H: Habitat>(rabbits: Query<(&Rabbit<H::Nature>, &Eat)>, habitat: ResMut<H>) {
    let habitat = habitat.into_inner();
    rabbits.iter().for_each(|(rabbit, eat)| habitat.bite(rabbit, eat.food));
}
