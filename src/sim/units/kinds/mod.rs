//! The seven machines. They share the seven states and the `Unit` body, and differ in their edges and
//! in the component that marks them.
//!
//! Commands never set a state. They change the unit, and the edges follow from what is true of it.

mod animal;
mod conditions;
pub mod consumer;
mod decoration;
mod fish;
mod fruit;
mod machine;
pub mod plant;

pub use animal::Animal;
use bevy::prelude::*;
pub use consumer::{Consumer, ConsumerState};
pub use decoration::Decoration;
pub use fish::{Fish, FishState};
pub use fruit::{Fruit, FruitState};
pub use machine::Workshop;
pub use plant::Plant;

use crate::{
    fsm::{Diagram, MachinePlugin, StateEnum},
    sim::{base::Clock, content::Kind, tick::Tick},
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        MachinePlugin::<plant::PlantState, Clock>::new(Tick),
        MachinePlugin::<animal::AnimalState, Clock>::new(Tick),
        MachinePlugin::<FishState, Clock>::new(Tick),
        MachinePlugin::<machine::WorkshopState, Clock>::new(Tick),
        MachinePlugin::<ConsumerState, Clock>::new(Tick),
        MachinePlugin::<decoration::DecorationState, Clock>::new(Tick),
        MachinePlugin::<FruitState, Clock>::new(Tick),
    ));
    app.add_observer(plant::harvest).add_observer(fruit::revive);
    app.add_observer(consumer::expect_vehicle).add_observer(consumer::receive_vehicle);
}

/// What a state of a kind's machine means, in plain words. Other machines' states have plain names already.
pub fn meaning_of(diagram: &Diagram, state: &str) -> Option<&'static str> {
    Kind::ALL.into_iter().find(|&kind| diagram_of(kind) == diagram)?.label_in(state)
}

pub fn diagram_of(kind: Kind) -> &'static Diagram {
    match kind {
        Kind::Plant => plant::PlantState::DIAGRAM,
        Kind::Animal => animal::AnimalState::DIAGRAM,
        Kind::Fish => FishState::DIAGRAM,
        Kind::Machine => machine::WorkshopState::DIAGRAM,
        Kind::Consumer => ConsumerState::DIAGRAM,
        Kind::Decoration => decoration::DecorationState::DIAGRAM,
        Kind::Fruit => FruitState::DIAGRAM,
    }
}

/// What every kind's file needs.
mod prelude {
    pub use bevy::prelude::*;

    pub(super) use super::conditions::*;
    pub(super) use crate::sim::units::states::{has_waited, wait};
    pub use crate::{
        because,
        fsm::Check,
        machine,
        sim::{
            base::Clock,
            units::{Baking, Building, Disable, Free, Gain, Hungry, Mature, Unit},
        },
    };
}
