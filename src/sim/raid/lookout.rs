//! Gathering what rabbits can sense into [`Grounds`].

use bevy::prelude::*;

use super::{Grounds, Meal, RaidState, Raider};
use crate::sim::{
    base::{Clock, Estate, Identity, Map, Place, Scary},
    content::{Breed, Id, Perk, raids},
    doom::Threat,
    rabbit::{Eat, Flee, Food},
    rules::Rules,
    units::{
        Edible, Free, Land, Unit,
        kinds::Decoration,
        roles::{Hutch, Lure, Scarecrow},
    },
};

/// Fills in `Grounds` for a farm that has not ticked yet.
pub(in crate::sim) fn look_around(world: &mut World) {
    for sensed in [
        world.run_system_cached(sense_the_night),
        world.run_system_cached(sense_threats),
        world.run_system_cached(sense_meals),
    ] {
        sensed.expect("a farm has all its resources");
    }
}

pub(super) fn sense_the_night(
    mut grounds: ResMut<Grounds>,
    (clock, state, estate, land): (Res<Clock>, Res<RaidState>, Res<Estate>, Res<Land>),
) {
    let (tuning, weather) = (raids(), state.weather.get());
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
    grounds.raid_is_hungry = state.raid.as_ref().is_some_and(|raid| raid.is_still_hungry());
    (grounds.hutch, grounds.hutch_pull) = (land.hutch, Hutch::pull(&estate));
    if land.is_changed() {
        grounds.walls = land.walls.clone();
    }
}

/// The order matters, because a fleeing rabbit adds them up.
pub(super) fn sense_threats(
    mut grounds: ResMut<Grounds>,
    creatures: Query<(&Identity, &Place, &Scary)>,
    scarecrows: Query<(&Unit, &Decoration), (With<Scarecrow>, With<Free>)>,
    (state, estate): (Res<RaidState>, Res<Estate>),
) {
    let (circle, radius) = (state.circle.map(|at| grounds.circle_at(at)), grounds.usual_rules().doom_radius);
    let trail =
        state.trail.iter().map(|&(at, _)| Threat { at, radius: radius * 0.6, safe_distance: radius * 1.2 });
    let mut creatures: Vec<_> = creatures.iter().collect();
    creatures.sort_unstable_by_key(|&(identity, ..)| identity);
    let creatures = creatures.into_iter().filter_map(|(_, &Place { at, .. }, &scary)| match scary {
        Scary::Within { radius, safe_distance } => Some(Threat { at, radius, safe_distance }),
        Scary::Harmless => None,
    });
    let mut scarecrows: Vec<_> = scarecrows.iter().filter(|(_, decoration)| !decoration.worn_out).collect();
    scarecrows.sort_unstable_by_key(|(unit, _)| unit.id);
    let scarecrows = scarecrows.into_iter().map(|(unit, _)| Scarecrow::threat(unit.area().center(), &estate));

    grounds.threats.clear();
    grounds.threats.extend(circle.into_iter().chain(trail).chain(creatures).chain(scarecrows));
}

pub(super) fn sense_meals(
    mut grounds: ResMut<Grounds>,
    plots: Query<(&Unit, &Edible), Without<Lure>>,
    lures: Query<(&Unit, &Edible, &Decoration), (With<Lure>, With<Free>)>,
    estate: Res<Estate>,
) {
    let meal = |unit: &Unit, edible: &Edible, appeal, is_crop| {
        let food = Food { slot: unit.id, generation: edible.generation };
        Meal { food, at: unit.area().center(), appeal, is_crop, eater: None }
    };
    let crops = plots.iter().filter_map(|(plot, edible)| Some(meal(plot, edible, plot.crop()?.appeal, true)));
    let lures = lures.iter().filter(|(.., decoration)| !decoration.worn_out);
    grounds.meals.clear();
    grounds
        .meals
        .extend(crops.chain(lures.map(|(lure, edible, _)| meal(lure, edible, Lure::appeal(&estate), false))));
    grounds.meals.sort_unstable_by_key(|meal| meal.food.slot);
}

pub(super) fn sense_rabbits(
    mut grounds: ResMut<Grounds>,
    eating: Query<(&Raider, &Eat)>,
    fleeing: Query<&Raider, With<Flee>>,
    map: Res<Map>,
) {
    grounds.bites.clear();
    grounds.flock.gather(fleeing.iter(), &map);
    for (rabbit, eat) in &eating {
        if let Some(meal) = grounds.meals.iter_mut().find(|meal| meal.is_crop && meal.food == eat.food) {
            // Two can sit down on the same tick. The elder stays.
            meal.eater = Some(meal.eater.map_or(rabbit.id, |eater| eater.min(rabbit.id)));
        }
    }
}
