//! The road as a driver senses it: two lanes, and who else is in them.

use bevy::prelude::*;

use super::{TurnAround, Vehicle};
use crate::{
    fsm::Senses,
    sim::{
        base::{Clock, Map},
        content::economy,
    },
};

/// From the middle of the road to the middle of a lane.
pub(super) const LANE: f32 = 27.0;

/// With more, the queue behind one turning place could reach the next, and lock the road.
const MOST_VEHICLES: usize = 5;

/// Where cars appear and disappear, out of sight.
pub(super) fn town(map: &Map) -> f32 {
    map.field().width + 120.0
}

#[derive(Resource, Default)]
pub struct Road {
    pub(super) now: u64,
    /// In id order.
    users: Vec<User>,
}

struct User {
    id: u32,
    x: f32,
    length: f32,
    eastbound: bool,
    /// A turning vehicle takes up both lanes.
    turning: bool,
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
        let ahead = in_lane.filter(|other| (other.x - vehicle.x) * vehicle.direction() > 0.0);
        ahead.map(|other| clearance(vehicle, other)).fold(f32::MAX, f32::min)
    }

    pub fn has_room_to_turn(&self, vehicle: &Vehicle) -> bool {
        self.others(vehicle)
            .filter(|other| other.eastbound != vehicle.eastbound)
            .all(|other| clearance(vehicle, other) > 0.0)
    }

    /// Vehicles stop for something that is on foot here, this far below the middle of the road.
    pub(in crate::sim) fn give_way_at(&mut self, x: f32, below: f32) {
        if below.abs() < LANE * 2.0 {
            self.users.push(User { id: u32::MAX, x, length: 0.0, eastbound: below > 0.0, turning: false });
        }
    }

    pub(super) fn has_room_for(&self, vehicle: &Vehicle) -> bool {
        self.users.len() < MOST_VEHICLES && self.others(vehicle).all(|other| clearance(vehicle, other) > 0.0)
    }

    fn others(&self, vehicle: &Vehicle) -> impl Iterator<Item = &User> {
        self.users.iter().filter(|other| other.id != vehicle.id)
    }
}

fn clearance(vehicle: &Vehicle, other: &User) -> f32 {
    (other.x - vehicle.x).abs() - (vehicle.length() + other.length) / 2.0 - economy().road.gap
}

pub(super) fn sense_road(
    mut road: ResMut<Road>,
    vehicles: Query<(&Vehicle, Has<TurnAround>)>,
    clock: Res<Clock>,
) {
    road.now = clock.tick;
    road.users.clear();
    road.users.extend(vehicles.iter().map(|(vehicle, turning)| User {
        id: vehicle.id,
        x: vehicle.x,
        length: vehicle.length(),
        eastbound: vehicle.eastbound,
        turning,
    }));
    road.users.sort_unstable_by_key(|user| user.id);
}
