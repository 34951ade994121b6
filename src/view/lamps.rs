//! Light in the dark: pools on the ground under windows, lamps and the circle, and the glow on what stands in them.

use bevy::prelude::*;

use super::{Canvas, Shape, Stamp, buildings::has_lights, units::front_of};
use crate::{
    art::palette::{Rgba, faded},
    play::{Ceremony, FAIRGROUND_DEPTH},
    sim::{
        farm::Farm,
        raid::beam_of,
        units::roles::{Prize, ProjectSite},
    },
};

const WARM: Rgba = [255, 196, 92, 255];
const COOL: Rgba = [150, 200, 255, 255];

#[derive(Resource, Default)]
pub(super) struct Lamps {
    /// Each one's middle and reach.
    all: Vec<(Vec2, f32)>,
    /// The stamps before this are the ground, which has its pools instead.
    first_stamp: usize,
}

pub(super) fn paint_pools(
    farm: Res<Farm>,
    ceremony: Res<Ceremony>,
    mut lamps: ResMut<Lamps>,
    mut canvas: ResMut<Canvas>,
) {
    lamps.all.clear();
    if canvas.night <= 0.0 {
        return;
    }
    let mut light = |canvas: &mut Canvas, at: Vec2, reach: f32, tint: Rgba, strength: f32| {
        lamps.all.push((at, reach));
        let size = Vec2::new(1.0, if tint == COOL { 1.0 } else { 0.7 }) * reach;
        canvas.lay(Stamp::shape(Shape::Glow, at, size, faded(tint, strength * canvas.night)).unlit());
    };
    for found in farm.units().filter(|&found| found.is::<Prize>() || has_lights(found, &farm)) {
        let area = found.unit.area();
        light(&mut canvas, front_of(area), 105.0 + area.width() * 0.25, WARM, 0.3);
    }
    for site in farm.with::<ProjectSite>() {
        let Some(beam) = beam_of(site.unit, farm.raid_state(), farm.estate(), farm.clock()) else { continue };
        light(&mut canvas, beam.at, beam.radius * 2.0, WARM, 0.7);
        canvas.lay(Stamp::ring(beam.at, beam.radius, 4.0, faded(WARM, 0.8)).unlit());
        for step in (1..12).map(|step| step as f32 / 12.0) {
            let at = (front_of(site.unit.area()) - Vec2::Y * 145.0).lerp(beam.at, step);
            let glow =
                Stamp::shape(Shape::Glow, at, Vec2::splat(14.0 + beam.radius * step), faded(WARM, 0.12));
            canvas.stand(f32::MAX, glow.unlit());
        }
    }
    if let Some(circle) = farm.circle() {
        canvas.wrapped(circle.at, 300.0, |canvas, at| light(canvas, at, 300.0, COOL, 0.3));
    }
    for step in (0..7).filter(|_| ceremony.act.is_some()) {
        let at = Vec2::new(
            canvas.field.width * (step as f32 + 0.5) / 7.0,
            canvas.field.height + FAIRGROUND_DEPTH * 0.65,
        );
        light(&mut canvas, at, 420.0, WARM, 0.3);
    }
    lamps.first_stamp = canvas.stamps.len();
}

/// Each stamp is lit as a whole, by the lamp that is brightest where it stands.
pub(super) fn shine(lamps: Res<Lamps>, mut canvas: ResMut<Canvas>) {
    let night = canvas.night;
    for stamp in canvas.stamps.iter_mut().skip(lamps.first_stamp).filter(|_| !lamps.all.is_empty()) {
        let shares =
            lamps.all.iter().map(|&(at, reach)| 1.0 - at.distance_squared(stamp.at) / (reach * reach));
        let share = shares.fold(0.0, f32::max);
        *stamp = stamp.in_lamplight(share * share * 0.55 * night);
    }
}
