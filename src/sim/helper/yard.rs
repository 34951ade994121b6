//! Who lives in the yard, who has a job, and who is the favourite.

use std::collections::BTreeSet;

use bevy::prelude::*;

use super::{Chore, Helper, HelperState};
use crate::sim::{
    base::{DayBroke, Earned, Estate, Map, Refusal, Report, Reports, creature},
    content::{Good, Goods, Perk, yard},
    units::{Unit, roles::Tamed},
};

/// How many tame rabbits may have a job at once.
pub fn most_helpers(estate: &Estate) -> usize {
    let for_the_level = yard().helpers.levels.iter().filter(|&&level| level <= estate.level).count();
    for_the_level + estate.perk(Perk::Helpers) as usize
}

/// The first to move in is the favourite, until the player chooses another.
pub(super) fn move_in(
    tamed: On<Tamed>,
    helpers: Query<&Helper>,
    map: Res<Map>,
    mut reports: ResMut<Reports>,
    mut commands: Commands,
) {
    let looks = tamed.somebody.looks;
    let alike = helpers.iter().filter(|helper| helper.somebody.looks == looks).count();
    let coats: BTreeSet<_> = helpers.iter().filter_map(|helper| helper.somebody.looks.coat).collect();
    let has_room = (looks.coat.is_some() && alike == 0)
        || (alike < yard().alike && helpers.count() - coats.len() < yard().room);
    let free = (0..map.yard().places).find(|&place| helpers.iter().all(|helper| helper.place != place));
    if let Some(place) = free.filter(|_| has_room && helpers.iter().all(|helper| helper.id != tamed.id)) {
        let helper = Helper {
            is_favourite: helpers.is_empty(),
            ..Helper::new(tamed.id, tamed.somebody.clone(), place, tamed.at)
        };
        commands.queue(creature::spawn(helper, HelperState::Rest(default())));
        reports.push(Report::MovedIn(tamed.somebody.clone()));
    }
}

pub(super) fn love_the_favourite(_: On<DayBroke>, mut helpers: Query<&mut Helper>) {
    for mut favourite in helpers.iter_mut().filter(|helper| helper.is_favourite) {
        favourite.days_loved = favourite.days_loved.saturating_add(1);
    }
}

/// A job ends when its machine is sold.
pub(super) fn lay_off(gone: On<Remove, Unit>, units: Query<&Unit>, mut helpers: Query<&mut Helper>) {
    let job = units.get(gone.entity).ok().map(|unit| Chore::Unit(unit.id));
    helpers.iter_mut().filter(|helper| helper.chore == job).for_each(|mut helper| helper.chore = None);
}

/// Whoever had the job before gives it up.
pub fn assign(
    In((id, chore)): In<(u32, Option<Chore>)>,
    mut helpers: Query<&mut Helper>,
    units: Query<&Unit>,
    estate: Res<Estate>,
) -> Result<(), Refusal> {
    helpers.iter().find(|helper| helper.id == id).ok_or(Refusal::Gone)?;
    let is_taken_over = |helper: &Helper| helper.chore.zip(chore).is_some_and(|(old, new)| old.overlaps(new));
    let others =
        helpers.iter().filter(|helper| helper.id != id && helper.chore.is_some() && !is_taken_over(helper));
    match chore {
        None => {}
        Some(_) if most_helpers(&estate) == 0 => return Err(Refusal::Locked(yard().helpers.levels[0])),
        Some(_) if others.count() >= most_helpers(&estate) => return Err(Refusal::NoHelper),
        Some(Chore::Row { crop, .. }) if crop.level > estate.level => {
            return Err(Refusal::Locked(crop.level));
        }
        Some(chore) if chore.is_possible() && units.iter().any(|unit| chore.covers(unit)) => {}
        Some(_) => return Err(Refusal::WrongUnit),
    }
    for mut helper in helpers.iter_mut().filter(|helper| helper.id == id || is_taken_over(helper)) {
        helper.chore = chore.filter(|_| helper.id == id);
    }
    Ok(())
}

pub fn favour(In(id): In<u32>, mut helpers: Query<&mut Helper>) -> Result<(), Refusal> {
    helpers.iter().find(|helper| helper.id == id).ok_or(Refusal::Gone)?;
    helpers.iter_mut().for_each(|mut helper| helper.is_favourite = helper.id == id);
    Ok(())
}

/// It goes to live with a neighbour, who becomes a friend.
pub fn rehome(
    In(id): In<u32>,
    helpers: Query<(Entity, &Helper)>,
    mut commands: Commands,
) -> Result<(), Refusal> {
    let (entity, helper) = helpers.iter().find(|(_, helper)| helper.id == id).ok_or(Refusal::Gone)?;
    if helper.is_favourite {
        return Err(Refusal::Fixed);
    }
    commands.trigger(Earned { at: helper.at, goods: Goods::of(Good::friend(), 1), xp: 0 });
    commands.entity(entity).despawn();
    Ok(())
}
