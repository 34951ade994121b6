//! A trial as its creatures sense it.

use bevy::prelude::*;

use super::{Absent, Ground, Stage, course::Mood, lane};
use crate::sim::{
    base::{
        Clock, END_OF_TIME, Estate, Map, Reports, TILE, creature,
        map::{middle_of, tile_at},
    },
    content::raids,
    dog::{Dog, DogState, Meditate, Yard},
    doom::Threat,
    king::{Court, King, KingState, March},
    rabbit::{Flee, Wander},
    raid::{Company, Dish, Grounds, Raider},
    units::roles::Scarecrow,
};

/// Puts everything where it starts, and lets the lens see it before the first tick.
pub(super) fn set_the_scene(world: &mut World) {
    let stage = world.resource::<Stage>();
    let (course, absent, kennel) = (stage.course.clone(), Absent::at_the_start(stage), stage.kennel);
    let mut grounds = world.resource_mut::<Grounds>();
    grounds.set_rules(raids().rules, 1.0, 1.0);
    grounds.hutches = course.chart.pens.iter().map(|pen| pen.area).collect();
    grounds.hedges = course.chart.set_of(|ground| ground == Ground::Hedge);
    (grounds.mud, grounds.cut) = (course.chart.set_of(|ground| ground == Ground::Mud), course.cut);
    world.insert_resource(absent);
    if let Some(kennel) = kennel {
        let at = course.chart.map.field().wrap(in_front_of(kennel));
        creature::spawn(Dog::new(at), DogState::Meditate(Meditate))(world);
    }
    if let Some(tile) = course.chart.all(Ground::King).next() {
        let king = King { leaves_at: END_OF_TIME, ..King::new(middle_of(tile), 0) };
        creature::spawn(king, KingState::March(March))(world);
    }
    lane::fill_the_road(world, &course);
    for sensed in [world.run_system_cached(super::absent::bring_back), world.run_system_cached(sense_grounds)]
    {
        sensed.expect("a trial has all its resources");
    }
}

fn in_front_of(kennel: Vec2) -> Vec2 {
    kennel + Vec2::Y * TILE * 0.8
}

pub(super) fn use_tools(stage: ResMut<Stage>, clock: Res<Clock>, mut reports: ResMut<Reports>) {
    let (stage, now) = (stage.into_inner(), clock.daylight);
    stage.tools.at_work.retain(|work| work.until > now);
    let asked = stage.input.tool().and_then(|place| stage.course.tools.get(place).copied());
    if let Some((tool, at)) =
        asked.filter(|&tool| stage.tools.readiness(tool, now) >= 1.0).zip(stage.circle())
    {
        let food: Vec<_> = stage.standing_beds().map(|(_, at)| at).chain(stage.clover.clone()).collect();
        let times = (tool.seconds, stage.course.rules.tool_seconds);
        // One of a kind is out at a time, however soon it is ready again.
        stage.tools.at_work.retain(|work| work.tool != tool);
        reports.push(stage.tools.set_to_work(tool, at, food.into_iter().map(tile_at), now, times));
    }
}

pub(super) fn sense_grounds(
    mut grounds: ResMut<Grounds>,
    company: Company,
    (stage, clock, estate): (Res<Stage>, Res<Clock>, Res<Estate>),
) {
    grounds.begin_tick(&clock, stage.walls_at(clock.daylight), &stage.tools, &estate);
    grounds.begin_threats(stage.circle(), &stage.tools, &estate);
    company.add_to(&mut grounds);
    grounds.threats.extend(stage.scarecrows.iter().map(|&at| Scarecrow::threat(at, &estate)));

    grounds.meals.clear();
    stage.standing_beds().for_each(|(slot, at)| grounds.lay(Dish::Crop, slot, 0, at, 1.0));
    for (slot, &at) in (stage.beds.len() as u32..).zip(&stage.clover) {
        grounds.lay(Dish::Lure, slot, 0, at, 1.0);
    }
    grounds.finish_laying(&stage.tools);
}

pub(super) fn follow_scents(mut grounds: ResMut<Grounds>, stage: Res<Stage>) {
    grounds.follow_scents(&stage.obstacles);
}

pub(super) fn sense_for_the_dog(
    mut yard: ResMut<Yard>,
    (dog, rabbits): (Single<&Dog>, Query<&Raider>),
    (stage, clock, estate, map): (Res<Stage>, Res<Clock>, Res<Estate>, Res<Map>),
) {
    *yard = Yard::new(&clock, map.field(), stage.kennel.map(in_front_of), &stage.tools, &estate);
    let Some((route, pen)) = stage.dogs_route.as_ref().zip(stage.course.chart.pens.first()) else { return };
    let (beds, hutch): (Vec<_>, _) = (stage.standing_beds().map(|(_, at)| at).collect(), pen.area.center());
    yard.watch(&dog, &rabbits, &beds, hutch, |at| {
        route.way_from(at).unwrap_or((hutch - at).normalize_or_zero())
    });
}

pub(super) fn sense_for_the_king(
    mut court: ResMut<Court>,
    fleeing: Query<(), With<Flee>>,
    (stage, clock, map): (Res<Stage>, Res<Clock>, Res<Map>),
) {
    let radius = raids().rules.doom_radius;
    *court = Court {
        now: clock.daylight,
        field: map.field(),
        circle: stage.circle().map(|at| Threat { at, radius, safe_distance: radius }),
        prize: stage.pumpkin.unwrap_or_default(),
        rabbits_fleeing: fleeing.count(),
    };
}

/// A calm rabbit makes itself at home wherever it was last driven or drawn to.
pub(super) fn settle_down(mut rabbits: Query<&mut Raider, Without<Wander>>, stage: Res<Stage>) {
    for mut rabbit in &mut rabbits {
        if stage.course.herd(stage.herd_of(&rabbit)).mood == Mood::Calm {
            rabbit.nature.home = rabbit.at;
        }
    }
}
