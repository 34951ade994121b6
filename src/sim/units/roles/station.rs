//! The station, whose train finds penned rabbits a home.

use bevy::prelude::*;

use super::Bunny;
use crate::sim::{
    base::{Refusal, Report, Reports},
    content::economy,
    units::{AnyState, Job, Status, Unit, building::remove, check_open_for_work},
};

#[derive(Component)]
pub struct Station;

pub fn adopt(
    In(entity): In<Entity>,
    mut stations: Query<(&mut Unit, AnyState), With<Station>>,
    bunnies: Query<(Entity, &Unit, &Bunny), Without<Station>>,
    mut reports: ResMut<Reports>,
    mut commands: Commands,
) -> Result<(), Refusal> {
    let (mut station, state) = stations.get_mut(entity)?;
    check_open_for_work(&station, Status::from(state).stage)?;
    // A rare coat is never sent away by accident.
    let plain = bunnies.iter().filter(|(.., bunny)| bunny.0.looks.coat.is_none());
    let idle = plain
        .map(|(entity, unit, _)| (entity, unit))
        .filter(|(_, bunny)| bunny.job().is_none() && !bunny.is_spent());
    let (passenger, _) = idle.max_by_key(|(_, bunny)| (bunny.harvests, bunny.id)).ok_or(Refusal::NoRabbit)?;
    commands.queue(remove(passenger));
    station.queue.push(Job::doing(&economy().machines.adoption));
    reports.push(Report::Started { at: station.area().center(), design: station.design, good: None });
    Ok(())
}
