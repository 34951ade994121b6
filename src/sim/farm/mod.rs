//! The farm: it puts the units and the creatures together, and owns the commands and the snapshot.

mod away;
mod command;
mod goals;
mod layout;
mod snapshot;
mod survey;
mod validate;

use bevy::prelude::*;
pub use command::FarmCommand;
pub use snapshot::Snapshot;

use super::{
    base::{self, Report, Reports},
    content::{self, ContentError, Kind},
    fair,
    rabbit::RabbitState,
    raid,
    tick::Engine,
    units::{self, diagram_of},
};
use crate::fsm::{Diagram, StateEnum};

#[derive(Resource)]
pub struct Farm {
    pub(super) engine: Engine,
}

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((base::plugin, units::plugin, snapshot::creatures_plugin, fair::plugin, goals::plugin));
}

/// Loads every data file. Call it once at start-up, so that a mistake in one is a message and not a panic.
pub fn check_data() -> Result<(), ContentError> {
    content::check().and_then(|()| snapshot::check_creature_data())
}

/// Every state machine in the game, the rabbit's first.
pub fn diagrams() -> impl Iterator<Item = &'static Diagram> {
    let units = Kind::ALL.map(diagram_of);
    let others = snapshot::creature_diagrams().filter(|&diagram| diagram != RabbitState::DIAGRAM);
    [RabbitState::DIAGRAM].into_iter().chain(units).chain(others)
}

impl Farm {
    /// A new player's farm.
    pub fn new(seed: u64) -> Self {
        Self::restore(layout::first_day(seed))
    }

    /// Carries on from a snapshot that has passed [`Snapshot::check`].
    pub fn restore(snapshot: Snapshot) -> Self {
        Self::assemble(snapshot, plugin)
    }

    pub(super) fn assemble(snapshot: Snapshot, plugin: fn(&mut App)) -> Self {
        let mut farm = Self { engine: Engine::new(plugin) };
        snapshot.unpack(&mut farm.engine.world);
        farm.look_around();
        farm
    }

    /// Brings what the rabbits sense up to date without a tick, so that a paused lens is right.
    pub fn look_around(&mut self) {
        raid::look_around(&mut self.engine.world);
    }

    /// Everything that has been reported since the last call.
    pub fn take_reports(&mut self) -> Vec<Report> {
        std::mem::take(&mut self.engine.world.resource_mut::<Reports>())
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot::of(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        fsm::Phase,
        sim::{base::Estate, tick::Tick},
    };

    #[test]
    fn no_two_systems_of_a_farm_share_data_without_an_order() {
        Farm::new(0).engine.tick();
    }

    #[test]
    #[should_panic(expected = "conflicting data access")]
    fn a_system_that_takes_no_turn_is_refused() {
        let with_a_stray_system = |app: &mut App| {
            app.add_plugins(plugin).add_systems(Tick, (|_: ResMut<Estate>| {}).in_set(Phase::Settle));
        };
        Farm::assemble(Farm::new(0).snapshot(), with_a_stray_system).engine.tick();
    }
}
