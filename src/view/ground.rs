//! The grass and the road.

use bevy::prelude::*;

use super::{
    Canvas, Layer, Picture, Shape, Stamp,
    canvas::noise,
    palette::{LEAF, faded},
};
use crate::sim::{
    farm::{FIELD, Farm},
    vehicle::ROAD_Y,
};

const PLANTS: [&str; 12] = [
    "tuft_1", "tuft_2", "tuft_3", "tuft_1", "tuft_2", "tuft_3", "tuft_1", "tuft_2", "flower_1", "flower_2",
    "flower_3", "pebble",
];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (paint_grass, paint_road.run_if(resource_exists::<Farm>)).chain().in_set(Layer::Ground),
    );
}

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

fn paint_grass(mut canvas: ResMut<Canvas>) {
    // Further out than this, these would only be noise.
    if canvas.scale < 0.25 {
        return;
    }
    for (at, pick) in scatter(canvas.visible, 260.0) {
        let tint = if pick < 0.5 { faded(LEAF, 0.1) } else { [200, 235, 120, 26] };
        canvas.lay(Stamp::shape(
            Shape::Disc,
            at,
            Vec2::new(1.0, 0.5) * (60.0 + 70.0 * noise(pick.to_bits())),
            tint,
        ));
    }
    let plants = PLANTS.map(Picture::named);
    for (at, pick) in scatter(canvas.visible, 95.0) {
        let sway = canvas.wave(0.3, at.x / 700.0) * 0.08;
        canvas.lay(Stamp::new(plants[(pick * plants.len() as f32) as usize], at).turned(sway));
    }
}

fn paint_road(mut canvas: ResMut<Canvas>) {
    // The pieces overlap a little, or a hairline shows between them.
    const PIECE: f32 = 236.0;
    for piece in 0..=(FIELD.width / PIECE) as u32 {
        canvas.lay(Stamp::of("road", Vec2::new(PIECE * (piece as f32 + 0.45), ROAD_Y - 8.0)));
    }
}
