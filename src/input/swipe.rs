//! A swipe across the farm. It does one kind of thing: the first that it comes to.

use bevy::prelude::*;

use super::Stroke;
use crate::{
    play::{Seed, Tool, unit_under},
    sim::{
        Simulation,
        base::TILE,
        content::{Kind, Stage},
        farm::{Farm, FarmCommand},
        raid::{Care, Raider},
        units::{
            UnitRef, check_open_for_work,
            roles::{Bunny, Hutch, PaysItself, Prize},
        },
    },
};

/// A swipe is looked at this often along its way, so that however fast it is it skips nothing.
const SAMPLE: f32 = TILE / 4.0;
/// A harvesting swipe takes the plots beside its path too. Sowing has to be more exact.
const SICKLE_REACH: f32 = 36.0;
const SEED_REACH: f32 = 12.0;
/// A finger that comes this near a wild rabbit is herding it.
const HERDING_RANGE: f32 = 130.0;

#[derive(Clone, Copy, PartialEq)]
enum Verb {
    Collect,
    Sow,
    Feed,
    Repeat,
    Fertilise,
}

#[derive(Default)]
pub(super) struct Swipe {
    verb: Option<Verb>,
    units_done: Vec<u32>,
    is_herding: bool,
}

pub(super) fn along(from: Vec2, to: Vec2) -> impl Iterator<Item = Vec2> {
    let steps = (from.distance(to) / SAMPLE).ceil().max(1.0);
    (0..=steps as u32).map(move |step| from.lerp(to, step as f32 / steps))
}

impl Swipe {
    pub fn has_worked(&self) -> bool {
        self.verb.is_some()
    }

    /// A stroke that herds spends nothing and opens no card. By day, it may gather what is ripe.
    pub fn is_herding(&self) -> bool {
        self.is_herding
    }

    pub fn follow(
        &mut self,
        stroke: Stroke,
        farm: &Farm,
        held: (Tool, Seed),
        is_finger: bool,
    ) -> Vec<FarmCommand> {
        let (places, is_sweeping, has_rested): (Vec<_>, _, _) = match stroke {
            Stroke::Begin { at, has_rested } => {
                *self = default();
                (vec![at], false, has_rested)
            }
            Stroke::Drag { from, to } => (along(from, to).collect(), true, false),
            Stroke::End { .. } => return Vec::new(),
        };
        // A finger cannot hover, so only what it does shows what it is for. One that has begun to sow goes on.
        let is_after_a_rabbit =
            || (has_rested && farm.has_rabbits()) || places.iter().any(|&at| has_a_rabbit_near(farm, at));
        let is_herding = farm.is_being_raided() || (is_finger && self.verb.is_none() && is_after_a_rabbit());
        self.is_herding |= is_herding && held.0 != Tool::Arrange;
        if farm.is_being_raided() {
            return Vec::new();
        }
        places.into_iter().flat_map(|at| self.work(farm, held, at, is_sweeping)).collect()
    }

