//! What stands beyond the farmland: a hedgerow, the fair's tents, and the forest past the field's edges.

use bevy::prelude::*;

use super::{
    Canvas, Stamp,
    canvas::noise,
    ground::{CLOSE_UP, scatter},
};
use crate::{
    art::{self, palette::FOREST},
    sim::{content::raids, farm::Farm},
};

/// From the field's bottom left corner.
const TENTS: [Vec2; 3] = [Vec2::new(330.0, -10.0), Vec2::new(480.0, -2.0), Vec2::new(1460.0, -8.0)];

/// It has gaps, so that a rabbit can be seen to wrap.
pub(super) fn paint_verges(farm: Res<Farm>, mut canvas: ResMut<Canvas>) {
    const SPACING: f32 = 64.0;
    let above = [art::FIR, art::FIR, art::FIR, art::HEDGE, art::HEDGE, art::DAISIES];
    let below = [art::HEDGE, art::DAISIES, art::DAISIES];
    let bottom = canvas.field.height;
    for column in 0..(canvas.field.width / SPACING) as u32 {
        for (verge, pictures, feet, density) in
            [(1, &above[..], 72.0, 0.75), (2, &below[..], bottom - 48.0, 0.4)]
        {
            let roll = |question: u32| noise(column * 16 + verge * 5 + question + 7000);
            if roll(0) < density {
                let at = Vec2::new((column as f32 + 0.2 + roll(1) * 0.6) * SPACING, feet + roll(2) * 42.0);
                let stamp = Stamp::new(pictures[(roll(3) * pictures.len() as f32) as usize], at);
                let sway = canvas.wave(0.25, at.x / 700.0) * 0.015;
                canvas.stand(at.y - 14.0, stamp.scaled(0.65 + roll(2) * 0.3).turned(sway));
            }
        }
    }
    if farm.clock().day() == raids().day.fair_day {
        TENTS.into_iter().for_each(|at| {
            canvas.stand(f32::MAX, Stamp::new(art::FAIR_TENT, at + Vec2::Y * bottom).scaled(0.7))
        });
    }
}

/// Where the window is not the field's shape, this covers whatever has gone over the edge.
pub(super) fn paint_forest(mut canvas: ResMut<Canvas>) {
    let (view, size) = (canvas.visible, canvas.field.size());
    let margins = [
        Rect { max: view.max.with_x(0.0), ..view },
        Rect { max: view.max.with_y(0.0), ..view },
        Rect { min: view.min.with_x(size.x), ..view },
        Rect { min: view.min.with_y(size.y), ..view },
    ];
    let (tree, field) = (art::FIR, Rect { min: Vec2::ZERO, max: size });
    let is_clear = |at: Vec2| {
        Rect::from_center_size(at - Vec2::Y * 60.0, Vec2::new(50.0, 110.0)).intersect(field).is_empty()
    };
    let least = 2.0 / canvas.scale;
    for margin in margins.into_iter().filter(|margin| margin.size().min_element() > least) {
        canvas.lay(Stamp::fill(margin, FOREST));
        if (0.15..CLOSE_UP).contains(&canvas.scale) {
            for (at, pick) in scatter(margin.inflate(60.0), 70.0).filter(|&(at, _)| is_clear(at)) {
                canvas.stand(at.y, Stamp::new(tree, at).scaled(0.95 + pick * 0.35));
            }
        }
    }
    canvas.settle();
}
