//! Painting the farm's units, each with the picture and the motion that its data gives its state.

use bevy::{platform::collections::HashMap, prelude::*};

use super::{
    Canvas, Layer, Stamp,
    canvas::noise,
    palette::{CREAM, GOLD, INK, LEAF, WHITE, faded},
};
use crate::{
    game::{Frame, Pace},
    sim::{
        content::{Good, Goods, Id, Kind, Motion, Role, Stage, economy, raids},
        dog::BOWL,
        farm::{Farm, Seen, TILE, Unit, land::tile_at},
        fsm::Transition,
    },
};

const POP_SECONDS: f32 = 0.35;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Pops>();
    app.add_systems(
        Update,
        (
            note_changes.in_set(Frame::React),
            paint_units.in_set(Layer::Standing),
            paint_signs.in_set(Layer::Top),
        )
            .run_if(resource_exists::<Farm>),
    );
}

/// Seconds since each unit that has just changed state did so.
#[derive(Resource, Default)]
struct Pops(HashMap<Entity, f32>);

fn note_changes(mut pops: ResMut<Pops>, mut transitions: MessageReader<Transition>, time: Res<Time>) {
    pops.0.values_mut().for_each(|age| *age += time.delta_secs());
    pops.0.retain(|_, age| *age < POP_SECONDS);
    pops.0.extend(
        transitions
            .read()
            .filter(|change| change.edge.machine != "rabbit")
            .map(|change| (change.entity, 0.0)),
    );
}

/// The middle of a footprint's front edge, where pictures are anchored.
pub(super) fn front_of(area: Rect) -> Vec2 {
    Vec2::new(area.center().x, area.max.y)
}

fn paint_units(farm: Res<Farm>, pace: Res<Pace>, pops: Res<Pops>, mut canvas: ResMut<Canvas>) {
    for seen in farm.units() {
        let Seen { unit, status, entity } = seen;
        let (design, front) = (unit.design.get(), front_of(unit.area()));
        let pop = pops
            .0
            .get(&entity)
            .map_or(0.0, |age| (age / POP_SECONDS * std::f32::consts::PI).sin() * canvas.motion);
        let alive = |canvas: &Canvas, stamp: Stamp| {
            animated(canvas, stamp, design.motion_in(status.stage), design.size.y)
                .stretched(1.0 + Vec2::new(-0.06, 0.14) * pop)
        };
        let stamp = Stamp::of(&design.picture_in(status.stage), front);
        match design.kind {
            Kind::Plant => {
                canvas.lay(stamp);
                if let Some(crop) = crop_picture(&farm, seen) {
                    let eaten = unit.wear as f32 / raids().rules.bites as f32;
                    let crop = alive(&canvas, Stamp::of(&crop, front))
                        .stretched(Vec2::ONE - Vec2::new(0.15, 0.45) * eaten.min(1.0));
                    canvas.stand(front.y - TILE * 0.75, crop);
                }
            }
            Kind::Fish => canvas.lay(stamp),
            Kind::Animal => {
                if let Some(pen) = &design.pen {
                    canvas.stand(unit.area().min.y, Stamp::of(pen, front));
                }
                for (at, direction) in herd(&farm, unit, pace.lag) {
                    let animal = alive(&canvas, stamp.moved(at - front).facing(direction));
                    canvas.stand(at.y - 1.0, Stamp::of("shadow", at));
                    canvas.stand(at.y, animal);
                }
            }
            _ if unit.is(Role::Fence) && status.stage != Stage::Disable => {
                paint_fence(&mut canvas, &farm, front)
            }
            _ => {
                let stamp = alive(&canvas, stamp);
                canvas.stand(front.y - 20.0, stamp);
                paint_moving_parts(&mut canvas, seen, front);
            }
        }
    }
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

fn crop_picture(farm: &Farm, Seen { unit, status, .. }: Seen) -> Option<String> {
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
    if unit.tile().is_none() || unit.design.roams.is_some() {
        let direction = if unit.tile().is_none() {
            farm.hutch().center().x - spot.x
        } else {
            spot.x - farm.spot(unit, 30.0).x
        };
        return vec![(spot + Vec2::Y * 16.0, direction)];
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

fn paint_fence(canvas: &mut Canvas, farm: &Farm, front: Vec2) {
    let middle = front - Vec2::Y * TILE / 2.0;
    let joins = |step: IVec2| {
        farm.land()
            .occupant(tile_at(middle) + step)
            .and_then(|id| farm.unit(id))
            .is_some_and(|seen| seen.unit.is(Role::Fence))
    };
    if ![IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].into_iter().any(joins) {
        return canvas.stand(middle.y, Stamp::of("fence_free", front));
    }
    for (picture, shown, depth) in [
        ("fence_across", joins(IVec2::X), -1.0),
        ("fence_post", true, 0.0),
        ("fence_down", joins(IVec2::Y), 1.0),
    ] {
        if shown {
            canvas.stand(middle.y + depth, Stamp::of(picture, front));
        }
    }
}

fn paint_moving_parts(canvas: &mut Canvas, Seen { unit, status, .. }: Seen, front: Vec2) {
    let is_working = status.stage == Stage::Baking || unit.is(Role::Farmhouse);
    if let Some(hub) = unit.design.sails.filter(|_| !matches!(status.stage, Stage::Disable | Stage::Building))
    {
        let angle = canvas.time * canvas.motion * if is_working { 2.2 } else { 0.25 };
        canvas.stand(front.y - 19.0, Stamp::of("mill_sails", front + hub).turned(angle));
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
        canvas
            .stand(f32::MAX, Stamp::of("puff", at).scaled(0.4 + age).tinted(faded(WHITE, 0.8 * (1.0 - age))));
    }
    if unit.is(Role::Kennel) {
        canvas.stand(front.y, Stamp::of("bowl", front + Vec2::Y * 22.0 + BOWL));
    }
}

/// Timers as little bars, and bubbles that say what a unit has or wants.
fn paint_signs(farm: Res<Farm>, pace: Res<Pace>, mut canvas: ResMut<Canvas>) {
    for seen @ Seen { unit, status, .. } in farm.units().filter(|seen| seen.unit.design.kind != Kind::Plant) {
        let (spot, half_depth) = (farm.spot(unit, pace.lag), unit.design.size.y as f32 * TILE / 2.0);
        let is_timed = status.stage == Stage::Building || !(unit.queue.is_empty() || unit.is(Role::Ornament));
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
        if let Some((good, is_ready)) = bubble_for(seen) {
            let size = if unit.tile().is_none() { 0.62 } else { 0.95 };
            let at =
                spot - Vec2::Y * (half_depth + 34.0 * size - 8.0 + canvas.wave(0.8, noise(unit.id)) * 3.0);
            let at = if unit.is(Role::LayBy) { at + Vec2::new(10.0, -28.0) } else { at };
            canvas.lay(
                Stamp::of("bubble", at).scaled(size).tinted(if is_ready { GOLD } else { WHITE }).unlit(),
            );
            canvas.lay(Stamp::of(&good.picture(), at).scaled(size * 0.72).unlit());
        }
    }
}

/// The good to show over a unit, and whether it is ready rather than wanted.
fn bubble_for(seen: Seen) -> Option<(Id<Good>, bool)> {
    let first = |goods: &Goods| goods.iter().next().map(|(good, _)| good);
    match seen.unit.ready.first() {
        _ if seen.unit.is(Role::Obstacle) => None,
        Some(job) => Some((first(&job.gives)?, true)),
        None => Some((first(&seen.needs()?)?, false)),
    }
}
