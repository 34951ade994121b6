//! Painting the farm's units, each with the picture and the motion that its data gives its state.

use bevy::{platform::collections::HashMap, prelude::*};

use super::{Canvas, Stamp, canvas::noise};
use crate::{
    art::{
        self,
        palette::{CREAM, GOLD, INK, LEAF, WHITE, faded},
    },
    fsm::Transition,
    play::{Bubble, Frame, Pace},
    sim::{
        base::{TILE, Tile, map::tile_at},
        content::{Kind, Motion, Neighbour, Stage, economy},
        dog::BOWL,
        farm::Farm,
        rabbit::RabbitState,
        raid::{Herding, streak},
        units::{
            Unit, UnitRef,
            kinds::Plant,
            roles::{Farmhouse, Fence, Hutch, Kennel, Ornament, Prize},
        },
    },
};

const POP_SECONDS: f32 = 0.35;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Pops>();
    app.add_systems(Update, note_changes.in_set(Frame::React));
}

/// Seconds since each unit that has just changed state did so.
#[derive(Resource, Default)]
pub(super) struct Pops(HashMap<Entity, f32>);

fn note_changes(mut pops: ResMut<Pops>, mut transitions: MessageReader<Transition>, time: Res<Time>) {
    pops.0.values_mut().for_each(|age| *age += time.delta_secs());
    pops.0.retain(|_, age| *age < POP_SECONDS);
    pops.0.extend(
        transitions
            .read()
            .filter(|change| !change.edge.is_of::<RabbitState>())
            .map(|change| (change.entity, 0.0)),
    );
}

/// The middle of a footprint's front edge, where pictures are anchored.
pub(super) fn front_of(area: Rect) -> Vec2 {
    Vec2::new(area.center().x, area.max.y)
}

pub(super) fn paint_units(farm: Res<Farm>, pace: Res<Pace>, pops: Res<Pops>, mut canvas: ResMut<Canvas>) {
    for seen in farm.units().filter(|seen| seen.unit.tile().is_some()) {
        let UnitRef { unit, status, entity, .. } = seen;
        let (design, front) = (unit.design.get(), front_of(unit.area()));
        let pop = pops
            .0
            .get(&entity)
            .map_or(0.0, |age| (age / POP_SECONDS * std::f32::consts::PI).sin() * canvas.motion);
        let alive = |canvas: &Canvas, stamp: Stamp| {
            animated(canvas, stamp, design.motion_in(status.stage), design.size.y)
                .stretched(1.0 + Vec2::new(-0.06, 0.14) * pop)
        };
        let stamp = Stamp::new(picture_of(seen, &farm), front);
        match design.kind {
            Kind::Plant => {
                // The crops are what is at stake, so the night never quite hides them.
                let moonlight = 0.4 * canvas.night;
                canvas.lay(stamp.in_lamplight(moonlight));
                if let Some(crop) = crop_picture(&farm, seen) {
                    let eaten = seen.get().map_or(0, |plant: &Plant| plant.bites) as f32
                        / farm.grounds().usual_rules().bites as f32;
                    let crop = alive(&canvas, Stamp::new(crop, front))
                        .stretched(Vec2::ONE - Vec2::new(0.15, 0.45) * eaten.min(1.0));
                    canvas.stand(front.y - TILE * 0.75, crop.in_lamplight(moonlight));
                }
            }
            Kind::Fish => canvas.lay(stamp),
            _ if design.flat => canvas.lay(stamp),
            _ if seen.is::<Prize>() => canvas.stand(unit.area().min.y, stamp),
            _ if seen.is::<Hutch>() => {
                let bulge = gulp(&*farm) * canvas.motion;
                canvas.stand(front.y - 20.0, stamp.stretched(1.0 + bulge));
            }
            Kind::Animal => {
                if let Some(pen) = &design.pen {
                    canvas.stand(unit.area().min.y, Stamp::new(pen.clone(), front));
                }
                for (at, direction) in herd(&farm, unit, pace.lag) {
                    let animal = alive(&canvas, stamp.moved(at - front).facing(direction));
                    canvas.stand(at.y - 1.0, Stamp::new(art::SHADOW, at));
                    canvas.stand(at.y, animal);
                }
            }
            _ if seen.is::<Fence>() && status.stage != Stage::Disable => {
                let unit_on = |tile| farm.unit(farm.land().occupant(tile)?);
                paint_fence(&mut canvas, front, |tile| unit_on(tile).is_some_and(|seen| seen.is::<Fence>()))
            }
            _ => {
                let stamp = alive(&canvas, stamp);
                canvas.stand(front.y - 20.0, stamp);
                paint_moving_parts(&mut canvas, seen, front);
            }
        }
    }
}

