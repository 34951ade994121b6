//! What rabbits do to crops and lures.

use bevy::prelude::*;

use super::{Grounds, RaidState, Raider};
use crate::sim::{
    base::{Estate, Report, Reports},
    content::Deed,
    rabbit::{Eat, Habitat},
    units::{
        Land,
        kinds::{Decoration, plant::Crop},
        roles::Lure,
    },
};

pub(super) fn apply_bites(
    mut eaters: Query<&mut Raider, With<Eat>>,
    mut crops: Query<Crop>,
    mut lures: Query<(&mut Lure, &mut Decoration)>,
    land: Res<Land>,
    (mut grounds, mut state): (ResMut<Grounds>, ResMut<RaidState>),
    (mut estate, mut reports): (ResMut<Estate>, ResMut<Reports>),
) {
    grounds.bites.sort_unstable();
    let mut bitten = Vec::new();
    for &(eater, meal) in &grounds.bites {
        let Some(meal) = land.entity(meal) else { continue };
        if let Ok((mut lure, mut decoration)) = lures.get_mut(meal) {
            lure.bite(&mut decoration, &estate);
        }
        let Ok(mut crop) = crops.get_mut(meal) else { continue };
        let Some(mut rabbit) = eaters.iter_mut().find(|rabbit| rabbit.id == eater) else { continue };
        let is_hungry = rabbit.nature.stray || state.raid.as_ref().is_some_and(|raid| raid.is_still_hungry());
        if bitten.contains(&meal) || !is_hungry {
            continue;
        }
        bitten.push(meal);
        if let Some(loot) = crop.bite(grounds.rules(&rabbit).bites) {
            (rabbit.nature.full, rabbit.nature.loot) = (true, loot);
            if let Some(raid) = state.raid.as_mut().filter(|_| !rabbit.nature.stray) {
                raid.tally.eaten += 1;
            }
            estate.records.note(Deed::LoseCrop);
            reports.push(Report::CropEaten { at: crop.at() });
        }
    }
}
