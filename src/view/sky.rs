//! The light of the hour, and the weather.

use bevy::prelude::*;

use super::{Canvas, Shape, Stamp, canvas::noise};
use crate::{
    art::{
        self,
        palette::{WHITE, faded},
    },
    sim::{content::Sky, farm::Farm},
};

/// The light at some hours. Night stays bright enough to herd by. Dusk adds red and night adds blue,
/// because only taking colours away turns grass to mud.
const LIGHT: [(f32, Vec3); 8] = [
    (0.0, NIGHT),
    (2.0, NIGHT),
    (4.5, Vec3::new(1.05, 0.95, 1.0)),
    (7.5, Vec3::ONE),
    (17.0, Vec3::ONE),
    (19.5, Vec3::new(1.12, 0.95, 0.85)),
    (21.0, Vec3::new(0.8, 0.86, 1.08)),
    (24.0, NIGHT),
];
const NIGHT: Vec3 = Vec3::new(0.68, 0.79, 1.12);

pub(super) fn light_the_day(farm: Res<Farm>, mut canvas: ResMut<Canvas>) {
    let hour = farm.clock().hour();
    if let Some(&[(from, before), (until, after)]) = LIGHT.windows(2).find(|span| hour < span[1].0) {
        canvas.light = before.lerp(after, (hour - from) / (until - from));
    }
}

/// Weather is what the night will bring, so it gathers as the light goes.
pub(super) fn paint_weather(farm: Res<Farm>, mut canvas: ResMut<Canvas>) {
    let hour = farm.clock().hour();
    let strength = if hour < 12.0 { (5.0 - hour) / 2.0 } else { (hour - 17.0) / 3.0 }.clamp(0.0, 1.0);
    let (count, velocity, stamp) = match farm.raid_state().weather.sky {
        Some(Sky::Drops) => (
            130,
            Vec2::new(-130.0, 700.0),
            Stamp::new(art::DROP, Vec2::ZERO).turned(0.2).tinted(faded(WHITE, 0.6)),
        ),
        Some(Sky::Leaves) => {
            (40, Vec2::new(520.0, 60.0), Stamp::new(art::LEAF, Vec2::ZERO).turned(canvas.time * 5.0))
        }
        Some(Sky::Mist) => (
            9,
            Vec2::new(22.0, 0.0),
            Stamp::shape(Shape::Glow, Vec2::ZERO, Vec2::new(420.0, 170.0), faded(WHITE, 0.2 * strength))
                .unlit(),
        ),
        Some(Sky::Sparkles) => {
            (30, Vec2::new(9.0, -14.0), Stamp::new(art::SPARKLE, Vec2::ZERO).scaled(0.5).unlit())
        }
        None => return,
    };
    for speck in 0..(count as f32 * strength * canvas.motion).ceil() as u32 {
        let start = Vec2::new(noise(speck + 1), noise(!speck)) * canvas.field.size();
        let at = canvas.field.wrap(start + velocity * (0.7 + noise(speck + 999) * 0.6) * canvas.time);
        canvas.wrapped(at, 420.0, |canvas, at| canvas.lay(stamp.moved(at)));
    }
}
