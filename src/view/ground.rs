//! The grass and the road.

use bevy::prelude::*;

use super::{Canvas, Shape, Stamp, canvas::noise};
use crate::{
    art::{
        self, Picture,
        palette::{WHITE, faded},
    },
    play::Watched,
};

/// Points for each field unit, beyond which a field is too tiny for scenery.
pub(super) const CLOSE_UP: f32 = 12.0;

/// One spot in each square of a grid over `area`, with a number for choosing what goes there.
pub(super) fn scatter(area: Rect, spacing: f32) -> impl Iterator<Item = (Vec2, f32)> {
    let (first, last) = ((area.min / spacing).floor().as_ivec2() - 1, (area.max / spacing).ceil().as_ivec2());
    (first.y..=last.y).flat_map(move |row| {
        (first.x..=last.x).map(move |column| {
            let key = (column.wrapping_mul(7919) ^ row.wrapping_mul(104_729)) as u32;
            let jitter = Vec2::new(noise(key), noise(key ^ 0x55aa));
            ((IVec2::new(column, row).as_vec2() + jitter) * spacing, noise(key ^ 0xf00f))
        })
    })
}

pub(super) fn paint_grass(mut canvas: ResMut<Canvas>) {
    // Further out these would only be noise, and further in one would fill the window.
    if !(0.25..CLOSE_UP).contains(&canvas.scale) {
        return;
    }
    let season = canvas.season();
    let (plants, moonlit) = (season.plants().map(Picture::from), faded(WHITE, 1.0 - 0.55 * canvas.night));
    for (at, pick) in scatter(canvas.visible, 230.0) {
        let tint = season.patches[usize::from(pick < 0.5)];
        canvas.lay(Stamp::shape(
            Shape::Glow,
            at,
            Vec2::new(1.0, 0.5) * (130.0 + 130.0 * noise(pick.to_bits())),
            tint,
        ));
    }
    for (at, pick) in scatter(canvas.visible, 80.0) {
        // Tufts come first in the list, and so come oftenest.
        let sway = canvas.wave(0.3, at.x / 700.0) * 0.08;
        canvas.lay(
            Stamp::new(plants[(pick * pick * plants.len() as f32) as usize], at).turned(sway).tinted(moonlit),
        );
    }
}

pub(super) fn paint_road(watched: Watched, mut canvas: ResMut<Canvas>) {
    // The pieces overlap a little, or a hairline shows between them.
    const PIECE: f32 = 236.0;
    let Some(map) = watched.herding().map(|place| place.map()).filter(|map| map.road_y > 0.0) else { return };
    let angle = if canvas.orientation.is_turned { std::f32::consts::FRAC_PI_2 } else { 0.0 };
    for piece in 0..=(map.field().width / PIECE) as u32 {
        let at = canvas.show(Vec2::new(PIECE * (piece as f32 + 0.45), map.road_y));
        canvas.lay(Stamp::new(art::ROAD, at - Vec2::from_angle(angle).perp() * 8.0).turned(angle));
    }
}
