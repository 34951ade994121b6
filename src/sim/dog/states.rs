//! What the dog does in each state, and when it leaves it.

use bevy::prelude::*;
use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::{BOWL, Dog, DogState, Yard};
use crate::sim::{
    chance::{Purpose, any_heading, dice},
    content::raids,
    fsm::{State, systems_of},
    tick::{Phase, Tick, ticks},
};

/// It starts a chase or a morning's work only with this much stamina.
const READY: f32 = 0.5;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Tick,
        (meditate, work, deliver, chase, rest, retreat).in_set(Phase::Act).in_set(systems_of::<DogState>()),
    );
}

#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Meditate;

#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Work {
    /// Where it means to dig, from the kennel.
    pub hole: Option<Vec2>,
    pub dug_for: u32,
}

#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Deliver;

#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Chase;

#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Rest;

#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Retreat {
    pub hidden_for: u32,
}

impl State for Meditate {}
impl State for Deliver {}
impl State for Chase {}
impl State for Rest {}

impl State for Work {
    fn ticks_left(&self, _: u64) -> Option<u64> {
        Some(ticks(raids().dog.dig_seconds).saturating_sub(self.dug_for).into())
    }
}

impl State for Retreat {
    fn ticks_left(&self, _: u64) -> Option<u64> {
        Some(ticks(raids().dog.hide_seconds).saturating_sub(self.hidden_for).into())
    }
}

pub(super) fn can_chase<S>(state: &S, dog: &Dog, yard: &Yard) -> bool {
    yard.intruder.is_some() && dog.stamina >= READY && !is_outnumbered(state, dog, yard)
}

pub(super) fn can_work<S>(state: &S, dog: &Dog, yard: &Yard) -> bool {
    dog.stamina >= READY && !is_off_duty(state, dog, yard)
}

pub(super) fn is_off_duty<S>(_: &S, _: &Dog, yard: &Yard) -> bool {
    let [from, until] = raids().dog.work_hours;
    !(from..until).contains(&yard.hour)
}

pub(super) fn is_outnumbered<S>(_: &S, _: &Dog, yard: &Yard) -> bool {
    yard.rabbits_near_dog >= raids().dog.too_many
}

pub(super) fn is_tired<S>(_: &S, dog: &Dog, _: &Yard) -> bool {
    dog.stamina <= 0.0
}

pub(super) fn is_rested(_: &Rest, dog: &Dog, _: &Yard) -> bool {
    dog.stamina >= 1.0
}

pub(super) fn crops_are_safe(_: &Chase, _: &Dog, yard: &Yard) -> bool {
    yard.intruder.is_none()
}

pub(super) fn has_dug_enough(work: &Work, _: &Dog, yard: &Yard) -> bool {
    work.ticks_left(yard.now) == Some(0)
}

pub(super) fn has_hidden(retreat: &Retreat, _: &Dog, yard: &Yard) -> bool {
    retreat.ticks_left(yard.now) == Some(0)
}

pub(super) fn has_delivered(_: &Deliver, dog: &Dog, yard: &Yard) -> bool {
    dog.at == yard.doorstep
}

pub(super) fn pick_up_find(_: &mut Deliver, dog: &mut Dog, yard: &mut Yard) {
    let [least, most] = raids().dog.find;
    dog.find =
        (dice(yard.seed, Purpose::Dig, 1, yard.now).random_range(least..=most) as f32 * yard.nose) as u32;
}

fn meditate(mut dog: Single<&mut Dog, With<Meditate>>, yard: Res<Yard>) {
    dog.go_to(yard.kennel, raids().dog.walk_speed);
    dog.refresh(raids().dog.refill / 2.0, &yard);
}

fn work(dog: Single<(&mut Dog, &mut Work)>, yard: Res<Yard>) {
    let (mut dog, mut work) = dog.into_inner();
    let mut dice = dice(yard.seed, Purpose::Dig, 0, yard.now);
    let hole = *work.hole.get_or_insert_with(|| any_heading(&mut dice) * dice.random_range(70.0..160.0));
    if dog.go_to(yard.kennel + hole, raids().dog.walk_speed) {
        work.dug_for = work.dug_for.saturating_add(1);
    }
    dog.refresh(-raids().dog.work_drain, &yard);
}

fn deliver(mut dog: Single<&mut Dog, With<Deliver>>, yard: Res<Yard>) {
    dog.go_to(yard.doorstep, raids().dog.walk_speed);
}

/// Comes at the rabbit from the side away from the hutch.
fn chase(mut dog: Single<&mut Dog, With<Chase>>, yard: Res<Yard>) {
    if let Some(rabbit) = yard.intruder {
        let behind = (rabbit - yard.hutch).normalize_or_zero() * raids().dog.radius * 0.6;
        dog.go_to(rabbit + behind, yard.run_speed);
    }
    dog.refresh(-1.0, &yard);
}

fn rest(mut dog: Single<&mut Dog, With<Rest>>, yard: Res<Yard>) {
    if dog.go_to(yard.kennel + BOWL * 0.4, raids().dog.walk_speed) {
        dog.refresh(raids().dog.refill, &yard);
    }
}

fn retreat(dog: Single<(&mut Dog, &mut Retreat)>, yard: Res<Yard>) {
    let (mut dog, mut retreat) = dog.into_inner();
    if dog.go_to(yard.kennel, yard.run_speed) {
        retreat.hidden_for = retreat.hidden_for.saturating_add(1);
    }
}
