//! Lines and ghosts that explain the field: where a thing would go, how far it reaches, what a rabbit sees.

use bevy::prelude::*;

use super::{Canvas, Shape, Stamp, units::front_of};
use crate::{
    art::{
        self,
        palette::{BARN, CARROT, CREAM, DOOM, GOLD, INK, LEAF, Rgba, WHITE, faded},
    },
    play::{Lens, Pace, Pointer, Selection, Tool, Watched, tile_under, unit_under},
    sim::{
        base::{Place, TILE, map::footprint},
        content::{Design, Role},
        dog::DOG,
        farm::Farm,
        rabbit::{Habitat, Seek},
        raid::Raider,
        units::{
            Unit,
            roles::{Hutch, Kennel, Lure, Scarecrow},
        },
    },
};

fn paint_reach(canvas: &mut Canvas, at: Vec2, radius: f32, tint: Rgba) {
    let line = 2.0 / canvas.scale;
    canvas.wrapped(at, radius, |canvas, at| canvas.lay(Stamp::ring(at, radius, line, tint).unlit()));
}

pub(super) fn paint_influence(canvas: &mut Canvas, at: Vec2, reach: f32, tint: Rgba) {
    let wash = faded(tint, 0.2 - 0.14 * canvas.night);
    canvas.lay(Stamp::shape(Shape::Halo, canvas.show(at), Vec2::splat(reach), wash).unlit());
    paint_reach(canvas, at, reach, faded(tint, 0.8));
}

/// How far a unit of this design works on rabbits tonight.
fn reach_of(design: &Design, farm: &Farm) -> Option<f32> {
    match design.role? {
        Role::Scarecrow => Some(Scarecrow::threat(Vec2::ZERO, farm.estate()).radius),
        Role::Lure => Some(farm.grounds().usual_rules().sight),
        Role::Hutch => Some(Hutch::pull(farm.estate())),
        _ => None,
    }
}

/// A defence shows its reach when it is pointed at, and whenever rabbits are about.
pub(super) fn paint_reaches(
    farm: Res<Farm>,
    pointer: Res<Pointer>,
    selection: Res<Selection>,
    mut canvas: ResMut<Canvas>,
) {
    let pointed = pointer.over_field.and_then(|at| unit_under(&farm, at)).map(|seen| seen.entity);
    let has_rabbits = farm.has_rabbits();
    for seen in farm.units().filter(|seen| !seen.is_worn_out()) {
        let is_chosen =
            !farm.is_being_raided() && [pointed, selection.on_farm()].contains(&Some(seen.entity));
        let at = seen.unit.area().center();
        if let Some(reach) =
            reach_of(&seen.unit.design, &farm).filter(|_| is_chosen || (has_rabbits && !seen.is::<Lure>()))
        {
            let tint = match () {
                () if seen.is::<Hutch>() => GOLD,
                () if seen.is::<Scarecrow>() => BARN,
                () => CREAM,
            };
            paint_influence(&mut canvas, at, reach, tint);
        }
        if seen.is::<Kennel>() && is_chosen {
            for plot in farm.units().filter(|plot| plot.unit.crop().is_some()) {
                canvas.lay(Stamp::shape(
                    Shape::Disc,
                    plot.unit.area().center(),
                    Vec2::splat(DOG.guard_radius),
                    faded(CREAM, 0.03),
                ));
            }
        }
    }
}

