//! Where vehicles go, and why: the truck takes orders to town, and cars bring buyers.

use bevy::prelude::*;
use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::{Leg, Model, Road, Stop, Vehicle, VehicleState, road::town};
use crate::sim::{
    base::{Clock, Estate, Map, creature},
    chance::Purpose,
    content::economy,
    tick::ticks,
    units::{
        Free, Unit,
        kinds::consumer::{Consumer, VehicleArrived, VehicleSetOut},
        roles::{LayBy, OrderBoard},
    },
};

/// Where the truck waits, and how far from the far edge it turns for home.
const BAY: f32 = 460.0;
const MARKET_FROM_EDGE: f32 = 140.0;

#[derive(Resource, Clone, Debug, Serialize, Deserialize)]
pub struct Traffic {
    pub vehicles_seen: u32,
    pub next_car_at: u64,
}

impl Default for Traffic {
    fn default() -> Self {
        Self { vehicles_seen: 1, next_car_at: ticks(economy().road.car_every[1]).into() }
    }
}

impl Traffic {
    pub fn parked_truck() -> (Vehicle, VehicleState) {
        (Vehicle::new(0, Model::Truck, BAY, true), VehicleState::Stop(Stop::default()))
    }
}

pub(super) fn run_errands(
    mut vehicles: Query<(Entity, &mut Vehicle)>,
    board: Single<(Entity, &Consumer), With<OrderBoard>>,
    lay_by: Single<Entity, With<LayBy>>,
    map: Res<Map>,
    mut commands: Commands,
) {
    let (board, &Consumer { expecting: has_order, .. }) = *board;
    for (entity, mut vehicle) in vehicles.iter_mut().sort_by_key::<&Vehicle, _>(|vehicle| vehicle.id) {
        match (vehicle.plan.first(), vehicle.model) {
            (Some(Leg::Arrive), model) => {
                vehicle.finish_leg();
                commands.trigger(VehicleArrived(if model == Model::Truck { board } else { *lay_by }));
            }
            (None, Model::Car) => commands.entity(entity).despawn(),
            (None, Model::Truck) if has_order => {
                use Leg::*;
                let market = map.field().width - MARKET_FROM_EDGE;
                vehicle.plan = vec![Load, DriveTo(market), Turn, DriveTo(BAY), Turn, Unload, Arrive];
            }
            _ => {}
        }
    }
}

/// A car brings a buyer if the lay-by is empty. Otherwise it has only come to look.
pub(super) fn send_a_car(
    lay_by: Single<(Entity, &Unit, Has<Free>), With<LayBy>>,
    (road, map, clock, estate): (Res<Road>, Res<Map>, Res<Clock>, Res<Estate>),
    mut traffic: ResMut<Traffic>,
    mut commands: Commands,
) {
    let mut car = Vehicle::new(traffic.vehicles_seen, Model::Car, town(&map), false);
    if clock.tick < traffic.next_car_at || !road.has_room_for(&car) {
        return;
    }
    let [soonest, latest] = economy().road.car_every;
    let wait = clock.dice(Purpose::Buyer, 0).random_range(soonest..=latest);
    *traffic = Traffic { vehicles_seen: car.id + 1, next_car_at: clock.tick + u64::from(ticks(wait)) };

    let (lay_by, stop, is_empty) = *lay_by;
    car.plan = vec![Leg::DriveTo(stop.area().center().x), Leg::Turn, Leg::DriveTo(town(&map))];
    if is_empty && estate.level >= economy().trade.buyers_from_level {
        commands.trigger(VehicleSetOut(lay_by));
        car.plan.insert(1, Leg::Arrive);
    }
    commands.queue(creature::spawn(car, VehicleState::Stop(Stop::default())));
}
