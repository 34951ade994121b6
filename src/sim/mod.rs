//! The simulation: everything that decides what happens, and nothing that shows it.
//!
//! A [`meadow::Meadow`] or a [`farm::Farm`] owns its Bevy `World`s. Commands go in, reports come
//! out, and everyone else gets `&World`, so watching cannot change the game.

pub mod chance;
pub mod content;
pub mod crowd;
pub mod dog;
pub mod doom;
pub mod farm;
pub mod field;
pub mod fsm;
pub mod gallery;
pub mod meadow;
pub mod rabbit;
pub mod raid;
mod simulation;
pub mod tick;
pub mod toml_text;
pub mod vehicle;

pub use simulation::{Simulation, Subject};
pub use tick::TICKS_PER_SECOND;

/// Every state machine in the game.
pub fn diagrams() -> impl Iterator<Item = &'static fsm::Diagram> {
    use content::Kind::*;
    use fsm::States;
    let units = [Plant, Animal, Fish, Machine, Consumer, Decoration, Fruit].map(farm::diagram_of);
    let others = [vehicle::CarState::DIAGRAM, vehicle::VehicleState::DIAGRAM, dog::DogState::DIAGRAM];
    [rabbit::RabbitState::DIAGRAM].into_iter().chain(units).chain(others)
}