pub(super) fn paint_ghost(
    farm: Res<Farm>,
    pointer: Res<Pointer>,
    tool: Res<Tool>,
    mut canvas: ResMut<Canvas>,
) {
    let Some((design, moving)) = tool.placing(&farm) else { return };
    let (land, farmland) = (farm.map().land(), farm.map().farmland);
    let across =
        (0..=farmland.height()).map(|row| (land.min + Vec2::Y * row as f32 * TILE, Vec2::X * land.width()));
    let down = (0..=farmland.width())
        .map(|column| (land.min + Vec2::X * column as f32 * TILE, Vec2::Y * land.height()));
    for (start, length) in across.chain(down) {
        let line = Rect::from_corners(start, start + length).inflate(0.5 / canvas.scale);
        canvas.lay(Stamp::fill(line, faded(INK, 0.14)));
    }
    let Some(at) = pointer.over_field else { return };
    let tile = tile_under(at, &design);
    let area = footprint(tile, design.size);
    let fits = farm.land().check_site(&design, tile, moving).is_ok();
    canvas.lay(Stamp::fill(area, faded(if fits { LEAF } else { BARN }, 0.65)).unlit());
    canvas.lay(
        Stamp::new(design.pen.clone().unwrap_or_else(|| design.portrait()), front_of(area))
            .tinted(faded(WHITE, 0.8))
            .unlit(),
    );
    if !fits {
        canvas.lay(Stamp::new(art::ICON_CLOSE, area.center()).unlit());
    }
    if let Some(reach) = reach_of(&design, &farm) {
        paint_reach(&mut canvas, area.center(), reach, CREAM);
    }
}

pub(super) fn paint_selection(
    selection: Res<Selection>,
    watched: Watched,
    pace: Res<Pace>,
    mut canvas: ResMut<Canvas>,
) {
    let Some(subject) = selection.0 else { return };
    let Some(thing) = watched.simulation().and_then(|simulation| simulation.find(subject)) else { return };
    let Some(at) = watched.place_of(subject, pace.lag).map(|at| canvas.show(at)) else { return };
    let size = thing
        .get::<Unit>()
        .map_or(42.0 + thing.get::<Place>().map_or(0.0, |place| place.rise / 2.0), |unit| {
            unit.design.size.y as f32 * TILE / 2.0 + 30.0
        });
    // It stops growing on a field that is magnified many times.
    let near = (3.0 / canvas.scale).min(1.0);
    let above =
        at - Vec2::Y * (size + (26.0 + canvas.wave(1.2, 0.0) * 4.0) / canvas.scale.min(1.0) * 0.7) * near;
    let arrow = Stamp::new(art::ICON_ARROW, above).scaled(0.55 / canvas.scale.min(0.8) * near).unlit();
    canvas.lay(arrow);
}

/// For the rabbit under the lens: its sight, its target, and how far it would run.
pub(super) fn paint_senses(
    selection: Res<Selection>,
    lens: Res<Lens>,
    watched: Watched,
    pace: Res<Pace>,
    mut canvas: ResMut<Canvas>,
) {
    let Some(subject) = selection.0.filter(|_| lens.is_open) else { return };
    let Some(thing) = watched.simulation().and_then(|simulation| simulation.find(subject)) else { return };
    let in_meadow = watched.meadow.as_ref().map(|meadow| meadow.pasture().rules);
    let herded =
        thing.get::<Raider>().zip(watched.herding()).map(|(rabbit, place)| *place.grounds().rules(rabbit));
    let Some((rules, at)) = in_meadow.or(herded).zip(watched.place_of(subject, pace.lag)) else { return };

    // A ring that wraps onto itself would only be a tangle.
    if rules.sight < canvas.field.half_shorter_side() {
        paint_reach(&mut canvas, at, rules.sight, CREAM);
    }
    paint_reach(&mut canvas, at, rules.safe_distance, faded(DOOM, 0.7));
    let Some(seek) = thing.get::<Seek>() else { return };
    let (field, gap) = (canvas.field, 9.0 / canvas.scale);
    let at = canvas.show(at);
    let way = field.way(field.wrap(at), canvas.show(seek.at));
    for dot in 1..(way.length() / gap).min(200.0) as u32 {
        let dot = field.wrap(at + way.normalize() * gap * dot as f32);
        canvas.lay(Stamp::shape(Shape::Disc, dot, Vec2::splat(gap / 3.5), CARROT).unlit());
    }
    paint_reach(&mut canvas, seek.at, rules.reach, CARROT);
}
