//! What a vehicle does in each state, and when it leaves it.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Leg, Road, Vehicle};
use crate::{
    because,
    fsm::{Check, Countdown, MachineState},
    sim::{
        content::economy,
        tick::{SECONDS_PER_TICK, is_up, ticks},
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

pub(super) fn is_done(
    work: &impl std::ops::Deref<Target = Countdown>,
    _: &Vehicle,
    road: &Road,
) -> impl Check {
    is_up("timer", work.left(road.now))
}

fn next_leg_is(vehicle: &Vehicle, is_it: impl Fn(Leg) -> bool) -> impl Check {
    let leg = vehicle.plan.first().copied();
    because!(leg.is_some_and(is_it), "next leg {}", leg.map_or("none".into(), |leg| format!("{leg:.0?}")))
}

fn has_room_ahead(vehicle: &Vehicle, road: &Road, needed: f32) -> impl Check {
    let room = road.room_ahead(vehicle);
    because!(
        room >= needed,
        "room ahead {}, needs {needed}",
        if room == f32::MAX { "all".into() } else { format!("{room:.0}") }
    )
}

pub(super) fn may_drive(stop: &Stop, vehicle: &Vehicle, road: &Road) -> impl Check {
    let room = has_room_ahead(vehicle, road, ELBOW_ROOM);
    is_done(stop, vehicle, road).and(next_leg_is(vehicle, |leg| matches!(leg, Leg::DriveTo(_)))).and(room)
}

pub(super) fn may_turn(stop: &Stop, vehicle: &Vehicle, road: &Road) -> impl Check {
    let has_room = road.has_room_to_turn(vehicle);
    let lane = because!(has_room, "other lane {}", if has_room { "free" } else { "taken" });
    is_done(stop, vehicle, road).and(next_leg_is(vehicle, |leg| leg == Leg::Turn)).and(lane)
}

pub(super) fn may_load(stop: &Stop, vehicle: &Vehicle, road: &Road) -> impl Check {
    is_done(stop, vehicle, road).and(next_leg_is(vehicle, |leg| leg == Leg::Load))
}

pub(super) fn may_unload(stop: &Stop, vehicle: &Vehicle, road: &Road) -> impl Check {
    is_done(stop, vehicle, road).and(next_leg_is(vehicle, |leg| leg == Leg::Unload))
}

pub(super) fn must_stop(_: &Run, vehicle: &Vehicle, road: &Road) -> impl Check {
    let room = has_room_ahead(vehicle, road, 1.0);
    next_leg_is(vehicle, |leg| matches!(leg, Leg::DriveTo(_))).and(room).not()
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