fn picture_of(seen: UnitRef, farm: &Farm) -> String {
    let design = seen.unit.design;
    match (seen.wants().filter(|_| seen.status.stage == Stage::Hungry), farm.estate().stages_built(design)) {
        (Some(wants), _) => Neighbour::who_wants(wants).at_the_lay_by(),
        (None, 0) => design.picture_in(seen.status.stage),
        (None, stages) => design.picture_at(stages),
    }
}

/// The hutch bulges as each rabbit goes in, and more for a herd.
pub(super) fn gulp(place: &dyn Herding) -> Vec2 {
    let (now, combo) = (place.clock().daylight, place.combo());
    let fading = (1.0 - now.saturating_sub(combo.0) as f32 / 14.0).max(0.0);
    Vec2::new(0.012, 0.008) * (streak(combo, now).min(12) as f32 + 2.0) * fading
}

/// Large things move less.
fn animated(canvas: &Canvas, stamp: Stamp, motion: Motion, tiles: i32) -> Stamp {
    let wave = |hertz| canvas.wave(hertz, (stamp.at.x + stamp.at.y * 0.5) / 400.0) / (tiles * tiles) as f32;
    match motion {
        Motion::Still => stamp,
        Motion::Sway => stamp.turned(wave(0.5) * 0.05),
        Motion::Breathe => stamp.stretched(1.0 + Vec2::new(-0.03, 0.05) * wave(0.9)),
        Motion::Bounce => stamp.stretched(1.0 + Vec2::new(-0.03, 0.08) * wave(0.7).abs()),
        Motion::Shake => stamp.turned(wave(6.0) * 0.04),
    }
}

fn crop_picture(farm: &Farm, UnitRef { unit, status, .. }: UnitRef) -> Option<String> {
    let (crop, stages) = (unit.crop()?, economy().crops.stages);
    if !unit.ready.is_empty() {
        return Some(format!("{}_ripe", crop.name));
    }
    let grown = status
        .countdown
        .filter(|_| status.stage == Stage::Mature)
        .map_or(0.0, |timer| timer.progress(farm.clock().now));
    Some(format!("{}_{}", crop.name, ((grown * stages as f32) as u32 + 1).min(stages)))
}

/// Where each animal of a unit has its feet, and which way it faces.
fn herd(farm: &Farm, unit: &Unit, lag: f32) -> Vec<(Vec2, f32)> {
    let (spot, count) = (farm.spot(unit, lag), unit.design.herd.unwrap_or(1));
    if unit.design.roams.is_some() {
        return vec![(spot + Vec2::Y * 16.0, spot.x - farm.spot(unit, 30.0).x)];
    }
    let place = |index: u8| {
        let across = (f32::from(index) + 0.5) / f32::from(count) - 0.5;
        let back = if index % 2 == 1 { -20.0 } else { 0.0 };
        (
            spot + Vec2::new(across * unit.area().width() * 0.75, 24.0 + back),
            if index == 0 { 1.0 } else { -1.0 },
        )
    };
    (0..count).map(place).collect()
}

