//! Painting what moves about the farm or a trial: rabbits, vehicles, and other creatures.

use bevy::prelude::*;

use super::{
    Canvas, Stamp,
    rabbits::{self, Pose, REACH},
};
use crate::{
    art::{
        self, Picture,
        palette::{WHITE, faded},
    },
    play::{Lens, Pace, Watched},
    sim::{
        Simulation,
        base::{Creature, Figure, Gait, Identity, Place, TILE, map::tile_at},
        content::{Breed, Coat, Id},
        rabbit::RabbitState,
        raid::Raider,
        traffic::{Model, Vehicle, VehicleState},
    },
};

const WHEEL_RADIUS: f32 = 16.0;

/// On a small screen they are drawn larger, or a finger would hide them.
pub(super) fn rabbit_size(canvas: &Canvas) -> f32 {
    (0.45 / canvas.scale).clamp(0.9, 1.2)
}

/// A creature shows on both sides only while it crosses an edge. One that is merely near it, or behind a
/// fence along it, would seem to have got out into the woods.
fn with_twin(canvas: &mut Canvas, at: Vec2, reach: f32, mut paint: impl FnMut(&mut Canvas, Vec2)) {
    let crossing = Rect { min: Vec2::ZERO, max: canvas.field.size() }.inflate(TILE / 2.0);
    canvas.wrapped(at, reach, |canvas, at| {
        if crossing.contains(at) {
            paint(canvas, at);
        }
    });
}

pub(super) fn paint_rabbits(watched: Watched, pace: Res<Pace>, lens: Res<Lens>, mut canvas: ResMut<Canvas>) {
    let Some(place) = watched.herding() else { return };
    let breeds: Vec<_> = Id::<Breed>::all().map(|breed| Pose::pictures(&breed.name)).collect();
    let coats: Vec<_> = Id::<Coat>::all().map(|coat| Pose::pictures(&coat.name)).collect();
    let (shadow, lag) = (art::SHADOW, if place.is_held() { 0.0 } else { pace.lag });
    let rabbits = place.all::<Raider, RabbitState>();
    let size = rabbit_size(&canvas);
    for (_, rabbit, state) in rabbits {
        let pose = Pose::from(state);
        let is_underground = rabbit.nature.breed.burrows && place.grounds().walls.has(tile_at(rabbit.at));
        with_twin(&mut canvas, rabbit.earlier(lag), REACH * size.max(1.0), |canvas, at| {
            if is_underground {
                return canvas.lay(Stamp::new(art::MOUND, at));
            }
            let pictures =
                rabbit.nature.coat.map_or(breeds[rabbit.nature.breed.index()], |coat| coats[coat.index()]);
            // A breed is drawn at its own size, and a coat at the common one.
            let grown = rabbit.nature.coat.map_or(1.0, |_| rabbit.nature.breed.size);
            let body =
                rabbits::hopping(canvas, rabbit, pose, pictures[pose as usize], at, size).scaled(grown);
            canvas.lay(rabbits::shadow(shadow, at, size).scaled(rabbit.nature.breed.size));
            // Night dims the farm and not its raiders, so that they are easy to herd.
            canvas.stand(at.y, body.unlit());
            // A herd behind a roof or a tree shows through it.
            let above_all = at.y + canvas.field.height * 2.0;
            canvas.stand(above_all, body.tinted(faded(WHITE, 0.55)).unlit());
            // Only on the farm is a coat a rare find.
            if rabbit.nature.coat.is_some() && watched.farm.is_some() {
                let twinkle = Stamp::new(art::SPARKLE, at + Vec2::new(22.0, -46.0))
                    .turned(canvas.time * canvas.motion * 2.0);
                canvas.stand(above_all, twinkle.unlit());
            }
            if rabbit.nature.meals_eaten > 0 {
                let loot =
                    rabbit.nature.loot.iter().next().map_or(art::LEAF, |(good, _)| good.picture().into());
                canvas.stand(
                    at.y,
                    Stamp::new(loot, body.at + Vec2::new(-10.0 * rabbit.heading.x.signum(), -42.0))
                        .scaled(0.7)
                        .unlit(),
                );
            }
            if lens.is_open && lens.markers {
                canvas.stand(f32::MAX, Stamp::new(pose.marker(), at - Vec2::Y * 60.0).unlit());
            }
        });
    }
}

