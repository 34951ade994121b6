//! Where vehicles go, and why: the truck takes orders to town, and cars bring buyers.

use bevy::prelude::*;
use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::{Leg, Model, Road, Stop, Vehicle, VehicleState, road::TOWN};
use crate::sim::{
    chance::Purpose,
    content::{Role, Stage, economy},
    farm::{Hands, Lively, Turn},
    tick::{Tick, ticks},
};

/// Where the truck waits, and where it turns for home.
const BAY: f32 = 460.0;
const MARKET: f32 = 1780.0;

pub(in crate::sim) fn plugin(app: &mut App) {
    app.add_systems(Tick, (run_errands, send_a_car).chain().in_set(Turn::SettleTraffic).in_set(Lively));
}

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
    pub(in crate::sim) fn parked_truck(&self) -> (Vehicle, VehicleState) {
        (Vehicle::new(0, Model::Truck, BAY, true), VehicleState::Stop(Stop::default()))
    }
}

fn run_errands(mut vehicles: Query<(Entity, &mut Vehicle)>, mut hands: Hands) {
    for (entity, mut vehicle) in vehicles.iter_mut().sort_by_key::<&Vehicle, _>(|vehicle| vehicle.id) {
        match (vehicle.plan.first(), vehicle.model) {
            (Some(Leg::Arrive), model) => {
                vehicle.finish_leg();
                // If nobody is expecting it after all, it just drives on.
                let _ = hands.receive_vehicle(if model == Model::Truck { Role::Board } else { Role::LayBy });
            }
            (None, Model::Car) => hands.commands.entity(entity).despawn(),
            (None, Model::Truck)
                if hands.with_role(Role::Board).is_some_and(|(board, _)| board.expecting) =>
            {
                use Leg::*;
                vehicle.plan = vec![Load, DriveTo(MARKET), Turn, DriveTo(BAY), Turn, Unload, Arrive];
            }
            _ => {}
        }
    }
}

/// A car brings a buyer if the lay-by is empty. Otherwise it has only come to look.
fn send_a_car(mut traffic: ResMut<Traffic>, road: Res<Road>, mut hands: Hands) {
    let mut car = Vehicle::new(traffic.vehicles_seen, Model::Car, TOWN, false);
    if hands.clock.tick < traffic.next_car_at || !road.has_room_for(&car) {
        return;
    }
    let [soonest, latest] = economy().road.car_every;
    let wait = hands.clock.dice(Purpose::Buyer, 0).random_range(soonest..=latest);
    *traffic = Traffic { vehicles_seen: car.id + 1, next_car_at: hands.clock.tick + u64::from(ticks(wait)) };

    let Some((lay_by, status)) = hands.with_role(Role::LayBy) else { return };
    let (id, stop) = (lay_by.id, lay_by.area().center().x);
    let brings_buyer = status.stage == Stage::Free && hands.estate.level >= economy().trade.buyers_from_level;
    car.plan = vec![Leg::DriveTo(stop), Leg::Turn, Leg::DriveTo(TOWN)];
    if let (true, Ok(lay_by)) = (brings_buyer, hands.unit_mut(id)) {
        lay_by.expecting = true;
        car.plan.insert(1, Leg::Arrive);
    }
    hands
        .commands
        .queue(move |world: &mut World| super::spawn(world, car, VehicleState::Stop(Stop::default())));
}