/// `is_fence` says whether a tile has one.
pub(super) fn paint_fence(canvas: &mut Canvas, front: Vec2, is_fence: impl Fn(Tile) -> bool) {
    let middle = front - Vec2::Y * TILE / 2.0;
    let joins = |step: IVec2| is_fence(tile_at(middle) + step);
    if ![IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].into_iter().any(joins) {
        return canvas.stand(middle.y, Stamp::new(art::FENCE_FREE, front));
    }
    for (picture, shown, depth) in [
        (art::FENCE_ACROSS, joins(IVec2::X), -1.0),
        (art::FENCE_POST, true, 0.0),
        (art::FENCE_DOWN, joins(IVec2::Y), 1.0),
    ] {
        if shown {
            canvas.stand(middle.y + depth, Stamp::new(picture, front));
        }
    }
}

fn paint_moving_parts(canvas: &mut Canvas, seen @ UnitRef { unit, status, .. }: UnitRef, front: Vec2) {
    let is_working = status.stage == Stage::Baking || seen.is::<Farmhouse>();
    if let Some(hub) = unit.design.sails.filter(|_| !matches!(status.stage, Stage::Disable | Stage::Building))
    {
        let angle = canvas.time * canvas.motion * if is_working { 2.2 } else { 0.25 };
        canvas.stand(front.y - 19.0, Stamp::new(art::MILL_SAILS, front + hub).turned(angle));
    }
    for (chimney, puff) in unit
        .design
        .chimney
        .filter(|_| is_working)
        .into_iter()
        .flat_map(|chimney| (0..4).map(move |puff| (chimney, puff)))
    {
        let age = (canvas.time * canvas.motion * 0.3 + puff as f32 / 4.0 + noise(unit.id)).fract();
        let at = front + chimney + Vec2::new(age * age * 26.0, -age * 62.0);
        canvas.stand(
            f32::MAX,
            Stamp::new(art::PUFF, at).scaled(0.4 + age).tinted(faded(WHITE, 0.8 * (1.0 - age))),
        );
    }
    if seen.is::<Kennel>() {
        canvas.stand(front.y, Stamp::new(art::BOWL, front + Vec2::Y * 22.0 + BOWL));
    }
}

/// Timers as little bars, and bubbles that say what a unit has or wants.
pub(super) fn paint_signs(farm: Res<Farm>, pace: Res<Pace>, mut canvas: ResMut<Canvas>) {
    if farm.is_being_raided() {
        return;
    }
    for seen @ UnitRef { unit, status, .. } in
        farm.units().filter(|seen| !seen.is::<Plant>() && seen.unit.tile().is_some())
    {
        let (spot, half_depth) = (farm.spot(unit, pace.lag), unit.design.size.y as f32 * TILE / 2.0);
        let is_timed = status.stage == Stage::Building || !(unit.queue.is_empty() || seen.is::<Ornament>());
        if let Some(timer) = status.countdown.filter(|_| is_timed && unit.design.kind != Kind::Consumer) {
            let bar = Rect::from_center_size(
                spot + Vec2::Y * (half_depth - 6.0),
                Vec2::new(26.0 + half_depth * 0.6, 7.0),
            );
            let done = Rect {
                max: bar.max.with_x(bar.min.x + bar.width() * timer.progress(farm.clock().now)),
                ..bar
            };
            for (area, tint) in [(bar.inflate(2.5), INK), (bar, CREAM), (done, LEAF)] {
                canvas.lay(Stamp::fill(area, tint).unlit());
            }
        }
        if let Some(Bubble { picture, is_ready, at }) = Bubble::over(seen, &farm, pace.lag) {
            let size = Bubble::SIZE;
            let at = at - Vec2::Y * canvas.wave(0.8, noise(unit.id)) * 3.0;
            canvas.lay(
                Stamp::new(art::BUBBLE, at).scaled(size).tinted(if is_ready { GOLD } else { WHITE }).unlit(),
            );
            canvas.lay(Stamp::new(picture, at).scaled(size * 0.72).unlit());
        }
    }
}
