//! Giving an exhibit what it would have in a real game, on entering each state.

use bevy::prelude::*;

use crate::{
    fsm::{Edge, name_of},
    sim::{
        base::Map,
        rabbit::{Flee, Seek},
        raid::Raider,
        tick::ticks,
        traffic::{Leg, Run, Vehicle},
        units::{Baking, Gain, Job, Mature, Unit},
    },
};

/// How long a sample job takes here.
const SAMPLE_SECONDS: f32 = 9.0;
/// The rabbit's carrot, from its burrow, and how far from there it flees.
const CARROT: Vec2 = Vec2::new(170.0, 0.0);
const FLIGHT: f32 = 260.0;

pub(super) fn prepare(world: &mut World, exhibit: Entity, state: &str) {
    let width = world.resource::<Map>().field().width;
    if let Some(mut vehicle) = world.get_mut::<Vehicle>(exhibit) {
        let end = if vehicle.eastbound { width - 600.0 } else { 150.0 };
        vehicle.plan = Vec::from_iter((state == name_of::<Run>()).then_some(Leg::DriveTo(end)));
    }
    if let Some(mut unit) = world.get_mut::<Unit>(exhibit) {
        let products: Vec<_> = unit.design.products().collect();
        let sample = products.get(unit.id as usize % products.len().max(1)).copied().map(Job::making);
        let job = Job { ticks: ticks(SAMPLE_SECONDS), ..sample.unwrap_or_default() };
        let is_working = [name_of::<Mature>(), name_of::<Baking>()].contains(&state);
        unit.queue = Vec::from_iter(is_working.then(|| job.clone()));
        unit.ready = Vec::from_iter((state == name_of::<Gain>()).then_some(job));
    }
}

/// A rabbit that is told to seek has seen no carrot, so it is given a place to make for.
pub(super) fn aim_seekers(mut seekers: Query<(&Raider, &mut Seek)>) {
    seekers.iter_mut().for_each(|(rabbit, mut seek)| seek.at = rabbit.nature.home + CARROT);
}

/// With nothing behind it, a rabbit would flee for ever.
pub(super) fn has_fled_enough(exhibit: EntityRef, way_out: &Edge) -> bool {
    way_out.leaves::<Flee>()
        && exhibit.get::<Raider>().is_some_and(|rabbit| rabbit.at.distance(rabbit.nature.home) > FLIGHT)
}
