//! Seeing rabbits as herds.

use bevy::prelude::*;

use crate::sim::{
    Simulation,
    farm::Farm,
    rabbit::{Food, RabbitState},
    raid::{Herding, Raider},
    units::{kinds::Plant, roles::Prize},
};

/// Rabbits this near a herd's middle belong to it.
const HERD_RADIUS: f32 = 150.0;
/// How far behind a herd's rearmost rabbit the circle's centre goes.
const BEHIND: f32 = 50.0;
/// A herd this far from the hand is worth half as much as one under it.
const HALF_WORTH: f32 = 250.0;
/// Herds are looked for round at most this many of the rabbits.
const SAMPLES: usize = 24;

#[derive(Clone, Copy)]
struct Seen {
    at: Vec2,
    weight: f32,
    nerve: f32,
    is_calm_and_hungry: bool,
}

/// Every rabbit, in id order.
pub(super) struct Sighting(Vec<Seen>);

pub(super) struct Herd {
    pub middle: Vec2,
    pub nerve: f32,
    /// Each member's place in the sighting, and on the field.
    members: Vec<(usize, Vec2)>,
}

impl Herd {
    pub fn size(&self) -> usize {
        self.members.len()
    }

    /// Where the circle goes to drive it this way.
    pub fn behind(&self, way: Vec2) -> Vec2 {
        self.middle + -way * (self.depth(-way) + BEHIND * self.nerve)
    }

    /// How far it reaches from its middle in a direction.
    pub fn depth(&self, direction: Vec2) -> f32 {
        self.members.iter().map(|(_, at)| (at - self.middle).dot(direction)).fold(0.0, f32::max)
    }
}

impl Sighting {
    /// A rabbit that weighs nothing is left out.
    pub fn of(place: &dyn Herding, late: u64, weigh: impl Fn(&Raider, RabbitState) -> f32) -> Self {
        let now = place.clock().daylight;
        let see = |(_, rabbit, state): (_, &Raider, _)| Seen {
            at: rabbit.earlier(late as f32),
            weight: weigh(rabbit, state),
            nerve: rabbit.nature.breed.nerve,
            is_calm_and_hungry: !matches!(state, RabbitState::Flee(_)) && now < rabbit.nature.leaves_at,
        };
        Self(place.all().into_iter().map(see).filter(|seen| seen.weight > 0.0).collect())
    }

    /// As the field was this many ticks ago, going by each rabbit's heading. One rabbit is as good as another.
    pub fn late(farm: &Farm, late: u64) -> Self {
        Self::of(farm, late, |_, _| 1.0)
    }

    pub fn by_danger(farm: &Farm) -> Self {
        let stakes = farm.units().filter(|found| found.unit.crop().is_some() || found.is::<Prize>());
        let stakes =
            stakes.map(|found| found.unit.area()).reduce(|all, area| all.union(area)).unwrap_or_default();
        let is_at_stake =
            |food: Food| farm.unit(food.slot).is_some_and(|found| found.is::<Plant>() || found.is::<Prize>());
        Self::of(farm, 0, |rabbit, state| match state {
            _ if farm.clock().daylight >= rabbit.nature.leaves_at => 0.05,
            RabbitState::Eat(eat) if is_at_stake(eat.food) => 40.0,
            RabbitState::Seek(seek) if is_at_stake(seek.food) => 20.0,
            RabbitState::Flee(_) => 6.0,
            RabbitState::Eat(_) => 0.1,
            _ => {
                1.0 + 6.0
                    / (1.0
                        + farm.field().distance(rabbit.at, rabbit.at.clamp(stakes.min, stakes.max)) / 100.0)
            }
        })
    }

    /// The biggest, nearest herd.
    pub fn best_herd(&self, hand: Option<Vec2>) -> Option<Herd> {
        self.best(|_| true, |at| 1.0 / (1.0 + hand.map_or(0.0, |hand| hand.distance(at)) / HALF_WORTH))
    }

    /// The biggest herd that nothing is driving.
    pub fn loose_herd(&self) -> Option<Herd> {
        self.best(|seen| seen.is_calm_and_hungry, |_| 1.0)
    }

    fn best(&self, counts: impl Fn(&Seen) -> bool + Copy, handiness: impl Fn(Vec2) -> f32) -> Option<Herd> {
        let all: Vec<_> = self.0.iter().enumerate().filter(|(_, seen)| counts(seen)).collect();
        let around = |middle: Vec2| {
            all.iter().filter(move |(_, seen)| seen.at.distance_squared(middle) < HERD_RADIUS * HERD_RADIUS)
        };
        let worth = |at: Vec2| around(at).map(|(_, seen)| seen.weight).sum::<f32>() * handiness(at);
        let samples =
            all.iter().step_by(all.len().div_ceil(SAMPLES).max(1)).map(|(_, seen)| (worth(seen.at), seen.at));
        let (_, best) = samples.max_by(|a, b| a.0.total_cmp(&b.0))?;
        // The sample may be on the herd's rim, so the herd is found again from its middle.
        let rough = self.herd_of(around(best).map(|(index, _)| *index));
        Some(self.herd_of(around(rough.middle).map(|(index, _)| *index))).filter(|herd| herd.size() > 0)
    }

    /// The member nearest to the middle, and those that are `together` with it.
    pub fn core_of(&self, herd: &Herd, together: impl Fn(Vec2, Vec2) -> bool) -> Option<Herd> {
        let &(core, at) = herd.members.iter().min_by_key(|(_, at)| at.distance(herd.middle) as u32)?;
        let members = herd.members.iter().filter(|&&(index, other)| index == core || together(at, other));
        Some(self.herd_of(members.map(|(index, _)| *index)))
    }

    /// The same rabbits, as this sighting has them.
    pub fn follow(&self, herd: &Herd) -> Herd {
        self.herd_of(herd.members.iter().map(|(index, _)| *index))
    }

    fn herd_of(&self, members: impl Iterator<Item = usize>) -> Herd {
        let members: Vec<_> = members.map(|index| (index, self.0[index].at)).collect();
        let middle = members.iter().map(|(_, at)| at).sum::<Vec2>() / members.len().max(1) as f32;
        let nerve = members.iter().map(|&(index, _)| self.0[index].nerve).fold(0.0, f32::max);
        Herd { middle, nerve, members }
    }
}
