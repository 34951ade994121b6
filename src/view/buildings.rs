//! What goes with a building: the earth that it sits in, its projects, its lit windows and its rosettes.

use bevy::prelude::*;

use super::{Canvas, Shape, Stamp, units::front_of};
use crate::{
    art::{
        self, Picture,
        palette::{INK, WHITE, faded},
    },
    play::{Act, Ceremony},
    sim::{
        content::{Design, Id, Kind, Project, Stage},
        fair::Fair,
        farm::Farm,
        units::{
            UnitRef,
            roles::{Farmhouse, Prize},
        },
    },
};

/// Where the latest rosette is pinned, from the farmhouse's anchor. The earlier ones hang beside it.
const PIN: Vec2 = Vec2::new(-52.0, -75.0);
const MOST_ROSETTES: usize = 4;

pub(super) fn paint_earth(farm: Res<Farm>, mut canvas: ResMut<Canvas>) {
    for found in farm.units() {
        let (design, area) = (found.unit.design, found.unit.area());
        let is_a_building = design.size.max_element() > 1 && design.solid && design.kind != Kind::Fish;
        if is_a_building || design.kind == Kind::Plant {
            let (ground, drop) = if is_a_building {
                (area.size() + Vec2::new(70.0, 20.0), 26.0)
            } else {
                (area.size() + 50.0, 0.0)
            };
            let earth = Stamp::new(art::WORN_EARTH, area.center() + Vec2::Y * drop);
            let strength = 1.0 - 0.55 * canvas.night;
            canvas.lay(earth.stretched(ground / art::WORN_EARTH.size()).tinted(faded(WHITE, strength)));
        }
        if is_a_building && design.pen.is_none() {
            let size = Vec2::new(area.width() * 0.72, 42.0);
            canvas.lay(Stamp::shape(
                Shape::Glow,
                front_of(area) + Vec2::new(16.0, -8.0),
                size,
                faded(INK, 0.45),
            ));
        }
    }
}

/// The projects that have been begun on this unit.
fn additions<'a>(found: UnitRef<'a>, farm: &'a Farm) -> impl Iterator<Item = (Id<Design>, u32)> {
    let is_on_it = move |project: &Project| project.on == Some(found.unit.design);
    let begun = farm.estate().projects.iter().map(|(&design, &stages)| (design, stages));
    begun.filter(move |(design, _)| design.project.as_ref().is_some_and(is_on_it))
}

fn lights(design: Id<Design>, found: UnitRef, farm: &Farm) -> Option<Picture> {
    let is_built = !matches!(found.status.stage, Stage::Disable | Stage::Building)
        && (design.project.is_none() || farm.estate().has_finished(design));
    Picture::find(&design.lights()).filter(|_| is_built)
}

pub(super) fn has_lights(found: UnitRef, farm: &Farm) -> bool {
    lights(found.unit.design, found, farm).is_some()
}

pub(super) fn paint_trappings(farm: Res<Farm>, ceremony: Res<Ceremony>, mut canvas: ResMut<Canvas>) {
    let lit = faded(WHITE, (canvas.night * 2.0).min(1.0));
    for found in farm.units() {
        let front = front_of(found.unit.area());
        let depth = if found.is::<Prize>() { found.unit.area().min.y } else { front.y - 20.0 } + 0.5;
        let lit_up = |design| {
            let picture = (lit[3] > 0).then(|| lights(design, found, &farm))??;
            Some(Stamp::new(picture, front).tinted(lit).unlit())
        };
        let added = additions(found, &farm).flat_map(|(project, stages)| {
            [Some(Stamp::new(project.picture_at(stages), front)), lit_up(project)]
        });
        [lit_up(found.unit.design)]
            .into_iter()
            .chain(added)
            .flatten()
            .for_each(|stamp| canvas.stand(depth, stamp));
        if found.is::<Farmhouse>() {
            paint_rosettes(&mut canvas, farm.fair(), &ceremony, front);
        }
    }
}

fn paint_rosettes(canvas: &mut Canvas, fair: &Fair, ceremony: &Ceremony, front: Vec2) {
    for (age, place) in fair.places.iter().rev().take(MOST_ROSETTES).enumerate().rev() {
        // The new one comes down from above in its own act.
        let size = match ceremony.act {
            _ if age > 0 || fair.verdict.is_none() => 1.0,
            Some(Act::Rosette) => {
                1.0 + 4.0 * (1.0 - ceremony.progress() * 3.0).max(0.0).powi(2) * canvas.motion
            }
            Some(Act::Credits) => 1.0,
            _ => continue,
        };
        let at = front + PIN + Vec2::new(34.0 * age as f32, -12.0 * age.min(1) as f32);
        let depth = if ceremony.act.is_some() { f32::MAX } else { front.y - 19.0 };
        canvas.stand(
            depth,
            Stamp::new(format!("rosette_{place}"), at)
                .scaled(size * if age == 0 { 1.1 } else { 0.55 })
                .unlit(),
        );
    }
}