/// Every creature that needs no more than a picture for each pose.
pub(super) fn paint_figures(watched: Watched, pace: Res<Pace>, mut canvas: ResMut<Canvas>) {
    let Some(herding) = watched.herding() else { return };
    for (subject, figure) in <dyn Simulation>::each::<Figure>(herding) {
        let Ok((identity, place)) =
            herding.world().entity(subject.entity).get_components::<(&Identity, &Place)>()
        else {
            continue;
        };
        // On a turned field, only its latest step says which way it faces.
        let way = if canvas.orientation.is_turned {
            place.step
        } else {
            Vec2::X * if figure.faces_left { -1.0 } else { 1.0 }
        };
        let facing = canvas.orientation.show_way(way).x;
        let lift = match figure.gait {
            Gait::Still => 0.0,
            Gait::Bound => canvas.wave(2.5, 0.0).abs() * 6.0,
            Gait::Float => 4.0 + canvas.wave(0.3, 0.0) * 4.0,
        };
        let picture = Picture::from(format!("{}_{}", identity.machine, figure.pose).to_lowercase());
        with_twin(
            &mut canvas,
            place.earlier(if herding.is_held() { 0.0 } else { pace.lag }),
            picture.size().max_element(),
            |canvas, at| {
                canvas.lay(Stamp::new(art::SHADOW, at).scaled(1.3));
                canvas.stand(at.y, Stamp::new(picture, at - Vec2::Y * lift).unlit().facing(facing));
            },
        );
    }
}

pub(super) fn paint_vehicles(watched: Watched, pace: Res<Pace>, mut canvas: ResMut<Canvas>) {
    let Some(place) = watched.herding() else { return };
    let (now, road_y) = (place.clock().tick, place.map().road_y);
    let lag = if watched.trial.is_some() && place.is_held() { 0.0 } else { pace.lag };
    for (_, vehicle, state) in place.all::<Vehicle, VehicleState>() {
        let (way, spot) = (
            canvas.orientation.show_way(Vec2::X * vehicle.direction()),
            vehicle.place(place.map()).earlier(lag),
        );
        if canvas.orientation.is_turned {
            let picture = format!("car_{}_{}", vehicle.id % 3 + 1, if way.y < 0.0 { "up" } else { "down" });
            let at = canvas.show(spot);
            canvas.stand(at.y, Stamp::new(picture, at));
            continue;
        }
        // In a turn it narrows, swaps ends, and crosses to the other lane.
        let swing = if let VehicleState::TurnAround(turn) = state {
            (turn.progress(now) * std::f32::consts::PI).cos()
        } else {
            1.0
        };
        let width = swing.abs().max(0.5).copysign(swing) * way.x;
        let at = canvas.show(spot.with_y(road_y + (spot.y - road_y) * swing)) + Vec2::Y * 12.0;
        let jolt = Vec2::Y * canvas.wave(7.0, 0.0) * vehicle.speed / 250.0;
        let mut part =
            |stamp: Stamp, offset: Vec2| canvas.stand(at.y, stamp.moved(offset * Vec2::new(width, 1.0)));
        let narrowed = |picture: Picture| Stamp::new(picture, at).stretched(Vec2::new(width, 1.0));

        let crates = match state {
            VehicleState::Load(work) => work.progress(now) * 2.0,
            VehicleState::Unload(work) => 2.0 - work.progress(now) * 2.0,
            _ => f32::from(u8::from(vehicle.laden) * 2),
        };
        for (slot, x) in [-27.0, -62.0].into_iter().enumerate().filter(|&(slot, _)| crates > slot as f32) {
            let above = (1.0 - (crates - slot as f32)).max(0.0);
            part(narrowed(art::CRATE).scaled(1.0 - above * above), Vec2::new(x, -40.0 - above * 70.0) + jolt);
        }
        let (body, axle) = if vehicle.model == Model::Truck {
            (art::TRUCK, 50.0)
        } else {
            ([art::CAR_1, art::CAR_2, art::CAR_3][vehicle.id as usize % 3], 35.0)
        };
        part(narrowed(body), jolt);
        let roll = if swing < 1.0 { 0.0 } else { at.x / WHEEL_RADIUS };
        [-axle, axle]
            .into_iter()
            .for_each(|x| part(narrowed(art::WHEEL).turned(roll), Vec2::new(x, -WHEEL_RADIUS)));
    }
}
