//! What the King does in each state, and when he leaves it.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Court, KING, King};
use crate::{
    because,
    fsm::{Check, MachineState},
    sim::{
        doom::Threat,
        raid,
        tick::{SECONDS_PER_TICK, after, is_up, ticks},
    },
};

/// He eats from this far off the pumpkin's middle.
const ARMS_LENGTH: f32 = 70.0;
/// The circle has to have been off him for this many ticks to shove him: leaning is not shoving.
const RUN_UP: u64 = 6;

#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct March;

#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Stand;

#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Rally {
    pub until: u64,
}

#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Feast {
    pub chewed_for: u32,
}

#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Reel {
    pub since: u64,
}

#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Retreat;

impl Feast {
    /// Says whether he has finished a bite.
    pub(in crate::sim) fn chew(&mut self, toughness: f32) -> bool {
        self.chewed_for = self.chewed_for.saturating_add(1);
        let is_done = self.chewed_for >= ticks(KING.bite_seconds * toughness);
        if is_done {
            self.chewed_for = 0;
        }
        is_done
    }
}

impl MachineState for March {}
impl MachineState for Stand {}
impl MachineState for Feast {}
impl MachineState for Retreat {}

impl MachineState for Rally {
    fn ticks_left(&self, now: u64) -> Option<u64> {
        Some(self.until.saturating_sub(now))
    }
}

impl MachineState for Reel {
    fn ticks_left(&self, now: u64) -> Option<u64> {
        Some(after(self.since, KING.reel_seconds).saturating_sub(now))
    }
}

pub(super) fn has_had_enough<S>(_: &S, king: &King, court: &Court) -> impl Check {
    is_up("stays", king.leaves_at.saturating_sub(court.now))
}

pub(super) fn wants_to_rally<S>(_: &S, king: &King, court: &Court) -> impl Check {
    let fleeing = court.rabbits_fleeing;
    is_up("next call in", king.rallies_at.saturating_sub(court.now))
        .and(because!(fleeing > 0, "rabbits fleeing {fleeing}"))
}

pub(super) fn is_touched<S>(_: &S, king: &King, court: &Court) -> impl Check {
    Threat::check_touch(court.circle, court.field, king.at, KING.radius)
}

pub(super) fn is_shoved<S>(state: &S, king: &King, court: &Court) -> impl Check {
    let untouched = court.now.saturating_sub(king.touched_at);
    is_touched(state, king, court).and(because!(
        untouched > RUN_UP,
        "run-up {} ticks, needs over {RUN_UP}",
        untouched.min(99)
    ))
}

pub(super) fn is_left_alone(_: &Stand, king: &King, court: &Court) -> impl Check {
    is_up("stands", after(king.touched_at, KING.stand_seconds).saturating_sub(court.now))
}

pub(super) fn is_at_the_pumpkin(_: &March, king: &King, court: &Court) -> impl Check {
    let gap = king.at.distance(court.prize);
    because!(gap <= ARMS_LENGTH, "pumpkin {gap:.0}, reach {ARMS_LENGTH}")
}

pub(super) fn has_blown(rally: &Rally, _: &King, court: &Court) -> impl Check {
    is_up("blows", rally.ticks_left(court.now).unwrap_or(0))
}

pub(super) fn has_recovered(reel: &Reel, _: &King, court: &Court) -> impl Check {
    is_up("reels", reel.ticks_left(court.now).unwrap_or(0))
}

pub(super) fn is_beaten(reel: &Reel, king: &King, court: &Court) -> impl Check {
    because!(king.shoves >= KING.shoves, "shoves {} of {}", king.shoves, KING.shoves)
        .and(has_recovered(reel, king, court))
}

pub(super) fn take_a_breath(rally: &mut Rally, king: &mut King, court: &mut Court) {
    rally.until = after(court.now, KING.rally_seconds);
    king.rallies_at = after(rally.until, KING.rally_every);
}

pub(super) fn take_a_shove(reel: &mut Reel, king: &mut King, court: &mut Court) {
    (reel.since, king.shoves) = (court.now, king.shoves + 1);
    let away = court.circle.map_or(king.home - king.at, |circle| king.at - circle.at);
    king.step = away.normalize_or(Vec2::X);
}

pub(super) fn feel_the_circle(king: Single<(&mut King, Has<Reel>)>, court: Res<Court>) {
    let (mut king, is_reeling) = king.into_inner();
    if is_touched(&(), &king, &court).holds() {
        king.touched_at = court.now;
    }
    if !is_reeling {
        king.step = Vec2::ZERO;
    }
}

/// He strides over fences, and never leaves the screen.
fn go_towards(king: &mut King, goal: Vec2, speed: f32, court: &Court) {
    let next =
        king.at.move_towards(goal, speed * SECONDS_PER_TICK).clamp(Vec2::ZERO, court.field.size() - 1.0);
    (king.step, king.at) = (next - king.at, next);
}

pub(super) fn march(mut king: Single<&mut King, With<March>>, court: Res<Court>) {
    go_towards(&mut king, court.prize, KING.march_speed, &court);
}

pub(super) fn reel(mut king: Single<&mut King, With<Reel>>, court: Res<Court>) {
    let backwards = king.at + king.step * 100.0;
    go_towards(&mut king, backwards, KING.reel_speed, &court);
}

pub(super) fn retreat(mut king: Single<&mut King, With<Retreat>>, court: Res<Court>) {
    let home = king.home;
    go_towards(&mut king, home, KING.retreat_speed, &court);
}

pub(super) fn sound_the_horn(king: Single<(&mut raid::Rally, Has<Rally>), With<King>>) {
    let (mut call, is_blowing) = king.into_inner();
    call.0 = is_blowing.then_some(KING.rally_radius);
}
