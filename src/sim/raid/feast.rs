//! What rabbits do to crops, lures and the pumpkin.

use bevy::prelude::*;

use super::{Dish, Grounds, RaidState, Raider};
use crate::sim::{
    base::{Estate, Report, Reports},
    content::{Deed, raids},
    rabbit::{Eat, Habitat},
    tick::ticks,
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
    let (mut eaters, mut bitten): (Vec<_>, _) = (eaters.iter_mut().collect(), Vec::new());
    eaters.sort_unstable_by_key(|rabbit| rabbit.id);
    grounds.bites.sort_unstable_by_key(|&(eater, _)| eater);
    for &(eater, food) in &grounds.bites {
        let Some(meal) = grounds.meal_index(food).map(|index| grounds.meals[index]) else { continue };
        let Ok(index) = eaters.binary_search_by_key(&eater, |rabbit| rabbit.id) else { continue };
        let (rabbit, unit) = (&mut eaters[index], land.entity(food.slot));
        let bites_to_finish = grounds.rules(rabbit).bites;
        let finished = match meal.dish {
            // Two can sit down in the same tick.
            _ if bitten.contains(&food) => None,
            Dish::Crop => unit.and_then(|plot| crops.get_mut(plot).ok()?.bite(bites_to_finish)).map(|loot| {
                rabbit.nature.loot.add_all(&loot);
                estate.records.note(Deed::LoseCrop);
                if let Some(raid) = &mut state.raid {
                    raid.spoiled.push(food.slot);
                    raid.tally.eaten += 1;
                }
                Report::CropEaten { at: meal.at }
            }),
            Dish::Pumpkin => gnaw_pumpkin(&mut state, &estate, meal.at),
            Dish::Lure => {
                let lure = unit.and_then(|lure| lures.get_mut(lure).ok());
                lure.into_iter().for_each(|(mut lure, mut decoration)| lure.bite(&mut decoration, &estate));
                None
            }
            Dish::ThrownCarrot => None,
        };
        bitten.push(food);
        if let Some(report) = finished {
            reports.push(report);
            rabbit.nature.meals_eaten += 1;
            if rabbit.nature.is_full() {
                rabbit.nature.leaves_at = grounds.daylight;
            }
        }
    }
}

/// Whoever finishes a bite has it.
fn gnaw_pumpkin(state: &mut RaidState, estate: &Estate, at: Vec2) -> Option<Report> {
    state.pumpkin.gnawed += 1;
    if state.pumpkin.gnawed < ticks(raids().pumpkin.bite_seconds * state.toughness(estate)) {
        return None;
    }
    state.pumpkin.gnawed = 0;
    state.bite_pumpkin(at, estate)
}
