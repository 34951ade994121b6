//! The cars that drive through a trial. They stop for a rabbit, and their bonnets frighten it off.

use bevy::prelude::*;

use super::{Course, Ground, Stage};
use crate::sim::{
    base::{Clock, Creature, Map, creature},
    content::economy,
    doom::Threat,
    raid::{Grounds, Raider},
    tick::ticks,
    traffic::{Leg, Model, Road, Run, Vehicle, VehicleState},
};

/// Cars come and go this far beyond the field's edges.
const OFFSTAGE: f32 = 90.0;
const BONNET: Threat = Threat { at: Vec2::new(55.0, 0.0), radius: 50.0, safe_distance: 120.0 };

fn car(id: u32, eastbound: bool, driven: f32, map: &Map) -> Vehicle {
    let mut ends = [-OFFSTAGE, map.field().width + OFFSTAGE];
    ends.rotate_left(usize::from(!eastbound));
    let mut car = Vehicle::new(id, Model::Car, ends[0], eastbound);
    car.x += driven * car.direction();
    Vehicle { speed: economy().road.speed, plan: vec![Leg::DriveTo(ends[1])], ..car }
}

pub(super) fn fill_the_road(world: &mut World, course: &Course) {
    let (map, apart) = (course.chart.map, course.rules.car_seconds * economy().road.speed);
    let places =
        (1..).map(|ahead| ahead as f32 * apart).take_while(|&driven| driven < map.field().width + OFFSTAGE);
    let cars = places.flat_map(|driven| [(true, driven), (false, driven)]);
    for (id, (eastbound, driven)) in (0..).zip(cars).filter(|_| course.chart.has(Ground::Road)) {
        creature::spawn(car(id, eastbound, driven, &map), VehicleState::Run(Run))(world);
    }
}

pub(super) fn give_way(
    (cars, rabbits): (Query<&Vehicle>, Query<&Raider>),
    (mut road, mut grounds, map): (ResMut<Road>, ResMut<Grounds>, Res<Map>),
) {
    if cars.is_empty() {
        return;
    }
    rabbits.iter().for_each(|rabbit| road.give_way_at(rabbit.at.x, rabbit.at.y - map.road_y));
    for car in cars.iter().sort_by_key::<&Vehicle, _>(|car| car.id) {
        let at = car.place(&map).at + BONNET.at * car.direction();
        grounds.threats.extend(map.field().contains(at).then_some(Threat { at, ..BONNET }));
    }
}

pub(super) fn keep_cars_coming(
    cars: Query<(Entity, &Vehicle)>,
    (stage, clock, road, map): (Res<Stage>, Res<Clock>, Res<Road>, Res<Map>),
    mut commands: Commands,
) {
    cars.iter().filter(|(_, car)| car.plan.is_empty()).for_each(|(car, _)| commands.entity(car).despawn());
    let is_due = clock.tick % u64::from(ticks(stage.course.rules.car_seconds)) == 1;
    if is_due && stage.course.chart.has(Ground::Road) {
        // Past the ids of the cars that were there from the start.
        let first_id = 100 + clock.tick as u32;
        let pair = [car(first_id, true, 0.0, &map), car(first_id + 1, false, 0.0, &map)];
        for car in pair.into_iter().filter(|car| road.room_ahead(car) > 0.0) {
            commands.queue(creature::spawn(car, VehicleState::Run(Run)));
        }
    }
}
