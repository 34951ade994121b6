//! The light of the hour, the weather, and what the season blows about.

use bevy::prelude::*;

use super::{Canvas, Shape, Stamp, canvas::noise};
use crate::{
    art::{
        self,
        palette::{WHITE, faded},
    },
    play::{Act, Ceremony},
    sim::{content::Sky, farm::Farm},
};

/// The light at some hours, and in `w` how far the night has fallen.
const LIGHT: [(f32, Vec4); 10] = [
    (0.0, NIGHT),
    (3.0, NIGHT),
    (5.0, Vec4::new(1.0, 0.86, 0.95, 0.2)),
    (6.0, NOON),
    (16.0, NOON),
    (18.3, Vec4::new(1.1, 0.96, 0.78, 0.0)),
    (19.2, Vec4::new(1.12, 0.88, 0.7, 0.08)),
    (20.0, Vec4::new(0.72, 0.64, 0.84, 0.68)),
    (20.8, NIGHT),
    (24.0, NIGHT),
];
const NOON: Vec4 = Vec4::new(1.0, 1.0, 1.0, 0.0);
const NIGHT: Vec4 = Vec4::new(0.47, 0.52, 0.8, 1.0);
/// The grass goes darker than what stands on it, so that the farm can still be read.
const NIGHT_GRASS: Vec3 = Vec3::new(0.09, 0.17, 0.38);
const OVERCAST: Vec3 = Vec3::new(0.8, 0.86, 0.98);

/// The fair runs from sunset to night, whenever its raid ended.
fn hour(farm: &Farm, ceremony: &Ceremony) -> f32 {
    match ceremony.act {
        None => farm.clock().hour(),
        Some(Act::Arrival | Act::Judging | Act::Result) => 18.0,
        Some(Act::Parade) => 18.0 + 2.8 * ceremony.progress(),
        Some(Act::Rosette | Act::Credits) => 22.0,
    }
}

/// Weather is what the night will bring, so it gathers as the light goes.
fn weather(farm: &Farm, ceremony: &Ceremony) -> Option<(Sky, f32)> {
    let hour = farm.clock().hour();
    let strength = if hour < 12.0 { (5.0 - hour) / 2.0 } else { (hour - 17.0) / 3.0 }.clamp(0.0, 1.0);
    farm.raid_state().weather.sky.filter(|_| ceremony.act.is_none()).map(|sky| (sky, strength))
}

pub(super) fn light_the_day(farm: Res<Farm>, ceremony: Res<Ceremony>, mut canvas: ResMut<Canvas>) {
    let overcast = if let Some((Sky::Drops, strength)) = weather(&farm, &ceremony) { strength } else { 0.0 };
    light(&mut canvas, farm.day_in_play(), hour(&farm, &ceremony), overcast);
}

pub(super) fn light(canvas: &mut Canvas, day: u32, hour: f32, overcast: f32) {
    if let Some(&[(from, before), (until, after)]) = LIGHT.windows(2).find(|span| hour < span[1].0) {
        let light = before.lerp(after, (hour - from) / (until - from));
        (canvas.light, canvas.night) = (light.truncate(), light.w);
    }
    canvas.light *= Vec3::ONE.lerp(OVERCAST, overcast);
    canvas.day = day;
    canvas.ground = (canvas.grass() * canvas.light).lerp(NIGHT_GRASS, canvas.night * 0.85);
}

/// So many copies of a stamp, each blown across the field at about this velocity.
fn blow(canvas: &mut Canvas, count: f32, velocity: Vec2, reach: f32, stamp: impl Fn(u32) -> Stamp) {
    for speck in 0..(count * canvas.motion).ceil() as u32 {
        let start = Vec2::new(noise(speck + 1), noise(!speck)) * canvas.field.size();
        let at = canvas.field.wrap(start + velocity * (0.7 + noise(speck + 999) * 0.6) * canvas.time);
        canvas.wrapped(at, reach, |canvas, at| canvas.lay(stamp(speck).moved(at)));
    }
}

pub(super) fn paint_weather(farm: Res<Farm>, ceremony: Res<Ceremony>, mut canvas: ResMut<Canvas>) {
    let (time, drift) = (canvas.time, Stamp::new(canvas.season().drift(), Vec2::ZERO));
    let flutter = |speck: u32| {
        drift.moved(Vec2::Y * (time * 1.3 + speck as f32).sin() * 22.0).turned((time + speck as f32).sin())
    };
    let by_day = 1.0 - canvas.night;
    blow(&mut canvas, 16.0 * by_day, Vec2::new(45.0, 16.0), 40.0, flutter);

    let Some((sky, strength)) = weather(&farm, &ceremony) else { return };
    let (count, velocity, reach, stamp) = match sky {
        Sky::Drops => {
            paint_splashes(&mut canvas, strength);
            let streak = Stamp::new(art::RAIN_STREAK, Vec2::ZERO).scaled(1.3).turned(0.2);
            (320.0, Vec2::new(-260.0, 1300.0), 40.0, streak.tinted(faded(WHITE, 0.45)).unlit())
        }
        Sky::Leaves => {
            (40.0, Vec2::new(520.0, 60.0), 20.0, Stamp::new(art::LEAF, Vec2::ZERO).turned(time * 5.0))
        }
        Sky::Mist => {
            let bank = Stamp::shape(
                Shape::Glow,
                Vec2::ZERO,
                Vec2::new(420.0, 170.0),
                faded([190, 205, 240, 255], 0.12 * strength),
            );
            (9.0, Vec2::new(22.0, 0.0), 420.0, bank.unlit())
        }
        Sky::Sparkles => {
            (30.0, Vec2::new(9.0, -14.0), 20.0, Stamp::new(art::SPARKLE, Vec2::ZERO).scaled(0.5).unlit())
        }
    };
    blow(&mut canvas, count * strength, velocity, reach, |_| stamp);
}

fn paint_splashes(canvas: &mut Canvas, strength: f32) {
    for splash in 0..(70.0 * strength * canvas.motion) as u32 {
        let life = canvas.time * 2.2 + noise(splash);
        let (key, age) = (splash * 4099 + life as u32, life.fract());
        let at = Vec2::new(noise(key), noise(!key)) * canvas.field.size();
        let ring = Stamp::ring(at, 4.0 + 13.0 * age, 1.5, faded(WHITE, 0.4 * (1.0 - age)));
        canvas.lay(ring.stretched(Vec2::new(1.0, 0.45)).unlit());
    }
}
