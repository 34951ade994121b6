//! Gathering what rabbits can sense into [`Grounds`].

use bevy::prelude::*;

use super::{Grounds, Meal, Nights, Raider};
use crate::sim::{
    content::{Breed, Design, Id, Perk, Role, Stage, raids},
    dog::{Chase, Dog},
    doom::Threat,
    farm::{AnyState, Clock, Estate, Land, Status, Turn, Unit},
    rabbit::{Eat, Flee, Food, Rules},
    tick::Tick,
    vehicle::Road,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Grounds>();
    app.add_systems(Tick, (sense_the_night, sense_units, sense_rabbits).chain().in_set(Turn::SenseRabbits));
}

/// Fills in `Grounds` for a farm that has not ticked yet.
pub(in crate::sim) fn look_around(world: &mut World) {
    world.run_system_cached(sense_the_night).expect("a farm has all its resources");
    world.run_system_cached(sense_units).expect("a farm has all its resources");
}

/// How far a unit of this design works on rabbits, for showing to the player.
pub fn reach_of(design: &Design, estate: &Estate) -> Option<f32> {
    match design.role? {
        Role::Scarecrow => Some(raids().scarecrow.radius * (1.0 + estate.perk(Perk::ScaryScarecrow))),
        Role::Lure => Some(raids().rules.sight),
        Role::Hutch => Some(raids().hutch.pull + estate.perk(Perk::WideHutch)),
        _ => None,
    }
}

fn sense_the_night(
    mut grounds: ResMut<Grounds>,
    clock: Res<Clock>,
    nights: Res<Nights>,
    estate: Res<Estate>,
    road: Res<Road>,
    dog: Query<&Dog, With<Chase>>,
) {
    let (tuning, weather) = (raids(), nights.weather.get());
    let mud = 1.0 - estate.perk(Perk::Mud);
    let base = Rules {
        sight: tuning.rules.sight * weather.sight,
        doom_radius: tuning.rules.doom_radius + estate.perk(Perk::WideCircle),
        safe_distance: (tuning.rules.safe_distance + estate.perk(Perk::LongShadow)) * weather.safe_distance,
        bites: (tuning.rules.bites as f32 * (1.0 + estate.perk(Perk::ToughCrops))) as u32,
        ..tuning.rules
    };
    grounds.rules.clear();
    grounds.rules.extend(Id::<Breed>::all().map(|breed| breed.speed * weather.speed).map(|speed| Rules {
        wander_speed: base.wander_speed * speed,
        seek_speed: base.seek_speed * speed * mud,
        flee_speed: base.flee_speed * speed,
        ..base
    }));
    (grounds.seed, grounds.daylight) = (clock.seed, clock.daylight);
    grounds.scent = tuning.senses.scent * weather.scent;
    grounds.bunching = tuning.senses.bunching + estate.perk(Perk::Flocking);
    grounds.raid_is_hungry = nights.raid.as_ref().is_some_and(|raid| raid.is_still_hungry());

    let threat = |radius, safe_distance| move |at| Threat { at, radius, safe_distance };
    let circle = nights.circle.map(|at| grounds.circle_at(at));
    let trail =
        nights.trail.iter().map(|&(at, _)| at).map(threat(base.doom_radius * 0.6, base.doom_radius * 1.2));
    let dog = dog.iter().map(|dog| dog.at).map(threat(tuning.dog.radius, tuning.dog.safe_distance));
    let traffic = road.moving().map(threat(tuning.cars.radius, tuning.cars.safe_distance));

    grounds.threats.clear();
    grounds.threats.extend(circle.into_iter().chain(trail).chain(dog).chain(traffic));
}

fn sense_units(
    mut grounds: ResMut<Grounds>,
    land: Res<Land>,
    estate: Res<Estate>,
    units: Query<(&Unit, AnyState)>,
) {
    let tuning = raids();
    grounds.walls = land.walls;
    grounds.meals.clear();
    for (unit, state) in units.iter_many(land.entities()) {
        let (at, food) = (unit.area().center(), Food { slot: unit.id, generation: unit.harvests });
        let reach = || reach_of(&unit.design, &estate).unwrap_or_default();
        let is_working = || Status::from(state).stage == Stage::Free && !unit.worn_out;
        match (unit.crop(), unit.design.role) {
            (Some(crop), _) => {
                grounds.meals.push(Meal { food, at, appeal: crop.appeal, is_crop: true, eater: None })
            }
            (_, Some(Role::Lure)) if is_working() => {
                let appeal = tuning.lure.appeal * (1.0 + estate.perk(Perk::SweetClover));
                grounds.meals.push(Meal { food, at, appeal, is_crop: false, eater: None });
            }
            (_, Some(Role::Scarecrow)) if is_working() => {
                let margin = tuning.scarecrow.safe_distance - tuning.scarecrow.radius;
                grounds.threats.push(Threat { at, radius: reach(), safe_distance: reach() + margin });
            }
            (_, Some(Role::Hutch)) => (grounds.hutch, grounds.hutch_pull) = (unit.area(), reach()),
            _ => {}
        }
    }
}

fn sense_rabbits(
    mut grounds: ResMut<Grounds>,
    eating: Query<(&Raider, &Eat)>,
    fleeing: Query<&Raider, With<Flee>>,
) {
    grounds.bites.clear();
    grounds.flock.gather(fleeing.iter());
    for (rabbit, eat) in &eating {
        if let Some(meal) = grounds.meals.iter_mut().find(|meal| meal.is_crop && meal.food == eat.food) {
            // Two can sit down on the same tick. The elder stays.
            meal.eater = Some(meal.eater.map_or(rabbit.id, |eater| eater.min(rabbit.id)));
        }
    }
}
