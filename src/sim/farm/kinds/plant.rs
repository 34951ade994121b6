//! A plot: sow, grow, harvest, unless a rabbit gets there first.

use super::prelude::*;

#[derive(Component)]
pub struct Plant;

machine! {
    pub enum PlantState as "plant";
    body: Unit, marked: Plant, senses: Clock;

    Disable {
        enter: wait;
        => Free if is_unpacked, "dug";
    }
    Free {
        enter: forget_bites;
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
fn was_eaten(_: &Gain, unit: &Unit, _: &Clock) -> bool {
    unit.job().is_none() && unit.wear > 0
}

fn was_harvested(_: &Gain, unit: &Unit, _: &Clock) -> bool {
    unit.job().is_none() && unit.wear == 0
}

fn forget_bites(_: &mut Free, unit: &mut Unit, _: &mut Clock) {
    unit.wear = 0;
}
