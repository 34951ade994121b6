//! Painting what moves about the farm: rabbits, vehicles, and other creatures.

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
        base::{Creature, Figure, Gait, Identity, Place, map::tile_at},
        content::{Breed, Id},
        farm::Farm,
        rabbit::RabbitState,
        raid::Raider,
        traffic::{Model, Vehicle, VehicleState},
    },
};

const WHEEL_RADIUS: f32 = 16.0;

pub(super) fn paint_rabbits(farm: Res<Farm>, pace: Res<Pace>, lens: Res<Lens>, mut canvas: ResMut<Canvas>) {
    let coats: Vec<_> = Id::<Breed>::all().map(|breed| Pose::pictures(&breed.name)).collect();
    let (shadow, lag) = (art::SHADOW, if farm.clock().held { 0.0 } else { pace.lag });
    let rabbits = farm.all::<Raider, RabbitState>();
    // On a small screen they are drawn larger, or a finger would hide them.
    let size = (0.45 / canvas.scale).clamp(0.9, 1.2);
    for (_, rabbit, state) in rabbits {
        let pose = Pose::from(state);
        let is_underground = rabbit.nature.breed.burrows && farm.land().walls.has(tile_at(rabbit.at));
        canvas.wrapped(rabbit.earlier(lag), REACH * size.max(1.0), |canvas, at| {
            if is_underground {
                return canvas.lay(Stamp::new(art::MOUND, at));
            }
            let body = rabbits::hopping(
                canvas,
                rabbit,
                pose,
                rabbit
                    .nature
                    .coat
                    .map_or(coats[rabbit.nature.breed.index()], |coat| Pose::pictures(&coat.name))
                    [pose as usize],
                at,
                size,
            );
            canvas.lay(rabbits::shadow(shadow, at, size).scaled(rabbit.nature.breed.size));
            // Night dims the farm and not its raiders, so that they are easy to herd.
            canvas.stand(at.y, body.unlit());
            // A herd behind a roof or a tree shows through it.
            let above_all = at.y + canvas.field.height * 2.0;
            canvas.stand(above_all, body.tinted(faded(WHITE, 0.55)).unlit());
            if rabbit.nature.coat.is_some() {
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
pub(super) fn paint_figures(watched: Watched, farm: Res<Farm>, pace: Res<Pace>, mut canvas: ResMut<Canvas>) {
    let is_held = farm.clock().held;
    for (subject, figure) in watched.simulation().into_iter().flat_map(|farm| farm.each::<Figure>()) {
        let Ok((identity, place)) =
            farm.world().entity(subject.entity).get_components::<(&Identity, &Place)>()
        else {
            continue;
        };
        let lift = match figure.gait {
            Gait::Still => 0.0,
            Gait::Bound => canvas.wave(2.5, 0.0).abs() * 6.0,
            Gait::Float => 4.0 + canvas.wave(0.3, 0.0) * 4.0,
        };
        let picture = Picture::from(format!("{}_{}", identity.machine, figure.pose).to_lowercase());
        canvas.wrapped(
            place.earlier(if is_held { 0.0 } else { pace.lag }),
            picture.size().max_element(),
            |canvas, at| {
                canvas.lay(Stamp::new(art::SHADOW, at).scaled(1.3));
                canvas.stand(
                    at.y,
                    Stamp::new(picture, at - Vec2::Y * lift).unlit().facing(if figure.faces_left {
                        -1.0
                    } else {
                        1.0
                    }),
                );
            },
        );
    }
}

pub(super) fn paint_vehicles(farm: Res<Farm>, pace: Res<Pace>, mut canvas: ResMut<Canvas>) {
    let (now, road_y) = (farm.clock().tick, farm.map().road_y);
    for (_, vehicle, state) in farm.all::<Vehicle, VehicleState>() {
        // In a turn it narrows, swaps ends, and crosses to the other lane.
        let swing = if let VehicleState::TurnAround(turn) = state {
            (turn.progress(now) * std::f32::consts::PI).cos()
        } else {
            1.0
        };
        let width = swing.abs().max(0.5).copysign(swing) * vehicle.direction();
        let Vec2 { x, y } = vehicle.place(farm.map()).earlier(pace.lag);
        let at = Vec2::new(x, road_y + (y - road_y) * swing + 12.0);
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
        let roll = if swing < 1.0 { 0.0 } else { x / WHEEL_RADIUS };
        [-axle, axle]
            .into_iter()
            .for_each(|x| part(narrowed(art::WHEEL).turned(roll), Vec2::new(x, -WHEEL_RADIUS)));
    }
}
