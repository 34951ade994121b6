//! The body of a farm unit. Whatever its kind, it takes jobs, finishes them and waits to be collected.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Job, Moved};
use crate::{
    fsm::Body,
    sim::{
        base::{Tile, map::footprint},
        content::{Design, Good, Id, Kind},
    },
};

#[derive(Component, Clone, Debug)]
pub struct Unit {
    pub id: u32,
    pub design: Id<Design>,
    pub site: Site,
    pub queue: Vec<Job>,
    pub ready: Vec<Job>,
    /// How many jobs it holds, waiting and finished together.
    pub slots: u32,
    /// How many times it has been emptied. For fruit, that is its age.
    pub harvests: u32,
    /// What it was last set to make.
    pub last_made: Option<Id<Good>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Site {
    /// Its top left tile.
    Tile(Tile),
    /// A penned rabbit's place in the run.
    Seat(u8),
}

impl Body for Unit {
    fn id(&self) -> u32 {
        self.id
    }
}

impl Unit {
    pub fn tile(&self) -> Option<Tile> {
        match self.site {
            Site::Tile(tile) => Some(tile),
            Site::Seat(_) => None,
        }
    }

    /// The ground that it covers. Empty for a penned rabbit.
    pub fn area(&self) -> Rect {
        self.tile().map_or(Rect::default(), |tile| footprint(tile, self.design.size))
    }

    /// The oldest job, finished or not.
    pub fn job(&self) -> Option<&Job> {
        self.ready.first().or(self.queue.first())
    }

    /// What is growing or ripe on a plot.
    pub fn crop(&self) -> Option<Id<Good>> {
        self.job().filter(|_| self.design.kind == Kind::Plant)?.good
    }

    pub fn has_free_slot(&self) -> bool {
        self.queue.len() + self.ready.len() < self.slots as usize
    }

    /// It has given all that it ever will.
    pub fn is_spent(&self) -> bool {
        self.design.lifespan().is_some_and(|lifespan| self.harvests >= lifespan)
    }

    pub(super) fn finish_job(&mut self) {
        if !self.queue.is_empty() {
            let job = self.queue.remove(0);
            self.ready.push(job);
        }
    }
}

/// A unit that rabbits can sit down to.
#[derive(Component, Default)]
pub struct Edible {
    /// It changes whenever what a rabbit was after is no longer there.
    pub generation: u32,
}

impl Edible {
    pub(super) fn take_away(&mut self) {
        self.generation = self.generation.wrapping_add(1);
    }
}

pub(super) fn take_from_under_eaters(moved: On<Moved>, mut edibles: Query<&mut Edible>) {
    if let Ok(mut edible) = edibles.get_mut(moved.entity) {
        edible.take_away();
    }
}
