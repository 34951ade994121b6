//! The bubbles that say what a unit has or wants. They are drawn, and they can be pressed.

use bevy::prelude::*;

use crate::{
    art::{self, Picture},
    sim::{
        base::TILE,
        content::Goods,
        farm::Farm,
        raid::Care,
        units::{
            UnitRef,
            kinds::Plant,
            roles::{LayBy, Obstacle, Prize},
        },
    },
};

pub struct Bubble {
    pub picture: Picture,
    /// Otherwise it is wanted.
    pub is_ready: bool,
    pub at: Vec2,
    pub size: f32,
}

impl Bubble {
    /// A raid clears them all away.
    pub fn over(found: UnitRef, farm: &Farm, lag: f32) -> Option<Self> {
        if found.is::<Plant>() || found.is::<Obstacle>() || farm.is_being_raided() {
            return None;
        }
        let (unit, first) = (found.unit, |goods: &Goods| goods.iter().next().map(|(good, _)| good));
        let picture = if found.is::<Prize>() {
            farm.raid_state().pumpkin.wants(Care::Water, farm.clock().day()).then_some(art::ICON_WATER)?
        } else {
            unit.ready
                .first()
                .map_or_else(|| first(&found.needs()?), |job| first(&job.gives))?
                .picture()
                .into()
        };
        let size = if unit.tile().is_none() { 0.62 } else { 0.95 };
        let rise = unit.design.size.y as f32 * TILE / 2.0 + 34.0 * size - 8.0;
        let aside = if found.is::<LayBy>() { Vec2::new(10.0, -28.0) } else { Vec2::ZERO };
        Some(Self {
            picture,
            is_ready: !unit.ready.is_empty(),
            at: farm.spot(unit, lag) - Vec2::Y * rise + aside,
            size,
        })
    }
}

/// The unit that the player means by this point. A bubble is drawn over everything, so it comes first.
pub fn unit_under(farm: &Farm, at: Vec2) -> Option<UnitRef<'_>> {
    let is_hit = |bubble: Bubble| bubble.at.distance(at) < art::BUBBLE.size().x / 2.0 * bubble.size;
    farm.units()
        .find(|&found| Bubble::over(found, farm, 0.0).is_some_and(is_hit))
        .or_else(|| farm.unit_at(at))
}
