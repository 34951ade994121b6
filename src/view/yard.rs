//! Painting the farm's own rabbits: the penned ones in their run, and the tame ones at home and at work.

use bevy::prelude::*;

use super::{
    Canvas, Stamp,
    rabbits::{self, Pose},
};
use crate::{
    art,
    play::{Act, Ceremony, Pace, wish_of},
    sim::{
        base::Looks,
        content::Stage,
        farm::Farm,
        helper::{Helper, HelperState},
        units::roles::Bunny,
    },
};

/// They are smaller than wild rabbits, and the night dims them, so that nobody tries to herd one.
const SIZE: f32 = 0.8;

/// Returns the body's stamp, for whatever it wears.
pub(super) fn paint_rabbit(
    canvas: &mut Canvas,
    id: u32,
    looks: Looks,
    pose: Pose,
    at: Vec2,
    step: Vec2,
    size: f32,
) -> Stamp {
    let picture = Pose::pictures(looks.name())[pose as usize];
    let gait = if step == Vec2::ZERO { Pose::Eat } else { Pose::Seek };
    let facing = if step.x == 0.0 { (id % 2) as f32 - 0.5 } else { step.x };
    let body = rabbits::hop(canvas, id, facing, gait, picture, at, size / looks.breed.size.max(1.0));
    canvas.lay(rabbits::shadow(art::SHADOW, at, size));
    canvas.stand(at.y + 14.0, body);
    body
}

pub(super) fn paint_paddocks(farm: Res<Farm>, mut canvas: ResMut<Canvas>) {
    canvas.lay(Stamp::new(art::YARD_RUN, farm.map().run().area.center()));
    canvas.lay(Stamp::new(art::YARD_HOME, farm.map().yard().area.center()));
}

pub(super) fn paint_residents(
    farm: Res<Farm>,
    pace: Res<Pace>,
    ceremony: Res<Ceremony>,
    mut canvas: ResMut<Canvas>,
) {
    if ceremony.act == Some(Act::Parade) {
        return;
    }
    for (found, Bunny(somebody)) in farm.units().filter_map(|found| Some((found, found.get::<Bunny>()?))) {
        if found.unit.tile().is_some() || found.unit.is_spent() {
            continue;
        }
        let at = farm.spot(found.unit, pace.lag);
        let pose = if found.status.stage == Stage::Mature { Pose::Eat } else { Pose::Wander };
        let step = at - farm.spot(found.unit, pace.lag + 1.0);
        paint_rabbit(&mut canvas, found.unit.id, somebody.looks, pose, at, step, SIZE);
        if let Some(wish) = wish_of(found).filter(|_| !farm.is_being_raided()) {
            canvas.stand(f32::MAX, Stamp::new(wish.picture(), at + Vec2::new(17.0, -24.0)).scaled(0.42));
        }
    }
    for (_, helper, state) in farm.all::<Helper, HelperState>() {
        let (at, is_out) = (helper.at - helper.step * pace.lag, !matches!(state, HelperState::Rest(_)));
        let pose = match state {
            HelperState::Rest(_) => Pose::Wander,
            HelperState::Fetch(_) | HelperState::Walk(_) => Pose::Seek,
            HelperState::Work(_) => Pose::Eat,
        };
        let size = if is_out { 1.0 } else { SIZE };
        let body = paint_rabbit(&mut canvas, helper.id, helper.somebody.looks, pose, at, helper.step, size);
        let has_basket = matches!(state, HelperState::Walk(_) | HelperState::Work(_));
        for (picture, is_worn, offset) in [
            (art::HELPER_HAT, helper.chore.is_some(), Vec2::new(0.0, -38.0)),
            (art::HELPER_BASKET, has_basket, Vec2::new(0.0, -6.0)),
            (art::HEART, helper.is_favourite, Vec2::new(0.0, -62.0)),
        ] {
            if is_worn {
                canvas.stand(at.y + 14.0, Stamp::new(picture, body.at + offset * size).scaled(size));
            }
        }
    }
}
