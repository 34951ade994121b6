//! What the dog does in each state, and when it leaves it.

use bevy::prelude::*;
use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::{BOWL, DOG, Dog, Yard};
use crate::{
    because,
    fsm::{Check, MachineState},
    sim::{
        chance::{Purpose, any_heading, dice},
        tick::{SECONDS_PER_TICK, is_up, ticks},
    },
};

/// It starts a chase or a morning's work only with this much stamina.
const READY: f32 = 0.5;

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

impl MachineState for Meditate {}
impl MachineState for Deliver {}
impl MachineState for Chase {}
impl MachineState for Rest {}

impl MachineState for Work {
    fn ticks_left(&self, _: u64) -> Option<u64> {
        Some(ticks(DOG.dig_seconds).saturating_sub(self.dug_for).into())
    }
}

impl MachineState for Retreat {
    fn ticks_left(&self, _: u64) -> Option<u64> {
        Some(ticks(DOG.hide_seconds).saturating_sub(self.hidden_for).into())
    }
}

fn whistle_note(yard: &Yard) -> &'static str {
    if yard.whistle.is_some() { ", but whistled for" } else { "" }
}

fn has_stamina(dog: &Dog, needed: f32, yard: &Yard) -> impl Check {
    because!(
        dog.stamina >= needed || yard.whistle.is_some(),
        "stamina {:.2}, needs {needed}{}",
        dog.stamina,
        whistle_note(yard)
    )
}

pub(super) fn can_chase<S>(state: &S, dog: &Dog, yard: &Yard) -> impl Check {
    crops_are_safe(state, dog, yard)
        .not()
        .and(has_stamina(dog, READY, yard))
        .and(is_outnumbered(state, dog, yard).not())
}

pub(super) fn can_work<S>(state: &S, dog: &Dog, yard: &Yard) -> impl Check {
    because!(dog.stamina >= READY, "stamina {:.2}, needs {READY}", dog.stamina)
        .and(is_off_duty(state, dog, yard).not())
}

pub(super) fn is_off_duty<S>(_: &S, _: &Dog, yard: &Yard) -> impl Check {
    let ([from, until], hour) = (DOG.work_hours, yard.hour);
    because!(!(from..until).contains(&hour), "hour {hour:.1}, works {from} to {until}")
}

pub(super) fn is_outnumbered<S>(_: &S, _: &Dog, yard: &Yard) -> impl Check {
    let (near, aside) = (yard.rabbits_near_dog, if yard.is_fearless { ", but fearless" } else { "" });
    because!(
        near >= DOG.too_many && !yard.is_fearless,
        "rabbits round it {near}, too many {}{aside}",
        DOG.too_many
    )
}

pub(super) fn is_tired<S>(_: &S, dog: &Dog, yard: &Yard) -> impl Check {
    because!(dog.stamina <= 0.0 && yard.whistle.is_none(), "stamina {:.2}{}", dog.stamina, whistle_note(yard))
}

pub(super) fn is_rested(_: &Rest, dog: &Dog, yard: &Yard) -> impl Check {
    has_stamina(dog, 1.0, yard)
}

pub(super) fn crops_are_safe<S>(_: &S, dog: &Dog, yard: &Yard) -> impl Check {
    let gap = move |rabbit: Vec2| format!("rabbit {:.0} away", rabbit.distance(dog.at));
    because!(yard.intruder.is_none(), "{}", yard.intruder.map_or("no rabbit near the crops".into(), gap))
}

pub(super) fn has_dug_enough(work: &Work, _: &Dog, yard: &Yard) -> impl Check {
    is_up("digging left", work.ticks_left(yard.now).unwrap_or(0))
}

pub(super) fn has_hidden(retreat: &Retreat, _: &Dog, yard: &Yard) -> impl Check {
    let left = retreat.ticks_left(yard.now).unwrap_or(0);
    because!(
        left == 0 || yard.whistle.is_some(),
        "hiding left {:.1} s{}",
        left as f32 * SECONDS_PER_TICK,
        whistle_note(yard)
    )
}

pub(super) fn has_delivered(_: &Deliver, dog: &Dog, yard: &Yard) -> impl Check {
    because!(dog.at == yard.doorstep, "doorstep {:.0}", dog.at.distance(yard.doorstep))
}

pub(super) fn pick_up_find(_: &mut Deliver, dog: &mut Dog, yard: &mut Yard) {
    let [least, most] = DOG.find;
    dog.find =
        (dice(yard.seed, Purpose::Dig, 1, yard.now).random_range(least..=most) as f32 * yard.nose) as u32;
}

pub(super) fn meditate(mut dog: Single<&mut Dog, With<Meditate>>, yard: Res<Yard>) {
    dog.go_to(yard.kennel, DOG.walk_speed, &yard);
    dog.refresh(DOG.refill / 2.0, &yard);
}

pub(super) fn work(dog: Single<(&mut Dog, &mut Work)>, yard: Res<Yard>) {
    let (mut dog, mut work) = dog.into_inner();
    let mut dice = dice(yard.seed, Purpose::Dig, 0, yard.now);
    let hole = *work.hole.get_or_insert_with(|| any_heading(&mut dice) * dice.random_range(70.0..160.0));
    if dog.go_to(yard.kennel + hole, DOG.walk_speed, &yard) {
        work.dug_for = work.dug_for.saturating_add(1);
    }
    dog.refresh(-DOG.work_drain, &yard);
}

pub(super) fn deliver(mut dog: Single<&mut Dog, With<Deliver>>, yard: Res<Yard>) {
    dog.go_to(yard.doorstep, DOG.walk_speed, &yard);
}

/// Comes at the rabbit from the side away from the hutch.
pub(super) fn chase(mut dog: Single<&mut Dog, With<Chase>>, yard: Res<Yard>) {
    if let Some(rabbit) = yard.intruder {
        let behind = DOG.radius * if dog.is_keen { 1.3 } else { 0.6 };
        dog.go_to(rabbit - yard.way_to_hutch * behind, yard.run_speed, &yard);
    }
    dog.is_keen = yard.whistle.is_some();
    if !dog.is_keen {
        dog.refresh(-1.0, &yard);
    }
}

pub(super) fn rest(mut dog: Single<&mut Dog, With<Rest>>, yard: Res<Yard>) {
    if dog.go_to(yard.kennel + BOWL * 0.4, DOG.walk_speed, &yard) {
        dog.refresh(DOG.refill, &yard);
    }
}

pub(super) fn retreat(dog: Single<(&mut Dog, &mut Retreat)>, yard: Res<Yard>) {
    let (mut dog, mut retreat) = dog.into_inner();
    if dog.go_to(yard.kennel, yard.run_speed, &yard) {
        retreat.hidden_for = retreat.hidden_for.saturating_add(1);
    }
}
