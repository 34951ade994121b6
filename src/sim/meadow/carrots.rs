//! The Meadow's carrots. They have no behaviour, so they are rows in a list and not entities.

use std::collections::BTreeSet;

use bevy::math::Vec2;
use serde::Serialize;

use super::grid::Grid;
use crate::sim::{
    field::Field,
    rabbit::{Food, Seek},
};

#[derive(Serialize)]
pub struct Carrots {
    /// Read for every seeking and eating rabbit, so it is kept apart from `places` and stays in cache.
    slots: Vec<Slot>,
    places: Vec<Option<Vec2>>,
    vacant: Vec<u32>,
    /// The slots of those that someone chose a place for. Changing the crowd leaves them alone.
    #[serde(skip)]
    placed: BTreeSet<u32>,
    #[serde(skip)]
    grid: Grid,
}

#[derive(Clone, Copy, Default, Serialize)]
struct Slot {
    generation: u32,
    bites_taken: u32,
}

impl Carrots {
    pub(super) fn new(field: Field) -> Self {
        Self {
            slots: Vec::new(),
            places: Vec::new(),
            vacant: Vec::new(),
            placed: BTreeSet::new(),
            grid: Grid::new(field, 0, 0.0),
        }
    }

    pub fn count(&self) -> usize {
        self.places.len() - self.vacant.len()
    }

    /// Each carrot's place, and how many bites it has lost.
    pub fn iter(&self) -> impl Iterator<Item = (Vec2, u32)> {
        self.places.iter().zip(&self.slots).filter_map(|(&at, slot)| Some((at?, slot.bites_taken)))
    }

    /// The nearest carrot in range. If there are no more than the `known` ones, it may answer `None`.
    #[inline(always)]
    pub fn nearest(&self, from: Vec2, within: f32, known: u32) -> Option<Seek> {
        if self.grid.sketches.at_most_near(from, within) <= known { None } else { self.search(from, within) }
    }

    fn search(&self, from: Vec2, within: f32) -> Option<Seek> {
        let slot = self.grid.nearest(from, within)?;
        let at = self.places[slot as usize]?;
        Some(Seek { food: Food { slot, generation: self.slots[slot as usize].generation }, at })
    }

    #[inline]
    pub(super) fn has(&self, food: Food) -> bool {
        self.slots.get(food.slot as usize).is_some_and(|slot| slot.generation == food.generation)
    }

    pub(super) fn bites_out_of(&self, food: Food) -> Option<u32> {
        self.has(food).then(|| self.slots[food.slot as usize].bites_taken)
    }

    /// Removes the carrots that these bites finish, and counts each once however many shared it.
    pub(super) fn take_bites(&mut self, bites: impl Iterator<Item = Food>, bites_to_finish: u32) -> usize {
        let mut finished = Vec::new();
        bites.for_each(|food| {
            let slot = &mut self.slots[food.slot as usize];
            // With an edge cut, a rabbit may go on biting where its carrot was.
            if slot.generation != food.generation {
                return;
            }
            slot.bites_taken = slot.bites_taken.saturating_add(1);
            if slot.bites_taken >= bites_to_finish {
                finished.push(food.slot);
            }
        });
        finished.sort_unstable();
        finished.dedup();
        finished.iter().for_each(|&slot| self.remove(slot));
        finished.len()
    }

    pub(super) fn count_placed(&self) -> usize {
        self.placed.len()
    }

    pub(super) fn place(&mut self, at: Vec2) {
        let slot = self.add(at);
        self.placed.insert(slot);
    }

    pub(super) fn add(&mut self, at: Vec2) -> u32 {
        let slot = self.vacant.pop().unwrap_or_else(|| {
            self.slots.push(Slot::default());
            self.places.push(None);
            self.places.len() as u32 - 1
        });
        self.places[slot as usize] = Some(at);
        self.grid.insert(slot, at);
        slot
    }

    /// Removes scattered carrots until at most `count` are left.
    pub(super) fn thin_to(&mut self, count: usize) {
        for slot in (0..self.places.len() as u32).rev() {
            if self.count() <= count {
                break;
            }
            if !self.placed.contains(&slot) {
                self.remove(slot);
            }
        }
    }

    fn remove(&mut self, slot: u32) {
        if let Some(at) = self.places[slot as usize].take() {
            let generation = self.slots[slot as usize].generation.wrapping_add(1);
            self.slots[slot as usize] = Slot { generation, bites_taken: 0 };
            self.vacant.push(slot);
            self.placed.remove(&slot);
            self.grid.remove(slot, at);
        }
    }

    /// Moves every carrot, onto a field of another size.
    pub(super) fn relocate(&mut self, field: Field, sight: f32, new_place: impl Fn(Vec2) -> Vec2) {
        self.places.iter_mut().flatten().for_each(|at| *at = new_place(*at));
        self.index(field, self.count(), sight);
    }

    /// Makes sure that the grid suits about `count` carrots, and rabbits with this `sight`.
    pub(super) fn expect(&mut self, field: Field, count: usize, sight: f32) {
        if !self.grid.suits(count, sight) {
            self.index(field, count, sight);
        }
    }

    fn index(&mut self, field: Field, count: usize, sight: f32) {
        self.grid = Grid::new(field, count, sight);
        for (slot, at) in (0..).zip(&self.places) {
            if let Some(at) = at {
                self.grid.insert(slot, *at);
            }
        }
    }
}
