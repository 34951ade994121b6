//! The scarecrow, which frightens rabbits until they are used to it.

use bevy::prelude::*;

use crate::sim::{
    base::{Estate, Map, Pest, Place},
    content::{Perk, raids},
    doom::Threat,
    tick::ticks,
    units::{Moved, Unit, kinds::Decoration},
};

#[derive(Component)]
pub struct Scarecrow {
    pub ticks_near_rabbits: u32,
}

impl Scarecrow {
    pub fn threat(at: Vec2, estate: &Estate) -> Threat {
        let tuning = &raids().scarecrow;
        let radius = tuning.radius * (1.0 + estate.perk(Perk::ScaryScarecrow));
        Threat { at, radius, safe_distance: radius + (tuning.safe_distance - tuning.radius) }
    }
}

pub(in crate::sim::units) fn grow_familiar(
    mut scarecrows: Query<(&Unit, &mut Scarecrow, &mut Decoration)>,
    rabbits: Query<&Place, With<Pest>>,
    (estate, map): (Res<Estate>, Res<Map>),
) {
    for (unit, mut scarecrow, mut decoration) in &mut scarecrows {
        let Threat { at, safe_distance, .. } = Scarecrow::threat(unit.area().center(), &estate);
        if !decoration.worn_out
            && rabbits.iter().any(|rabbit| map.field().distance(rabbit.at, at) < safe_distance)
        {
            scarecrow.ticks_near_rabbits += 1;
            let lasts = ticks(raids().scarecrow.seconds * (1.0 + estate.perk(Perk::ScaryScarecrow)));
            decoration.worn_out = scarecrow.ticks_near_rabbits >= lasts;
        }
    }
}

pub(super) fn freshen(moved: On<Moved>, mut scarecrows: Query<(&Unit, &mut Scarecrow, &mut Decoration)>) {
    if let Ok((unit, mut scarecrow, mut decoration)) = scarecrows.get_mut(moved.entity)
        && unit.site != moved.from
    {
        (scarecrow.ticks_near_rabbits, decoration.worn_out) = (0, false);
    }
}
