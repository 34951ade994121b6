//! What the window, the lens and the command line need from any simulation.

use bevy::prelude::*;

use super::{field::Field, tick::Engine};
use crate::fsm::{self, Reading, Transition};

/// One entity of a simulation. An `Entity` alone would not say which of its worlds that is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Subject {
    pub engine: usize,
    pub entity: Entity,
}

/// For the farm, which has only one world.
impl From<Entity> for Subject {
    fn from(entity: Entity) -> Self {
        Self { engine: 0, entity }
    }
}

pub trait Simulation {
    fn engines(&self) -> &[Engine];

    fn field(&self) -> Field;

    fn tick(&mut self);

    /// The transitions of the latest tick, in id order for each machine of each engine.
    fn transitions(&self) -> &[Transition];

    /// Everything that has a machine, but of any kind of creature only the `most` eldest.
    fn subjects(&self, most: usize) -> Vec<Subject>;

    fn name_of(&self, subject: Subject) -> Option<String>;

    /// Its middle, `lag` of a tick ago.
    fn place_of(&self, subject: Subject, lag: f32) -> Option<Vec2>;

    /// The creature nearest to a point, and how far it is.
    fn nearest_creature(&self, at: Vec2) -> Option<(Subject, f32)>;

    fn find(&self, subject: Subject) -> Option<EntityRef<'_>> {
        self.engines().get(subject.engine)?.world.get_entity(subject.entity).ok()
    }

    fn read(&self, subject: Subject) -> Option<Reading> {
        fsm::read(&self.engines().get(subject.engine)?.world, subject.entity)
    }
}

impl dyn Simulation + '_ {
    /// Everything that has a `C`, in no fixed order.
    pub fn each<C: Component>(&self) -> impl Iterator<Item = (Subject, &C)> {
        self.engines().iter().enumerate().flat_map(|(engine, Engine { world, .. })| {
            let found =
                world.try_query::<(Entity, &C)>().map(|mut query| query.iter(world).collect::<Vec<_>>());
            found.into_iter().flatten().map(move |(entity, part)| (Subject { engine, entity }, part))
        })
    }

    pub fn has_any<C: Component>(&self) -> bool {
        self.engines().iter().any(|engine| engine.count::<C>() > 0)
    }
}
