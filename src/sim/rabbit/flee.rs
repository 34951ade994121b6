//! Flee: run from whatever is frightening until it is far enough behind.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Habitat, Rabbit, RabbitState};
use crate::fsm::{Check, MachineState, Phase, systems_of};
use crate::sim::{
    crowd::update_each,
    tick::{SECONDS_PER_TICK, Tick},
};

/// A rabbit that stays within this distance of one spot is getting nowhere.
const CORNER: f32 = 60.0;

pub(super) fn plugin<H: Habitat>(app: &mut App) {
    app.add_systems(Tick, flee::<H>.in_set(Phase::Act).in_set(systems_of::<RabbitState>()));
}

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Flee {
    /// The spot that it has not got away from, and for how many ticks.
    pub corner: Vec2,
    pub cornered_for: u32,
}

impl MachineState for Flee {}

#[inline]
pub(super) fn is_threatened<S, H: Habitat>(_: &S, rabbit: &Rabbit<H::Nature>, habitat: &H) -> impl Check {
    habitat.threatens(rabbit)
}

#[inline]
pub(super) fn is_safe<H: Habitat>(flee: &Flee, rabbit: &Rabbit<H::Nature>, habitat: &H) -> impl Check {
    habitat.is_safe(rabbit, flee)
}

fn flee<H: Habitat>(mut rabbits: Query<(&mut Rabbit<H::Nature>, &mut Flee)>, habitat: Res<H>) {
    let habitat = &*habitat;
    update_each(&mut rabbits, |rabbit, flee| {
        let (heading, furthest) = habitat.escape(rabbit);
        rabbit.heading = heading;
        habitat.walk(rabbit, (habitat.rules(rabbit).flee_speed * SECONDS_PER_TICK).min(furthest));
        if habitat.field().distance_squared(flee.corner, rabbit.at) > CORNER * CORNER {
            *flee = Flee { corner: rabbit.at, cornered_for: 0 };
        }
        flee.cornered_for = flee.cornered_for.saturating_add(1);
    });
}
