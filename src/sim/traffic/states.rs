//! What a vehicle does in each state, and when it leaves it.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Leg, Road, Vehicle};
use crate::{
    fsm::{Countdown, MachineState},
    sim::{
        content::economy,
        tick::{SECONDS_PER_TICK, ticks},
    },
};

/// A waiting vehicle lets this much road open up before it moves off, so that queues do not judder.
const ELBOW_ROOM: f32 = 30.0;

#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Run;

impl MachineState for Run {}

macro_rules! timed_states {
    ($($State:ident),+) => {$(
        #[derive(Component, Clone, Copy, Debug, Default, Deref, DerefMut, Serialize, Deserialize)]
        pub struct $State(pub Countdown);

        impl MachineState for $State {
            fn ticks_left(&self, now: u64) -> Option<u64> {
                Some(self.0.left(now))
            }
        }
    )+};
}
timed_states!(Stop, TurnAround, Load, Unload);

pub(super) fn pause(stop: &mut Stop, vehicle: &mut Vehicle, road: &mut Road) {
    stop.0 = Countdown::new(road.now, ticks(economy().road.pause_seconds));
    vehicle.speed = 0.0;
}

pub(super) fn start_turn(turn: &mut TurnAround, _: &mut Vehicle, road: &mut Road) {
    turn.0 = Countdown::new(road.now, ticks(economy().road.turn_seconds));
}

pub(super) fn start_cargo(
    work: &mut impl std::ops::DerefMut<Target = Countdown>,
    _: &mut Vehicle,
    road: &mut Road,
) {
    **work = Countdown::new(road.now, ticks(economy().road.cargo_seconds));
}

pub(super) fn face_about(_: &TurnAround, vehicle: &mut Vehicle, _: &mut Road) {
    vehicle.eastbound = !vehicle.eastbound;
    vehicle.finish_leg();
}

pub(super) fn finish_loading(_: &Load, vehicle: &mut Vehicle, _: &mut Road) {
    vehicle.laden = true;
    vehicle.finish_leg();
}

pub(super) fn finish_unloading(_: &Unload, vehicle: &mut Vehicle, _: &mut Road) {
    vehicle.laden = false;
    vehicle.finish_leg();
}

pub(super) fn is_done(work: &impl std::ops::Deref<Target = Countdown>, _: &Vehicle, road: &Road) -> bool {
    work.is_over(road.now)
}

fn next_leg(stop: &Stop, vehicle: &Vehicle, road: &Road) -> Option<Leg> {
    vehicle.plan.first().copied().filter(|_| stop.is_over(road.now))
}

pub(super) fn may_drive(stop: &Stop, vehicle: &Vehicle, road: &Road) -> bool {
    matches!(next_leg(stop, vehicle, road), Some(Leg::DriveTo(_))) && road.room_ahead(vehicle) > ELBOW_ROOM
}

pub(super) fn may_turn(stop: &Stop, vehicle: &Vehicle, road: &Road) -> bool {
    next_leg(stop, vehicle, road) == Some(Leg::Turn) && road.has_room_to_turn(vehicle)
}

pub(super) fn may_load(stop: &Stop, vehicle: &Vehicle, road: &Road) -> bool {
    next_leg(stop, vehicle, road) == Some(Leg::Load)
}

pub(super) fn may_unload(stop: &Stop, vehicle: &Vehicle, road: &Road) -> bool {
    next_leg(stop, vehicle, road) == Some(Leg::Unload)
}

pub(super) fn must_stop(_: &Run, vehicle: &Vehicle, road: &Road) -> bool {
    !matches!(vehicle.plan.first(), Some(Leg::DriveTo(_))) || road.room_ahead(vehicle) < 1.0
}

pub(super) fn drive(mut running: Query<&mut Vehicle, With<Run>>, road: Res<Road>) {
    let tuning = &economy().road;
    for mut vehicle in &mut running {
        let Some(&Leg::DriveTo(goal)) = vehicle.plan.first() else { continue };
        let to_go = ((goal - vehicle.x) * vehicle.direction()).max(0.0);
        let room = road.room_ahead(&vehicle).clamp(0.0, to_go);
        let can_still_stop = (2.0 * tuning.acceleration * room).sqrt();
        vehicle.speed =
            (vehicle.speed + tuning.acceleration * SECONDS_PER_TICK).min(tuning.speed).min(can_still_stop);
        let step = (vehicle.speed * SECONDS_PER_TICK).min(room);
        vehicle.x += step * vehicle.direction();
        if to_go - step < 0.5 {
            vehicle.finish_leg();
        }
    }
}
