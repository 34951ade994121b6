//! What rabbits do to crops, lures and scarecrows.

use bevy::prelude::*;

use super::{Grounds, Raider, reach_of};
use crate::sim::{
    content::{Deed, Goods, Perk, Role, economy, raids},
    farm::{Estate, FIELD, Hands, Report, Unit},
    rabbit::{Eat, Habitat},
    tick::ticks,
};

pub(super) fn apply_bites(
    mut grounds: ResMut<Grounds>,
    mut eaters: Query<&mut Raider, With<Eat>>,
    mut hands: Hands,
) {
    grounds.bites.sort_unstable();
    let mut bitten = Vec::new();
    for &(eater, id) in &grounds.bites {
        let lure_lasts = raids().lure.bites as f32 * (1.0 + hands.estate.perk(Perk::SweetClover));
        let raid_is_hungry = hands.nights.raid.as_ref().is_some_and(|raid| raid.is_still_hungry());
        let Ok(unit) = hands.unit_mut(id) else { continue };
        if unit.is(Role::Lure) {
            unit.wear += 1;
            unit.worn_out = unit.wear as f32 >= lure_lasts;
            continue;
        }
        let Some(mut rabbit) = eaters.iter_mut().find(|rabbit| rabbit.id == eater) else { continue };
        if bitten.contains(&id) || !(rabbit.nature.stray || raid_is_hungry) {
            continue;
        }
        bitten.push(id);
        unit.wear += 1;
        if unit.wear >= grounds.rules(&rabbit).bites {
            let at = unit.area().center();
            (rabbit.nature.full, rabbit.nature.loot) = (true, devour(unit));
            if let Some(raid) = hands.nights.raid.as_mut().filter(|_| !rabbit.nature.stray) {
                raid.tally.eaten += 1;
            }
            hands.estate.records.note(Deed::LoseCrop);
            hands.report(Report::CropEaten { at });
        }
    }
}

/// Takes the crop, or knocks a slow one back a stage. Returns what the rabbit carries off.
fn devour(plot: &mut Unit) -> Goods {
    let crops = &economy().crops;
    let was_ripe = !plot.ready.is_empty();
    let Some(mut job) = plot.ready.pop().or_else(|| plot.queue.pop()) else { return Goods::default() };
    plot.harvests = plot.harvests.wrapping_add(1);
    let recipe = job.good.and_then(|crop| crop.get().made.as_ref());
    if recipe.is_some_and(|recipe| recipe.seconds > crops.slow_seconds) {
        let stage = (job.ticks / crops.stages) as i32;
        // A ripe crop's timer starts afresh, so it is given all but one stage.
        job.delay = if was_ripe { stage - job.ticks as i32 } else { job.delay.saturating_add(stage) };
        plot.queue.push(job);
        plot.wear = 0;
        return Goods::default();
    }
    if was_ripe { job.gives } else { job.good.map(|seed| Goods::of(seed, 1)).unwrap_or_default() }
}

pub(super) fn wear_out_scarecrows(mut units: Query<&mut Unit>, rabbits: Query<&Raider>, estate: Res<Estate>) {
    if rabbits.is_empty() {
        return;
    }
    let tuning = &raids().scarecrow;
    for mut scarecrow in units.iter_mut().filter(|unit| unit.is(Role::Scarecrow) && !unit.worn_out) {
        let range =
            reach_of(&scarecrow.design, &estate).unwrap_or_default() + tuning.safe_distance - tuning.radius;
        if rabbits.iter().any(|rabbit| FIELD.distance(rabbit.at, scarecrow.area().center()) < range) {
            scarecrow.wear += 1;
            scarecrow.worn_out =
                scarecrow.wear >= ticks(tuning.seconds * (1.0 + estate.perk(Perk::ScaryScarecrow)));
        }
    }
}
