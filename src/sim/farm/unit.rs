//! The body of a farm unit. Whatever its kind, it takes jobs, finishes them and waits to be collected.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Tile, land::footprint};
use crate::sim::{
    content::{Design, Good, Goods, Id, Kind, Role, Task, economy},
    fsm::Body,
    tick::ticks,
};

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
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
    /// Bites taken from a crop or a lure, or ticks that rabbits have spent near a scarecrow.
    pub wear: u32,
    /// A lure eaten bare, or a scarecrow that rabbits are used to.
    pub worn_out: bool,
    pub revived: bool,
    /// A vehicle is on an errand for it.
    pub expecting: bool,
    /// What the buyer standing here asks for.
    pub wants: Goods,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Site {
    /// Its top left tile.
    Tile(Tile),
    /// A penned rabbit's seat at the hutch.
    Seat(u8),
}

/// Work that has been paid for. It carries its own time and yield, so retuning never changes it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Job {
    /// What it makes, or at a stall what it sells.
    pub good: Option<Id<Good>>,
    pub gives: Goods,
    pub xp: u32,
    pub ticks: u32,
    /// Ticks still to be added to its timer: more after a rabbit, fewer with fertiliser.
    pub delay: i32,
}

impl Body for Unit {
    fn id(&self) -> u32 {
        self.id
    }
}

impl Unit {
    pub fn new(id: u32, design: Id<Design>, site: Site) -> Self {
        Self {
            id,
            design,
            site,
            queue: Vec::new(),
            ready: Vec::new(),
            slots: if design.kind == Kind::Machine { economy().machines.slots } else { 1 },
            harvests: 0,
            wear: 0,
            worn_out: false,
            revived: false,
            expecting: false,
            wants: Goods::default(),
        }
    }

    pub fn is(&self, role: Role) -> bool {
        self.design.role == Some(role)
    }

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

    /// What it gives arrives without being collected.
    pub fn pays_itself(&self) -> bool {
        self.design.kind == Kind::Consumer || self.is(Role::Obstacle)
    }

    /// It has given all that it ever will.
    pub fn is_spent(&self) -> bool {
        let lifespan = match self.design.kind {
            Kind::Fruit => Some(economy().crops.fruit.len() as u32),
            _ if self.is(Role::Obstacle) => Some(1),
            _ => self.design.lifespan,
        };
        lifespan.is_some_and(|lifespan| self.harvests >= lifespan)
    }

    /// Keeps goods until they are collected, in one job for each kind.
    pub(in crate::sim) fn hold(&mut self, goods: &Goods) {
        for (good, count) in goods.iter() {
            match self.ready.iter_mut().find(|job| job.gives.count(good) > 0) {
                Some(job) => job.gives.add(good, count),
                None => self.ready.push(Job { gives: Goods::of(good, count), ..Job::default() }),
            }
        }
    }

    pub(in crate::sim) fn finish_job(&mut self) {
        if !self.queue.is_empty() {
            let job = self.queue.remove(0);
            self.ready.push(job);
        }
    }
}

impl Job {
    /// One batch of a good, before upgrades. It gives nothing if the good has no recipe.
    pub fn making(good: Id<Good>) -> Self {
        let Some(recipe) = &good.made else { return Self::default() };
        let gives = recipe.also.iter().chain([(good, recipe.count)]).collect();
        Self { good: Some(good), gives, xp: good.xp, ticks: ticks(recipe.seconds), delay: 0 }
    }

    pub fn doing(task: &Task) -> Self {
        Self { gives: task.gives.clone(), xp: task.xp, ticks: ticks(task.seconds), ..Self::default() }
    }
}
