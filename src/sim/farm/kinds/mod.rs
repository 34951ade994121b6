//! The seven machines. They share the seven states and the `Unit` body, and differ only in their edges.
//!
//! Commands never set a state. They change the unit, and the edges follow from what is true of it.

mod animal;
mod conditions;
mod consumer;
mod decoration;
mod fish;
mod fruit;
mod machine;
mod plant;

use bevy::prelude::*;
pub(super) use consumer::Consumer;
pub(super) use decoration::Decoration;

use super::Clock;
use crate::sim::{
    content::Kind,
    fsm::{self, Diagram, States},
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        fsm::plugin::<plant::PlantState, Clock>,
        fsm::plugin::<animal::AnimalState, Clock>,
        fsm::plugin::<fish::FishState, Clock>,
        fsm::plugin::<machine::MachineState, Clock>,
        fsm::plugin::<consumer::ConsumerState, Clock>,
        fsm::plugin::<decoration::DecorationState, Clock>,
        fsm::plugin::<fruit::FruitState, Clock>,
    ));
}

pub fn diagram_of(kind: Kind) -> &'static Diagram {
    match kind {
        Kind::Plant => plant::PlantState::DIAGRAM,
        Kind::Animal => animal::AnimalState::DIAGRAM,
        Kind::Fish => fish::FishState::DIAGRAM,
        Kind::Machine => machine::MachineState::DIAGRAM,
        Kind::Consumer => consumer::ConsumerState::DIAGRAM,
        Kind::Decoration => decoration::DecorationState::DIAGRAM,
        Kind::Fruit => fruit::FruitState::DIAGRAM,
    }
}

/// Hands an entity to its kind's machine.
pub(super) fn mark(kind: Kind, entity: &mut EntityWorldMut) {
    match kind {
        Kind::Plant => entity.insert(plant::Plant),
        Kind::Animal => entity.insert(animal::Animal),
        Kind::Fish => entity.insert(fish::Fish),
        Kind::Machine => entity.insert(machine::Workshop),
        Kind::Consumer => entity.insert(Consumer),
        Kind::Decoration => entity.insert(Decoration),
        Kind::Fruit => entity.insert(fruit::Fruit),
    };
}

/// What every kind's file needs.
mod prelude {
    pub use bevy::prelude::Component;

    pub(super) use super::conditions::*;
    pub(super) use crate::sim::farm::states::{has_waited, wait};
    pub use crate::{
        machine,
        sim::farm::{Baking, Building, Clock, Disable, Free, Gain, Hungry, Mature, Unit},
    };
}
