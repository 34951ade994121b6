//! The bubbles that say what a unit has or wants. They are drawn, and they can be pressed.

use bevy::prelude::*;

use crate::{
    art::{self, Picture},
    sim::{
        base::TILE,
        content::{Good, Id},
        farm::Farm,
        raid::Care,
        units::{
            UnitRef,
            kinds::Plant,
            roles::{Bunny, Hutch, LayBy, Obstacle, Prize},
        },
    },
};

pub struct Bubble {
    pub picture: Picture,
    /// Otherwise it is wanted.
    pub is_ready: bool,
    pub at: Vec2,
}

impl Bubble {
    pub const SIZE: f32 = 0.95;

    /// A raid clears them all away.
    pub fn over(found: UnitRef, farm: &Farm, lag: f32) -> Option<Self> {
        if found.is::<Plant>()
            || found.is::<Obstacle>()
            || found.unit.tile().is_none()
            || farm.is_being_raided()
        {
            return None;
        }
        // A tap on the hutch sees to all its rabbits, so it speaks for them.
        let speaks_for = |bunny: &UnitRef| found.unit.ready.is_empty() && wish_of(*bunny).is_some();
        let bunny =
            || farm.with::<Bunny>().filter(speaks_for).min_by_key(|bunny| bunny.unit.ready.is_empty());
        let (unit, about) = (found.unit, found.is::<Hutch>().then(bunny).flatten().unwrap_or(found));
        let picture = if found.is::<Prize>() {
            farm.raid_state().pumpkin.wants(Care::Water, farm.clock().day()).then_some(art::ICON_WATER)?
        } else {
            wish_of(about)?.picture().into()
        };
        let rise = unit.design.size.y as f32 * TILE / 2.0 + 24.0;
        let aside = if found.is::<LayBy>() { Vec2::new(10.0, -28.0) } else { Vec2::ZERO };
        Some(Self {
            picture,
            is_ready: !about.unit.ready.is_empty(),
            at: farm.spot(unit, lag) - Vec2::Y * rise + aside,
        })
    }
}

/// The first thing that a unit has ready, or else needs.
pub fn wish_of(found: UnitRef) -> Option<Id<Good>> {
    let goods = found.unit.ready.first().map(|job| job.gives.clone()).or_else(|| found.needs())?;
    goods.iter().next().map(|(good, _)| good)
}

/// The unit that the player means by this point. A bubble is drawn over everything, so it comes first.
pub fn unit_under(farm: &Farm, at: Vec2) -> Option<UnitRef<'_>> {
    let is_hit = |bubble: Bubble| bubble.at.distance(at) < art::BUBBLE.size().x / 2.0 * Bubble::SIZE;
    farm.units()
        .find(|&found| Bubble::over(found, farm, 0.0).is_some_and(is_hit))
        .or_else(|| farm.unit_at(at))
}
