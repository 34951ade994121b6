//! Exhibits: the best of what the farm's machines make, each from a different machine.

use bevy::prelude::*;
use rand::seq::IteratorRandom;

use super::Fair;
use crate::sim::{
    base::{Clock, Estate, Refusal, Report, Reports},
    chance::{Purpose, dice},
    content::{Design, Good, Goods, Id, Kind, Perk, fair},
};

/// The machine that makes a good, if the judges would look at it.
pub fn class_of(good: Id<Good>) -> Option<Id<Design>> {
    good.made
        .as_ref()
        .map(|recipe| recipe.at)
        .filter(|maker| maker.kind == Kind::Machine && good.is_ordered())
}

pub fn tables(estate: &Estate) -> usize {
    fair().exhibits.tables + estate.perk(Perk::Tables) as usize
}

pub fn entry_fee(good: Id<Good>) -> Goods {
    Goods::of(good, fair().exhibits.count)
}

impl Fair {
    /// The good that the judges have a weakness for this year.
    pub fn fancy(&self, clock: &Clock) -> Option<Id<Good>> {
        let [from, to] = fair().exhibits.fancy_levels;
        let fancied =
            Id::<Good>::all().filter(|&good| (from..=to).contains(&good.level) && class_of(good).is_some());
        fancied.choose(&mut dice(clock.seed, Purpose::Fair, 0, self.year.into()))
    }

    pub fn points_for(&self, good: Id<Good>, clock: &Clock, estate: &Estate) -> u32 {
        let tuning = &fair().exhibits;
        let points =
            good.price * tuning.points * if self.fancy(clock) == Some(good) { tuning.fancy } else { 1 };
        (points as f32 * (1.0 + estate.perk(Perk::Polish))).round() as u32
    }

    /// What entering a good would push out: the exhibit from the same machine, or else the worst if no table is free.
    fn replaced_by(&self, good: Id<Good>, clock: &Clock, estate: &Estate) -> Option<Id<Good>> {
        let entered = || self.exhibits.iter().copied();
        let worst = entered().min_by_key(|&other| self.points_for(other, clock, estate));
        let is_full = self.exhibits.len() >= tables(estate);
        entered().find(|&other| class_of(other) == class_of(good)).or(worst.filter(|_| is_full))
    }

    /// How many points entering a good would add.
    pub fn gain_from(&self, good: Id<Good>, clock: &Clock, estate: &Estate) -> Result<u32, Refusal> {
        class_of(good).ok_or(Refusal::NoExhibit)?;
        let lost = self.replaced_by(good, clock, estate).map_or(0, |old| self.points_for(old, clock, estate));
        self.points_for(good, clock, estate)
            .checked_sub(lost)
            .filter(|&gain| gain > 0)
            .ok_or(Refusal::NoBetter)
    }
}

pub fn enter(
    In(good): In<Id<Good>>,
    clock: Res<Clock>,
    (mut fair, mut estate, mut reports): (ResMut<Fair>, ResMut<Estate>, ResMut<Reports>),
) -> Result<(), Refusal> {
    fair.gain_from(good, &clock, &estate)?;
    estate.pay(&entry_fee(good))?;
    let replaced = fair.replaced_by(good, &clock, &estate);
    fair.exhibits.retain(|&other| Some(other) != replaced);
    fair.exhibits.push(good);
    reports.push(Report::Exhibited(good));
    Ok(())
}
