//! A plot: sow, grow, harvest, unless a rabbit gets there first.

use bevy::ecs::query::QueryData;

use super::prelude::*;
use crate::sim::{
    content::{Goods, economy},
    units::{Collected, Edible},
};

#[derive(Component)]
pub struct Plant {
    /// Taken out of its crop so far.
    pub bites: u32,
}

machine! {
    pub enum PlantState as "plant";
    body: Unit, marked: Plant, senses: Clock;

    Disable {
        enter: wait;
        => Free if is_unpacked, "dug";
    }
    Free {
        => Mature if has_job, "sown";
    }
    Mature {
        => Free if is_empty, "eaten";
        => Gain if is_finished, "ripened";
    }
    Gain {
        => Free if was_eaten, "eaten";
        => Free if was_harvested, "harvested";
        => Mature if has_job, "nibbled back";
    }
}

/// Harvesting wipes the bite marks, and a rabbit leaves them.
fn was_eaten(state: &Gain, unit: &Unit, plant: &Plant, clock: &Clock) -> impl Check {
    is_empty(state, unit, clock).and(because!(plant.bites > 0, "bites {}", plant.bites))
}

fn was_harvested(state: &Gain, unit: &Unit, plant: &Plant, clock: &Clock) -> impl Check {
    is_empty(state, unit, clock).and(because!(plant.bites == 0, "bites {}", plant.bites))
}

pub(in crate::sim::units) fn forget_bites(mut bare: Query<&mut Plant, With<Free>>) {
    bare.iter_mut().for_each(|mut plant| plant.bites = 0);
}

pub(super) fn harvest(collected: On<Collected>, mut plots: Query<(&mut Plant, &mut Edible)>) {
    if let Ok((mut plant, mut edible)) = plots.get_mut(collected.0) {
        plant.bites = 0;
        edible.take_away();
    }
}

/// A plot, for a system that bites its crop.
#[derive(QueryData)]
#[query_data(mutable)]
pub struct Crop {
    unit: &'static mut Unit,
    plant: &'static mut Plant,
    edible: &'static mut Edible,
}

impl CropItem<'_, '_> {
    pub fn at(&self) -> Vec2 {
        self.unit.area().center()
    }

    /// If this bite finishes the crop, returns what the eater carries off.
    pub fn bite(&mut self, bites_to_finish: u32) -> Option<Goods> {
        self.plant.bites += 1;
        (self.plant.bites >= bites_to_finish).then(|| self.devour())
    }

    /// Takes the crop, or knocks a slow one back a stage.
    fn devour(&mut self) -> Goods {
        let crops = &economy().crops;
        let was_ripe = !self.unit.ready.is_empty();
        let Some(mut job) = self.unit.ready.pop().or_else(|| self.unit.queue.pop()) else {
            return Goods::default();
        };
        self.edible.take_away();
        let recipe = job.good.and_then(|crop| crop.get().made.as_ref());
        if recipe.is_some_and(|recipe| recipe.seconds > crops.slow_seconds) {
            let stage = (job.ticks / crops.stages) as i32;
            // A ripe crop's timer starts afresh, so it is given all but one stage.
            job.delay = if was_ripe { stage - job.ticks as i32 } else { job.delay.saturating_add(stage) };
            self.unit.queue.push(job);
            self.plant.bites = 0;
            return Goods::default();
        }
        if was_ripe { job.gives } else { job.good.map(|seed| Goods::of(seed, 1)).unwrap_or_default() }
    }
}
