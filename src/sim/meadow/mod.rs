//! The Meadow: rabbits, carrots and the circle, and nothing else.
//!
//! Swapping a component needs a whole `World` to itself, so one world could use only one core. A large
//! crowd is therefore split into [`warren`]s: worlds that tick side by side, and read the same [`Pasture`].

mod carrots;
mod command;
mod ecology;
mod grid;
mod pasture;
mod population;
pub mod scenario;
mod sketch;
mod tree;
mod warren;
mod workload;

use std::sync::Arc;

use bevy::prelude::*;
pub use carrots::Carrots;
pub use command::MeadowCommand;
pub use ecology::{Ecology, Energy, RATES};
pub use pasture::Pasture;
pub use scenario::Scenario;
use warren::Outlook;
pub use warren::WARREN;
pub use workload::Workload;
use xxhash_rust::xxh3::xxh3_64;

use super::{
    Simulation, Subject,
    crowd::spread,
    field::Field,
    rabbit::{Eat, Flee, Rabbit, RabbitState, Seek, Wander},
    tick::Engine,
};
use crate::fsm::{self, MachineState, Transition};

/// The most rabbits, and the most carrots, that a meadow holds.
pub const MOST_THINGS: u32 = 2_000_000;

#[derive(Resource)]
pub struct Meadow {
    pasture: Arc<Pasture>,
    warrens: Vec<Engine>,
    transitions: Vec<Transition>,
    /// The scenario's circle moves and its length, for when the setup is saved again.
    script: Vec<scenario::CircleCue>,
    ticks: u64,
}

impl Simulation for Meadow {
    fn engines(&self) -> &[Engine] {
        &self.warrens
    }

    fn tick(&mut self) {
        self.change_pasture(Pasture::begin_tick);
        spread(&mut self.busiest_first(), |warren| warren.tick());

        let (mut bites, mut parents) = (Vec::new(), Vec::new());
        self.transitions.clear();
        for warren in &mut self.warrens {
            self.transitions.extend_from_slice(warren.transitions());
            let outlook = warren.world.resource_mut::<Outlook>().into_inner();
            bites.append(&mut outlook.bites);
            parents.append(&mut outlook.parents);
        }
        self.change_pasture(|pasture| pasture.end_tick(bites.into_iter()));
        parents.sort_unstable_by_key(|&(id, _)| id);
        self.spawn_rabbits(parents.into_iter().map(|(_, at)| (Some(at), None)));
    }

    fn transitions(&self) -> &[Transition] {
        &self.transitions
    }

    fn field(&self) -> Field {
        self.pasture.field
    }

    fn subjects(&self, most: usize) -> Vec<Subject> {
        // The first warren has the eldest, unless they have starved.
        let mut some: Vec<_> = <dyn Simulation>::each::<Rabbit>(self).take(WARREN).collect();
        some.sort_unstable_by_key(|(_, rabbit)| rabbit.id);
        some.into_iter().take(most).map(|(subject, _)| subject).collect()
    }

    fn name_of(&self, subject: Subject) -> Option<String> {
        Some(format!("Rabbit {}", self.find(subject)?.get::<Rabbit>()?.id))
    }

    fn place_of(&self, subject: Subject, lag: f32) -> Option<Vec2> {
        Some(self.find(subject)?.get::<Rabbit>()?.earlier(lag))
    }

    fn nearest_creature(&self, at: Vec2) -> Option<(Subject, f32)> {
        let rabbits = <dyn Simulation>::each::<Rabbit>(self);
        rabbits.map(|(subject, rabbit)| (subject, rabbit.at.distance(at))).min_by(|a, b| a.1.total_cmp(&b.1))
    }
}

impl Meadow {
    /// Sets up a scenario that has passed [`Scenario::check`].
    pub fn new(scenario: &Scenario) -> Self {
        let pasture = Arc::new(Pasture::new(scenario));
        let mut meadow = Self {
            pasture,
            warrens: Vec::new(),
            transitions: Vec::new(),
            script: scenario.circles.clone(),
            ticks: scenario.ticks,
        };
        meadow.populate(scenario);
        meadow
    }

    pub fn pasture(&self) -> &Pasture {
        &self.pasture
    }

    /// How long its scenario asks to be run for.
    pub fn planned_ticks(&self) -> u64 {
        self.ticks
    }

    /// Takes the pasture back from every warren, changes it, and lends it out again.
    fn change_pasture(&mut self, change: impl FnOnce(&mut Pasture)) {
        self.warrens.iter_mut().for_each(|warren| warren.world.resource_mut::<Outlook>().give_back());
        change(Arc::get_mut(&mut self.pasture).expect("only the warrens share it"));
        for warren in &mut self.warrens {
            warren.world.resource_mut::<Outlook>().take_up(self.pasture.clone());
        }
    }

    /// The rabbits in state `S`, one slice for each table.
    pub fn rabbits_in<S: MachineState>(&self) -> impl Iterator<Item = &[Rabbit]> {
        self.warrens.iter().flat_map(|warren| warren::rabbits_in::<S>(&warren.world))
    }

    /// How many rabbits are in each state, in the order of the rabbit's diagram.
    pub fn census(&self) -> [usize; 4] {
        [Engine::count::<Wander>, Engine::count::<Seek>, Engine::count::<Eat>, Engine::count::<Flee>]
            .map(|count| self.warrens.iter().map(count).sum())
    }

    /// Every rabbit, in id order.
    pub fn rabbits(&self) -> Vec<(Subject, &Rabbit, RabbitState)> {
        let in_each = self.warrens.iter().enumerate().flat_map(|(engine, warren)| {
            let rabbits = fsm::all(&warren.world).into_iter();
            rabbits.map(move |(entity, rabbit, state)| (Subject { engine, entity }, rabbit, state))
        });
        let mut rabbits: Vec<(_, &Rabbit, _)> = in_each.collect();
        rabbits.sort_by_key(|(_, rabbit, _)| rabbit.id);
        rabbits
    }

    /// A fingerprint of the whole state. It is a sum, so it does not matter which warren a rabbit is in.
    pub fn hash(&self) -> String {
        fn hash(part: &impl serde::Serialize) -> u64 {
            xxh3_64(&serde_json::to_vec(part).expect("plain data"))
        }
        let rabbits = self.warrens.iter().flat_map(|Engine { world, .. }| {
            let rabbits = fsm::all::<Rabbit, RabbitState>(world).into_iter();
            rabbits.map(|(entity, rabbit, state)| hash(&(rabbit, state, world.get::<Energy>(entity))))
        });
        format!("{:016x}", rabbits.fold(hash(self.pasture()), u64::wrapping_add))
    }
}
