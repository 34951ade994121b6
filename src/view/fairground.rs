//! Painting the county fair: bunting as it nears, and then the fairground, the parade and the fireworks.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::{Canvas, Shape, Stamp, canvas::noise, night::pumpkin_size, rabbits::Pose, yard::paint_rabbit};
use crate::{
    art::{
        self,
        palette::{CARROT, GOLD, GRASS, WATER, faded},
    },
    play::{Act, Ceremony, FAIRGROUND_DEPTH},
    sim::farm::Farm,
};

/// The bunting goes up this many days before the fair.
const DAYS_AHEAD: u32 = 2;
const SWAG: f32 = 240.0;

pub(super) fn paint_fairground(farm: Res<Farm>, ceremony: Res<Ceremony>, mut canvas: ResMut<Canvas>) {
    let (size, verdict) =
        (canvas.field.size(), farm.fair().verdict.as_ref().filter(|_| ceremony.act.is_some()));
    let hang_bunting = |canvas: &mut Canvas, y: f32, scale: f32| {
        for swag in 0..(size.x / SWAG / scale).ceil() as u32 {
            canvas.stand(
                y,
                Stamp::new(art::FAIR_BUNTING, Vec2::new((swag as f32 + 0.5) * SWAG * scale, y)).scaled(scale),
            );
        }
    };
    let Some(verdict) = verdict else {
        if farm.clock().day() + DAYS_AHEAD >= *farm.fair().days().end() {
            hang_bunting(&mut canvas, farm.map().road_y + 62.0, 0.5);
        }
        return;
    };
    // Across from the middle, and down from the field's edge as a share of the fairground's depth.
    let place = |across: f32, down: f32| Vec2::new(size.x / 2.0 + across, size.y + down * FAIRGROUND_DEPTH);
    canvas.lay(Stamp::new(art::WORN_EARTH, place(0.0, 0.72)).stretched(Vec2::new(8.5, 1.8)));
    hang_bunting(&mut canvas, place(0.0, 0.33).y, 1.0);
    for (picture, across, down, scale) in [
        (art::FAIR_TENT, -860.0, 0.62, 1.1),
        (art::FAIR_WHEEL_STAND, -610.0, 0.8, 1.0),
        (art::FAIR_BOOTH_1, -380.0, 0.66, 1.1),
        (art::FAIR_STAGE, 0.0, 0.8, 1.25),
        (art::FAIR_BOOTH_2, 370.0, 0.66, 1.1),
        (art::FAIR_CAROUSEL, 600.0, 0.8, 1.2),
        (art::FAIR_TENT, 850.0, 0.62, 1.1),
        (art::FAIR_BALLOONS, -300.0, 0.86, 1.0),
        (art::FAIR_BALLOONS, 760.0, 0.88, 1.0),
    ] {
        canvas.stand(place(across, down).y, Stamp::new(picture, place(across, down)).scaled(scale));
    }
    paint_wheel(&mut canvas, place(-610.0, 0.8));

    let (depth, deck) = (place(0.0, 0.8).y + 1.0, place(0.0, 0.8) - Vec2::Y * 58.0);
    canvas.stand(
        depth,
        Stamp::new(art::PRIZE_PUMPKIN, deck).scaled(pumpkin_size(verdict.pumpkin_grams) * 0.75).unlit(),
    );
    for (good, across) in verdict.exhibits.iter().zip([-125.0, 125.0, -190.0, 190.0]) {
        canvas.stand(depth, Stamp::new(good.picture(), deck + Vec2::new(across, -28.0)).scaled(1.15).unlit());
    }
    let visitors = [art::FAIR_VISITOR_1, art::FAIR_VISITOR_2, art::FAIR_VISITOR_3, art::FAIR_VISITOR_4];
    for visitor in 0..22 {
        let at = place(
            (visitor as f32 - 10.5) * 68.0 + noise(visitor + 5) * 30.0,
            0.92 + noise(visitor + 50) * 0.06,
        );
        let jump = canvas.wave(0.9, noise(visitor + 9)).abs()
            * if ceremony.act >= Some(Act::Result) { 12.0 } else { 3.0 };
        canvas.stand(
            at.y,
            Stamp::new(visitors[visitor as usize % 4], at - Vec2::Y * jump).facing(size.x / 2.0 - at.x),
        );
    }
    let marchers = farm.own_rabbits();
    for ((somebody, along), id) in marchers.iter().zip(ceremony.parade(marchers.len())).zip(0..) {
        let at = Vec2::new(along * size.x, farm.map().road_y);
        let body = paint_rabbit(&mut canvas, id, somebody.looks, Pose::Seek, at, Vec2::X, 1.8);
        canvas.stand(at.y + 15.0, body.unlit());
    }
}

fn paint_wheel(canvas: &mut Canvas, foot: Vec2) {
    let (hub, angle) = (foot - Vec2::Y * 160.0, canvas.time * 0.3 * canvas.motion);
    canvas.stand(foot.y - 1.0, Stamp::new(art::FAIR_WHEEL, hub).turned(angle).unlit());
    for cabin in 0..8 {
        canvas.stand(
            foot.y + 1.0,
            Stamp::new(art::FAIR_CABIN, hub + Vec2::from_angle(angle + cabin as f32 * TAU / 8.0) * 119.0),
        );
    }
}

/// With reduced motion, each hangs open and still.
pub(super) fn paint_fireworks(ceremony: Res<Ceremony>, mut canvas: ResMut<Canvas>) {
    const COLOURS: [[u8; 4]; 5] = [GOLD, [255, 120, 150, 255], WATER, CARROT, GRASS];
    const SPARKS: u32 = 26;
    let view = canvas.visible;
    for rocket in (0..7).filter(|_| ceremony.act >= Some(Act::Rosette)) {
        let life = canvas.time * 0.5 * canvas.motion + rocket as f32 / 7.0;
        let (key, age) = (rocket * 977 + life as u32 * 31 + 3, life.fract());
        let (at, tint) = (
            view.min + view.size() * Vec2::new(0.08 + noise(key) * 0.84, 0.08 + noise(!key) * 0.55),
            COLOURS[key as usize % COLOURS.len()],
        );
        let (radius, fading) = (130.0 * (1.0 - (1.0 - age).powi(4)), (2.5 * (1.0 - age)).min(1.0));
        canvas.lay(
            Stamp::shape(Shape::Glow, at, Vec2::splat(radius * 1.6), faded(tint, 0.25 * (1.0 - age))).unlit(),
        );
        for (spark, reach) in (0..SPARKS).flat_map(|spark| [1.0, 0.82, 0.64].map(|reach| (spark, reach))) {
            let way = Vec2::from_angle(spark as f32 * TAU / SPARKS as f32)
                * radius
                * reach
                * (0.8 + 0.2 * (spark % 2) as f32);
            let stamp = Stamp::new(art::FIREWORK_SPARK, at + way + Vec2::Y * 40.0 * age * age)
                .scaled(reach * reach * 1.2);
            canvas.lay(stamp.tinted(faded(tint, fading)).unlit());
        }
    }
}
