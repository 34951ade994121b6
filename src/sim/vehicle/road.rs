//! The road as a driver senses it: two lanes, and who else is in them.

use bevy::prelude::*;

use super::{TurnAround, Vehicle};
use crate::sim::{
    content::economy,
    farm::{Clock, FIELD, Turn},
    fsm::Senses,
    tick::Tick,
};

pub const ROAD_Y: f32 = 912.0;
/// From the middle of the road to the middle of a lane.
pub(super) const LANE: f32 = 27.0;
/// Where cars appear and disappear, out of sight.
pub(super) const TOWN: f32 = FIELD.width + 120.0;

/// With more, the queue behind one turning place could reach the next, and lock the road.
const MOST_VEHICLES: usize = 5;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Road>().add_systems(Tick, sense_road.in_set(Turn::SenseRoad));
}

#[derive(Resource, Default)]
pub struct Road {
    pub(super) now: u64,
    /// In id order.
    users: Vec<User>,
}

struct User {
    id: u32,
    at: Vec2,
    length: f32,
    eastbound: bool,
    /// A turning vehicle takes up both lanes.
    turning: bool,
    moving: bool,
}

impl Senses for Road {
    fn now(&self) -> u64 {
        self.now
    }
}

impl Road {
    /// How far the vehicle can go before it is on the tail of another.
    pub fn room_ahead(&self, vehicle: &Vehicle) -> f32 {
        let in_lane =
            self.others(vehicle).filter(|other| other.eastbound == vehicle.eastbound || other.turning);
        let ahead = in_lane.filter(|other| (other.at.x - vehicle.x) * vehicle.direction() > 0.0);
        ahead.map(|other| clearance(vehicle, other)).fold(f32::MAX, f32::min)
    }

    pub fn has_room_to_turn(&self, vehicle: &Vehicle) -> bool {
        self.others(vehicle)
            .filter(|other| other.eastbound != vehicle.eastbound)
            .all(|other| clearance(vehicle, other) > 0.0)
    }

    pub(super) fn has_room_for(&self, vehicle: &Vehicle) -> bool {
        self.users.len() < MOST_VEHICLES && self.others(vehicle).all(|other| clearance(vehicle, other) > 0.0)
    }

    /// The vehicles that are going fast enough to scatter rabbits.
    pub fn moving(&self) -> impl Iterator<Item = Vec2> {
        self.users.iter().filter(|user| user.moving && FIELD.contains(user.at)).map(|user| user.at)
    }

    fn others(&self, vehicle: &Vehicle) -> impl Iterator<Item = &User> {
        self.users.iter().filter(|other| other.id != vehicle.id)
    }
}

fn clearance(vehicle: &Vehicle, other: &User) -> f32 {
    (other.at.x - vehicle.x).abs() - (vehicle.length() + other.length) / 2.0 - economy().road.gap
}

fn sense_road(mut road: ResMut<Road>, vehicles: Query<(&Vehicle, Has<TurnAround>)>, clock: Res<Clock>) {
    road.now = clock.tick;
    road.users.clear();
    road.users.extend(vehicles.iter().map(|(vehicle, turning)| User {
        id: vehicle.id,
        at: vehicle.at(),
        length: vehicle.length(),
        eastbound: vehicle.eastbound,
        turning,
        moving: vehicle.speed > 0.0,
    }));
    road.users.sort_unstable_by_key(|user| user.id);
}
