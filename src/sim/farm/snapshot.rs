//! The whole of a farm as plain data: what is saved, and what is hashed.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::{Board, Clock, Estate, Farm, Status, Unit, land::spawn_unit};
use crate::sim::{
    dog::{Dog, DogState},
    fsm::{Body, States},
    rabbit::RabbitState,
    raid::{self, Nights, Raider},
    vehicle::{self, Traffic, Vehicle, VehicleState},
};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Snapshot {
    pub clock: Clock,
    pub estate: Estate,
    pub board: Board,
    pub nights: Nights,
    pub traffic: Traffic,
    /// Each list is in id order.
    pub units: Vec<(Unit, Status)>,
    pub vehicles: Vec<(Vehicle, VehicleState)>,
    pub dog: Option<(Dog, DogState)>,
    pub rabbits: Vec<(Raider, RabbitState)>,
}

impl Snapshot {
    pub(super) fn of(farm: &Farm) -> Self {
        fn copies<B: Body + Clone, M: States>(farm: &Farm) -> Vec<(B, M)> {
            farm.all::<B, M>().into_iter().map(|(_, body, state)| (body.clone(), state)).collect()
        }
        Self {
            clock: farm.clock().clone(),
            estate: farm.estate().clone(),
            board: farm.board().clone(),
            nights: farm.nights().clone(),
            traffic: farm.world().resource::<Traffic>().clone(),
            units: farm.units().map(|seen| (seen.unit.clone(), seen.status)).collect(),
            vehicles: copies(farm),
            dog: copies(farm).pop(),
            rabbits: copies(farm),
        }
    }

    pub(super) fn unpack(self, world: &mut World) {
        world.insert_resource(self.clock);
        world.insert_resource(self.estate);
        world.insert_resource(self.board);
        world.insert_resource(self.nights);
        world.insert_resource(self.traffic);
        self.units.into_iter().for_each(|(unit, status)| spawn_unit(world, unit, status));
        self.vehicles.into_iter().for_each(|(vehicle, state)| vehicle::spawn(world, vehicle, state));
        self.dog.into_iter().for_each(|(dog, state)| state.insert_into(&mut world.spawn(dog)));
        self.rabbits.into_iter().for_each(|(rabbit, state)| state.insert_into(&mut world.spawn(rabbit)));
        raid::look_around(world);
    }

    /// A fingerprint of the whole state.
    pub fn hash(&self) -> String {
        format!("{:016x}", xxh3_64(&serde_json::to_vec(self).expect("plain data")))
    }
}
