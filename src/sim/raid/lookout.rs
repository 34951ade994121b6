//! Gathering what rabbits can sense into [`Grounds`].

use bevy::prelude::*;

use super::{AtWork, Grounds, RaidState, Raider, Rally, meals::sense_meals};
use crate::sim::{
    base::{Clock, Estate, Identity, Map, Place, Scary},
    content::{Breed, Effect, Id, Perk, raids},
    doom::Threat,
    rabbit::{Eat, Flee},
    rules::Rules,
    tick::ticks,
    units::{
        Free, Land, Unit,
        kinds::Decoration,
        roles::{Hutch, ProjectSite, Scarecrow},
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
    projects: Query<&Unit, With<ProjectSite>>,
    (clock, state, estate, land): (Res<Clock>, Res<RaidState>, Res<Estate>, Res<Land>),
) {
    let (tuning, weather) = (raids(), state.weather.get());
    let hardness = state.difficulty.hardness();
    let practice = ((clock.day() - 1) as f32 / (tuning.raid.full_pace_day - 1) as f32).min(1.0);
    let pace = tuning.raid.first_pace.lerp(1.0, practice);
    let years = 1.0 + tuning.raid.faster_each_year * (clock.year().min(tuning.day.hardest_year) - 1) as f32;
    let hunger = (1.0 - estate.perk(Perk::Mud)) * hardness.speed * pace * years;
    let base = Rules {
        sight: tuning.rules.sight * weather.sight,
        doom_radius: circle_radius(&estate),
        safe_distance: (tuning.rules.safe_distance + estate.perk(Perk::LongShadow)) * weather.safe_distance,
        bites: (tuning.rules.bites as f32 * (1.0 + estate.perk(Perk::ToughCrops)) * hardness.bites / pace)
            .round() as u32,
        ..tuning.rules
    };
    grounds.rules.clear();
    let by_breed = Id::<Breed>::all().map(|breed| breed.speed * weather.speed).map(|speed| Rules {
        wander_speed: base.wander_speed * speed * hunger,
        seek_speed: base.seek_speed * speed * hunger,
        flee_speed: base.flee_speed * speed,
        ..base
    });
    grounds.rules.extend(
        by_breed.map(|rules| [rules, Rules { wander_speed: tuning.senses.gathering_speed, ..rules }]),
    );
    (grounds.seed, grounds.daylight) = (clock.seed, clock.daylight);
    grounds.scent = tuning.senses.scent * weather.scent;
    grounds.bunching = tuning.senses.bunching + estate.perk(Perk::Flocking);
    grounds.is_piping =
        estate.perk(Perk::PiedPiper) > 0.0 && state.streak(clock.daylight) >= tuning.hutch.herd;
    (grounds.hutch, grounds.hutch_pull) = (land.hutch, Hutch::pull(&estate));
    let reaches = |effect| state.tools.working(effect).map(|work| (work.at, work.reach(&estate))).collect();
    (grounds.carrots, grounds.tunnels) = (reaches(Effect::Carrot), reaches(Effect::Tunnel));
    let hutches = projects.iter().filter(|site| estate.perk_of(site.design, Perk::SecondHutch).is_some());
    grounds.side_doors = hutches.map(|hutch| (hutch.area().center(), raids().hutch.pull)).collect();
    grounds.walls = land.walls.clone();
    state
        .tools
        .working(Effect::Gate)
        .flat_map(AtWork::gate_tiles)
        .for_each(|tile| grounds.walls.set(tile, true));
}

pub(in crate::sim) fn circle_radius(estate: &Estate) -> f32 {
    raids().rules.doom_radius + estate.perk(Perk::WideCircle)
}

/// Where a lantern tower's beam falls, if this is one and a raid is on.
pub fn beam_of(site: &Unit, state: &RaidState, estate: &Estate, clock: &Clock) -> Option<Threat> {
    let (tuning, radius) =
        (&raids().lantern, state.raid.as_ref().and(estate.perk_of(site.design, Perk::Lantern))?);
    let turn = u64::from(ticks(tuning.turn_seconds));
    let way = Vec2::from_angle((clock.daylight % turn) as f32 / turn as f32 * std::f32::consts::TAU);
    Some(Threat {
        at: site.area().center() + way * tuning.reach,
        radius,
        safe_distance: radius + tuning.flight,
    })
}

/// The order matters, because a fleeing rabbit adds them up.
pub(super) fn sense_threats(
    mut grounds: ResMut<Grounds>,
    creatures: Query<(&Identity, &Place, &Scary)>,
    leaders: Query<(&Place, &Rally)>,
    scarecrows: Query<(&Unit, &Decoration), (With<Scarecrow>, With<Free>)>,
    projects: Query<&Unit, With<ProjectSite>>,
    (state, estate, clock): (Res<RaidState>, Res<Estate>, Res<Clock>),
) {
    let (circle, radius) = (state.circle.map(|at| grounds.circle_at(at)), grounds.usual_rules().doom_radius);
    let trail =
        state.trail.iter().map(|&(at, _)| Threat { at, radius: radius * 0.6, safe_distance: radius * 1.2 });
    let flight = grounds.usual_rules().safe_distance - radius;
    let planted = state.tools.working(Effect::Circle).map(|work| (work.at, work.reach(&estate)));
    let planted = planted.map(|(at, radius)| Threat { at, radius, safe_distance: radius + flight / 2.0 });
    grounds.rallies = leaders.iter().filter_map(|(place, rally)| Some((place.at, rally.0?))).collect();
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
    grounds.threats.extend(circle.into_iter().chain(planted).chain(trail).chain(creatures).chain(scarecrows));
    grounds.threats.extend(projects.iter().filter_map(|site| beam_of(site, &state, &estate, &clock)));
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
        if let Some(index) = grounds.meal_index(eat.food) {
            let meal = &mut grounds.meals[index];
            // Two can sit down on the same tick. The elder stays.
            meal.eater = Some(meal.eater.map_or(rabbit.id, |eater| eater.min(rabbit.id)));
        }
    }
}
