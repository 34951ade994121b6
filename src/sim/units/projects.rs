//! Building a project, a stage at a time. What a finished one does is with what it acts on.

use bevy::prelude::*;

use super::{Land, Unit, orders::OrderBook};
use crate::sim::{
    base::{Estate, Refusal, Report, Reports},
    content::{Design, Goods, Id},
};

/// The design of the unit that a project is built on: its own site, or the building that it is added to.
pub fn ground_of(design: Id<Design>) -> Id<Design> {
    design.project.as_ref().and_then(|project| project.on).unwrap_or(design)
}

/// Why the next stage could not be begun, however rich the farm. Otherwise, its cost.
pub fn check_stage(design: Id<Design>, land: &Land, estate: &Estate) -> Result<&'static Goods, Refusal> {
    match estate.next_stage(design) {
        _ if design.project.is_none() => Err(Refusal::WrongUnit),
        None => Err(Refusal::Finished),
        _ if design.level() > estate.level => Err(Refusal::Locked(design.level())),
        _ if land.owned(ground_of(design)) == 0 => Err(Refusal::NoSite),
        Some(cost) => Ok(cost),
    }
}

pub fn build_stage(
    In(project): In<Id<Design>>,
    units: Query<&Unit>,
    (land, mut orders): (Res<Land>, OrderBook),
    (mut estate, mut reports): (ResMut<Estate>, ResMut<Reports>),
) -> Result<(), Refusal> {
    let ground = units.iter().find(|unit| unit.design == ground_of(project));
    let cost = check_stage(project, &land, &estate)?;
    let at = ground.ok_or(Refusal::NoSite)?.area().center();
    estate.pay(cost)?;
    *estate.projects.entry(project).or_default() += 1;
    orders.fill_the_board(&estate);
    reports.push(Report::Built { at, project, is_finished: estate.has_finished(project) });
    Ok(())
}
