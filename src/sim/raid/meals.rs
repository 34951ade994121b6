//! What there is to eat, seat by seat.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::{Grounds, RaidState, Toolbelt, walls};
use crate::sim::{
    base::{Estate, Pest},
    content::{Effect, Perk, raids},
    rabbit::Food,
    units::{
        Edible, Free, Unit,
        kinds::Decoration,
        roles::{Lure, Prize},
    },
};

const CARROT_SEATS: u32 = 30;
/// A seat's number goes in the top bits of its food's `generation`.
const SEAT_SHIFT: u32 = 24;

/// A place for one rabbit to eat. Its `food.slot` is the unit's id.
#[derive(Clone, Copy, Debug)]
pub struct Meal {
    pub food: Food,
    pub at: Vec2,
    pub appeal: f32,
    pub dish: Dish,
    pub eater: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dish {
    Crop,
    Pumpkin,
    Lure,
    ThrownCarrot,
}

/// Like a sunflower's seeds, which are evenly apart however many there are.
pub(in crate::sim) fn huddle(seat: u32) -> Vec2 {
    const GOLDEN_ANGLE: f32 = 2.4;
    Vec2::from_angle(seat as f32 * GOLDEN_ANGLE) * 17.0 * (seat as f32 + 1.5).sqrt()
}

fn round_the_pumpkin(seat: u32) -> Vec2 {
    Vec2::from_angle(seat as f32 * TAU / raids().pumpkin.seats as f32) * Vec2::new(55.0, 45.0)
}

pub(super) fn sense_meals(
    mut grounds: ResMut<Grounds>,
    plots: Query<(&Unit, &Edible), Without<Lure>>,
    lures: Query<(&Unit, &Edible, &Decoration), (With<Lure>, With<Free>)>,
    (beds, pests): (Query<&Unit, With<Prize>>, Query<(), With<Pest>>),
    (estate, state): (Res<Estate>, Res<RaidState>),
) {
    grounds.meals.clear();
    if pests.is_empty() && state.raid.is_none() {
        return;
    }
    let is_spoiled = |plot: &Unit| state.raid.as_ref().is_some_and(|raid| raid.spoiled.contains(&plot.id));
    for (plot, edible) in &plots {
        if let Some(crop) = plot.crop().filter(|_| !is_spoiled(plot)) {
            grounds.lay(Dish::Crop, plot.id, edible.generation, plot.area().center(), crop.appeal);
        }
    }
    for (lure, edible, _) in lures.iter().filter(|(.., decoration)| !decoration.worn_out) {
        grounds.lay(Dish::Lure, lure.id, edible.generation, lure.area().center(), Lure::appeal(&estate));
    }
    // Only a raid dares to bite it.
    for bed in beds.iter().filter(|_| state.raid.is_some() && state.pumpkin.is_edible()) {
        let tuning = &raids().pumpkin;
        let appeal = tuning.appeal * (1.0 + estate.perk_cost(Perk::RichCompost)) / tuning.seats as f32;
        grounds.lay(Dish::Pumpkin, bed.id, 0, bed.area().center(), appeal);
    }
    grounds.finish_laying(&state.tools);
}

impl Grounds {
    /// Lays a place for each of a dish's seats that is not in a wall.
    pub(in crate::sim) fn lay(&mut self, dish: Dish, slot: u32, generation: u32, at: Vec2, appeal: f32) {
        let (seats, place): (u32, fn(u32) -> Vec2) = match dish {
            Dish::Crop => (1, |_| Vec2::ZERO),
            Dish::Lure => (raids().lure.seats, huddle),
            Dish::Pumpkin => (raids().pumpkin.seats, round_the_pumpkin),
            Dish::ThrownCarrot => (CARROT_SEATS, huddle),
        };
        self.meals.extend((0..seats).filter_map(|seat| {
            let food = Food { slot, generation: generation ^ (seat << SEAT_SHIFT) };
            let at = self.walls.map.field().wrap(at + place(seat));
            (!walls::blocks(&self.walls, at)).then_some(Meal { food, at, appeal, dish, eater: None })
        }));
    }

    /// Adds the thrown carrots, and puts the meals in order.
    pub(in crate::sim) fn finish_laying(&mut self, tools: &Toolbelt) {
        for carrot in tools.working(Effect::Carrot) {
            self.lay(Dish::ThrownCarrot, u32::MAX, carrot.since as u32, carrot.at, 1.0);
        }
        self.meals.sort_unstable_by_key(Meal::key);
    }
}

impl Meal {
    /// Meals are kept in this order.
    pub(super) fn key(&self) -> (u32, u32) {
        (self.food.slot, self.food.generation)
    }
}
