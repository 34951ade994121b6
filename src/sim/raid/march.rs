//! Where a wandering rabbit is making for: its herd, food round the walls, or home.

use bevy::prelude::*;
use rand::RngExt;

use super::{Dish, Grounds, Meal, Raider};
use crate::sim::{
    base::{
        Paths,
        map::{TileSet, tile_at},
    },
    chance::{Purpose, dice},
    rabbit::{Habitat, Wander},
    units::Land,
};

/// A rabbit that is waiting for its herd roams this far from the burrow, or from a thrown carrot.
const GATHERING: f32 = 70.0;
/// It weaves from side to side once in this many ticks.
const WEAVE_TICKS: u64 = 150;

/// The smell of one dish.
#[derive(Default)]
pub(super) struct Scent {
    paths: Paths,
    /// The appeal of all its free seats.
    strength: f32,
}

const SMELT: [Dish; 3] = [Dish::Crop, Dish::Pumpkin, Dish::Lure];

fn free_seats(meals: &[Meal], dish: Dish) -> impl Iterator<Item = &Meal> + Clone {
    meals.iter().filter(move |meal| meal.dish == dish && meal.eater.is_none())
}

/// Rabbits know the farm's walls, and a gate takes them by surprise.
pub(super) fn find_paths(mut grounds: ResMut<Grounds>, land: Res<Land>) {
    grounds.follow_scents(&land.walls);
}

impl Grounds {
    pub(in crate::sim) fn follow_scents(&mut self, walls: &TileSet) {
        for (scent, dish) in self.scents.iter_mut().zip(SMELT) {
            let seats = free_seats(&self.meals, dish);
            scent.strength = seats.clone().map(|meal| meal.appeal).sum();
            if scent.strength > 0.0 {
                scent.paths.lead_to(seats.map(|meal| tile_at(meal.at)).collect(), walls);
            }
        }
    }
}

pub(in crate::sim) fn steer(mut rabbits: Query<&mut Raider, With<Wander>>, grounds: Res<Grounds>) {
    for mut rabbit in &mut rabbits {
        if let Some(course) = course(&rabbit, &grounds) {
            let phase = (grounds.daylight + u64::from(rabbit.id) * 37) % WEAVE_TICKS;
            let swing = (phase as f32 / WEAVE_TICKS as f32 * 4.0 - 2.0).abs() - 1.0;
            rabbit.heading = (course + course.perp() * swing * (1.3 - grounds.scent)).normalize_or(course);
        }
    }
}

/// With none, it goes where it pleases.
fn course(rabbit: &Raider, grounds: &Grounds) -> Option<Vec2> {
    let towards = |goal: Vec2, near_enough: f32| {
        let way = grounds.field().way(rabbit.at, goal);
        way.try_normalize().filter(|_| way.length() > near_enough)
    };
    if grounds.is_homesick(rabbit) {
        return towards(rabbit.nature.home, 0.0);
    }
    if let Some(carrot) = grounds.carrot_near(rabbit.at) {
        return towards(carrot, GATHERING);
    }
    if grounds.daylight < rabbit.nature.sets_off_at {
        return rabbit.nature.detour.or_else(|| towards(rabbit.nature.home, GATHERING));
    }
    let (dish, scent) = craving(rabbit, grounds)?;
    let step = scent.paths.step_from(tile_at(rabbit.at)).filter(|_| !rabbit.nature.breed.burrows);
    step.map(|step| step.as_vec2().normalize()).or_else(|| {
        let distance = |meal: &&Meal| grounds.field().distance_squared(rabbit.at, meal.at) as u32;
        towards(free_seats(&grounds.meals, dish).min_by_key(distance)?.at, 0.0)
    })
}

/// Each rabbit has a taste of its own, and the stronger a scent, the more tastes it suits.
fn craving<'a>(rabbit: &Raider, grounds: &'a Grounds) -> Option<(Dish, &'a Scent)> {
    let is_wanted = |(dish, scent): &(Dish, &Scent)| scent.strength > 0.0 && grounds.likes(rabbit, *dish);
    let wanted = || SMELT.into_iter().zip(&grounds.scents).filter(is_wanted);
    let taste: f32 = dice(grounds.seed, Purpose::Taste, rabbit.id, 0).random();
    let mut left = taste * wanted().map(|(_, scent)| scent.strength).sum::<f32>();
    wanted().find(|(_, scent)| {
        left -= scent.strength;
        left <= 0.0
    })
}