    fn work(&mut self, farm: &Farm, held: (Tool, Seed), at: Vec2, is_sweeping: bool) -> Vec<FarmCommand> {
        // A sweep passes under the bubbles, which hang over their neighbours.
        let under = if is_sweeping { farm.unit_at(at) } else { unit_under(farm, at) };
        let is_at_hutch = under.is_some_and(UnitRef::is::<Hutch>);
        let reach = if self.verb == Some(Verb::Collect) { SICKLE_REACH } else { SEED_REACH };
        let beside = farm.units().filter(|found| match found.unit.design.kind {
            Kind::Plant => is_sweeping && found.unit.area().inflate(reach).contains(at),
            _ => is_at_hutch && found.is::<Bunny>(),
        });
        let mut commands = Vec::new();
        for found in under.into_iter().chain(beside) {
            let Some((verb, command)) = job_for(found, farm, held, is_sweeping) else { continue };
            // Some herd with the button held, and their drag ends at the hutch.
            let may_be_herding = self.is_herding
                || (is_sweeping && found.is::<Bunny>() && farm.has_rabbits())
                || (is_a_repeat(found) && has_a_rabbit_near(farm, at));
            if may_be_herding && verb != Verb::Collect {
                continue;
            }
            // A tap on the hutch does whatever each of its rabbits needs.
            let is_wanted = *self.verb.get_or_insert(verb) == verb || (is_at_hutch && !is_sweeping);
            // A swipe that is setting machines to work empties one that it comes to, and sets that going too.
            let again = found.unit.last_made.filter(|_| {
                self.verb == Some(Verb::Repeat)
                    && verb == Verb::Collect
                    && is_a_repeat(found)
                    && !may_be_herding
            });
            if (is_wanted || again.is_some()) && !self.units_done.contains(&found.unit.id) {
                self.units_done.push(found.unit.id);
                commands.push(command);
                commands.extend(again.map(|good| FarmCommand::Start { unit: found.unit.id, good }));
            }
        }
        commands
    }
}

fn job_for(
    found: UnitRef,
    farm: &Farm,
    (tool, Seed(good)): (Tool, Seed),
    is_sweeping: bool,
) -> Option<(Verb, FarmCommand)> {
    let (unit, id, kind) = (found.unit, found.unit.id, found.unit.design.kind);
    let is_idle = unit.job().is_none() && matches!(found.status.stage, Stage::Free | Stage::Hungry);
    match tool {
        Tool::Arrange => None,
        _ if found.is::<Prize>() => {
            let (verb, care) = if tool == Tool::Fertiliser {
                (Verb::Fertilise, Care::Fertiliser)
            } else {
                (Verb::Feed, Care::Water)
            };
            farm.raid_state()
                .pumpkin
                .wants(care, farm.clock().day())
                .then_some((verb, FarmCommand::CareFor(care)))
        }
        _ if !unit.ready.is_empty() && !found.is::<PaysItself>() => {
            Some((Verb::Collect, FarmCommand::Collect(id)))
        }
        _ if found.tending_cost().is_some_and(|cost| cost.is_empty()) => {
            Some((Verb::Collect, FarmCommand::Tend(id)))
        }
        Tool::Fertiliser if matches!(kind, Kind::Plant | Kind::Fruit) && !unit.queue.is_empty() => {
            Some((Verb::Fertilise, FarmCommand::Fertilise(id)))
        }
        Tool::Hand if kind == Kind::Plant && is_idle => {
            Some((Verb::Sow, FarmCommand::Start { unit: id, good }))
        }
        _ if kind == Kind::Animal && is_idle => {
            Some((Verb::Feed, FarmCommand::Start { unit: id, good: unit.design.products().next()? }))
        }
        // A tap opens its card instead.
        Tool::Hand if is_sweeping && is_a_repeat(found) => {
            check_open_for_work(unit, found.status.stage).ok()?;
            Some((Verb::Repeat, FarmCommand::Start { unit: id, good: unit.last_made? }))
        }
        _ => None,
    }
}

/// Whether a swipe that starts here is likely to be meant for something.
pub(super) fn has_work_near(farm: &Farm, held: (Tool, Seed), at: Vec2) -> bool {
    let mut near = farm.units().filter(|found| found.unit.area().inflate(TILE).contains(at));
    farm.is_being_raided()
        || has_a_rabbit_near(farm, at)
        || near.any(|found| job_for(found, farm, held, true).is_some())
}

fn has_a_rabbit_near(farm: &Farm, at: Vec2) -> bool {
    <dyn Simulation>::each::<Raider>(farm)
        .any(|(_, rabbit)| farm.field().distance(at, rabbit.at) < HERDING_RANGE)
}

/// Whether setting it to work means repeating its last job.
fn is_a_repeat(found: UnitRef) -> bool {
    matches!(found.unit.design.kind, Kind::Machine | Kind::Fish)
}
