//! The Meadow: rabbits, carrots and the circle, and nothing else.

mod carrots;
mod command;
mod ecology;
mod grid;
mod pasture;
pub mod scenario;
mod sketch;
mod workload;

use bevy::prelude::*;
pub use carrots::Carrots;
pub use command::Command;
pub use ecology::{Ecology, Energy, RATES};
pub use pasture::Pasture;
pub use scenario::Scenario;
pub use workload::Workload;
use xxhash_rust::xxh3::Xxh3;

use super::{
    Simulation,
    fsm::{self, State},
    rabbit::{self, Eat, Flee, Rabbit, RabbitState, Seek, Wander},
    tick::Engine,
};

/// The most rabbits, and the most carrots, that a meadow holds.
pub const MOST_THINGS: u32 = 2_000_000;

#[derive(Resource)]
pub struct Meadow {
    engine: Engine,
}

impl Simulation for Meadow {
    fn world(&self) -> &World {
        &self.engine.world
    }

    fn tick(&mut self) {
        self.engine.tick();
    }
}

impl Meadow {
    /// Sets up a scenario that has passed [`Scenario::check`].
    pub fn new(scenario: &Scenario) -> Self {
        let mut engine = Engine::new(|app| {
            app.insert_resource(Pasture::new(scenario));
            app.add_plugins((pasture::plugin, rabbit::plugin::<Pasture>, ecology::plugin));
        });
        command::populate(&mut engine.world, scenario);
        Self { engine }
    }

    pub fn command(&mut self, command: Command) {
        command.apply(&mut self.engine.world);
    }

    pub fn pasture(&self) -> &Pasture {
        self.world().resource()
    }

    /// The rabbits in state `S`, one slice for each table.
    pub fn rabbits_in<S: State>(&self) -> Vec<&[Rabbit]> {
        let world = self.world();
        let Some(mut query) = world.try_query_filtered::<&Rabbit, With<S>>() else { return Vec::new() };
        query.contiguous_iter(world).expect("states are table components").collect()
    }

    /// How many rabbits are in each state, in the order of the rabbit's diagram.
    pub fn census(&self) -> [usize; 4] {
        [
            self.rabbits_in::<Wander>(),
            self.rabbits_in::<Seek>(),
            self.rabbits_in::<Eat>(),
            self.rabbits_in::<Flee>(),
        ]
        .map(|tables| tables.iter().map(|rabbits| rabbits.len()).sum())
    }

    /// Every rabbit, in id order.
    pub fn rabbits(&self) -> Vec<(Entity, &Rabbit, RabbitState)> {
        fsm::all(self.world())
    }

    /// A fingerprint of the whole state.
    pub fn hash(&self) -> String {
        let mut hasher = Xxh3::new();
        let mut bytes = serde_json::to_vec(self.pasture()).expect("plain data");
        for (entity, rabbit, state) in self.rabbits() {
            let energy = self.world().get::<Energy>(entity);
            serde_json::to_writer(&mut bytes, &(rabbit, state, energy)).expect("plain data");
            hasher.update(&bytes);
            bytes.clear();
        }
        hasher.update(&bytes);
        format!("{:016x}", hasher.digest())
    }
}
