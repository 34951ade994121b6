//! The two ways of meeting a raid: standing on the crops, and driving rabbits into the hutch.

use bevy::math::Vec2;

use super::Intent;
use crate::sim::{Simulation, farm::Farm, rabbit::RabbitState, raid::Raider};

/// Rabbits further from the hutch than this are not worth the trip.
const RANGE: f32 = 750.0;
/// How far behind a rabbit the circle's centre goes.
const BEHIND: f32 = 45.0;

/// Parks the circle on the crops for as long as a raid lasts.
pub fn guard(farm: &Farm) -> Option<Intent> {
    if !farm.is_being_raided() {
        return None;
    }
    let crops: Vec<_> = farm
        .units()
        .filter(|seen| seen.unit.crop().is_some())
        .map(|seen| seen.unit.area().center())
        .collect();
    (!crops.is_empty())
        .then(|| Intent { at: Some(crops.iter().sum::<Vec2>() / crops.len() as f32), command: None })
}

/// Gets behind the handiest rabbit, with the hutch on its far side.
pub fn herd(farm: &Farm) -> Option<Intent> {
    let (hutch, hand) = (farm.hutch().center(), farm.raid_state().circle.unwrap_or_default());
    let rabbits = farm.all::<Raider, RabbitState>();
    let in_range = rabbits.iter().map(|&(_, rabbit, state)| (rabbit, state)).filter(|(rabbit, _)| {
        rabbit.at.distance(hutch) < RANGE && rabbit.nature.leaves_at > farm.clock().daylight
    });
    let (rabbit, _) = in_range.min_by_key(|(rabbit, state)| {
        let urgency = if matches!(state, RabbitState::Eat(_)) { 150.0 } else { 0.0 };
        (rabbit.at.distance(hand) + rabbit.at.distance(hutch) * 0.3 - urgency) as i32
    })?;
    let behind = farm.field().way(hutch, rabbit.at).normalize_or_zero() * BEHIND * rabbit.nature.breed.nerve;
    Some(Intent { at: Some(rabbit.at + behind), command: None })
}
