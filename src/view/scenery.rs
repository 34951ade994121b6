//! What stands beyond the farmland: the wood along its top, the verge, and more of the wood past the field's edges.

use bevy::prelude::*;

use super::{
    Canvas, Stamp,
    canvas::noise,
    ground::{CLOSE_UP, scatter},
};
use crate::{
    art::{Picture, palette::Rgba},
    play::{Ceremony, FAIRGROUND_DEPTH, Watched},
    sim::{base::map::footprint, farm::Farm},
};

/// The deep wood is in shadow, so that it does not draw the eye from the field.
const SHADE: Rgba = [200, 212, 200, 255];

/// Where things stand on the field's top row, the wood goes behind them.
pub(super) fn paint_backdrop(mut canvas: ResMut<Canvas>) {
    let (view, size) = (canvas.visible, canvas.field.size());
    paint_wood(&mut canvas, Rect { max: view.max.with_y(0.0), ..view }, size);
}

pub(super) fn paint_verges(farm: Res<Farm>, mut canvas: ResMut<Canvas>) {
    const SPACING: f32 = 52.0;
    let (map, season) = (farm.map(), canvas.season());
    let (trees, bush) = (season.trees().map(Picture::from), [Picture::from(season.bush())]);
    let clearings = [
        footprint(map.spare_bed(), IVec2::splat(2)).inflate(10.0),
        map.run().area.inflate(30.0),
        map.yard().area.inflate(30.0),
    ];
    let lines = [
        (&trees[..], 18.0, 1.0, 0.8),
        (&trees[..], 62.0, 0.8, 0.7),
        (&bush[..], 92.0, 0.35, 0.7),
        (&bush[..], canvas.field.height - 70.0, 0.3, 0.75),
    ];
    for (line, (pictures, feet, density, size)) in (0..).zip(lines) {
        for column in 0..=(canvas.field.width / SPACING) as u32 {
            let roll = |question: u32| noise(column * 32 + line * 5 + question + 7000);
            let at = Vec2::new((column as f32 + roll(1) * 0.7) * SPACING, feet + roll(2) * 26.0);
            if roll(0) < density && (line == 0 || !clearings.iter().any(|clearing| clearing.contains(at))) {
                let stamp = Stamp::new(pictures[(roll(3) * pictures.len() as f32) as usize], at);
                let sway = canvas.wave(0.25, at.x / 700.0) * 0.015;
                canvas.stand(at.y - 14.0, stamp.scaled(size + roll(4) * 0.2).turned(sway));
            }
        }
    }
}

/// Where the window is not the field's shape, this covers whatever has gone over the edge.
pub(super) fn paint_forest(watched: Watched, ceremony: Res<Ceremony>, mut canvas: ResMut<Canvas>) {
    let fairground = Vec2::Y * ceremony.act.map_or(0.0, |_| FAIRGROUND_DEPTH);
    let (view, size) = (canvas.visible, canvas.field.size() + fairground);
    let top = Rect { max: view.max.with_y(0.0), ..view };
    let sides = [
        Rect { max: view.max.with_x(0.0), ..view },
        Rect { min: view.min.with_x(size.x), ..view },
        Rect { min: view.min.with_y(size.y), ..view },
    ];
    for margin in watched.herding().is_none().then_some(top).into_iter().chain(sides) {
        paint_wood(&mut canvas, margin, size);
    }
    canvas.settle();
}

fn paint_wood(canvas: &mut Canvas, margin: Rect, clearing: Vec2) {
    let (season, clearing) = (canvas.season(), Rect { min: Vec2::ZERO, max: clearing });
    let [_, birch, conifer] = season.trees().map(Picture::from);
    let is_clear = |at: Vec2| {
        Rect::from_center_size(at - Vec2::Y * 60.0, Vec2::new(80.0, 120.0)).intersect(clearing).is_empty()
    };
    if margin.size().min_element() <= 2.0 / canvas.scale {
        return;
    }
    canvas.lay(Stamp::fill(margin, season.wood));
    if (0.15..CLOSE_UP).contains(&canvas.scale) {
        let is_its_own = |at: Vec2| margin.inflate(60.0).contains(at) && is_clear(at);
        for (at, pick) in scatter(margin.inflate(60.0), 60.0).filter(|&(at, _)| is_its_own(at)) {
            let tree = if (pick * 30.0).fract() < 0.35 { birch } else { conifer };
            canvas.stand(at.y, Stamp::new(tree, at).scaled(0.8 + pick * 0.25).tinted(SHADE));
        }
    }
}
