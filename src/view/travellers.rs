//! Painting what moves about the farm: rabbits and their burrows, the dog and the vehicles.

use bevy::prelude::*;

use super::{
    Canvas, Layer, Picture, Stamp,
    palette::{BARN, faded},
    rabbits::{self, Pose, REACH},
};
use crate::{
    game::Pace,
    sim::{
        content::{Breed, Id},
        dog::{Dog, DogState},
        farm::{Farm, land::tile_at},
        rabbit::RabbitState,
        raid::Raider,
        tick::SECONDS_PER_TICK,
        vehicle::{Model, ROAD_Y, Vehicle, VehicleState},
    },
    ui::Lens,
};

const WHEEL_RADIUS: f32 = 16.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            paint_burrows.in_set(Layer::Flat),
            (paint_rabbits, paint_dog, paint_vehicles).chain().in_set(Layer::Standing),
        )
            .run_if(resource_exists::<Farm>),
    );
}

fn paint_burrows(farm: Res<Farm>, mut canvas: ResMut<Canvas>) {
    let mut burrows: Vec<Vec2> = farm.nights().raid.iter().flat_map(|raid| raid.burrows.clone()).collect();
    for (_, rabbit, _) in farm.all::<Raider, RabbitState>() {
        if !burrows.contains(&rabbit.nature.home) {
            burrows.push(rabbit.nature.home);
        }
    }
    burrows.into_iter().for_each(|at| canvas.lay(Stamp::of("burrow", at)));

    let Some(raid) = &farm.nights().raid else { return };
    for (turn, &at) in raid.burrows.iter().skip(raid.waves_out as usize).enumerate() {
        let (is_next, pulse) = (turn == 0, (canvas.time * 1.2).fract() * canvas.motion);
        let size = if is_next { 1.0 + canvas.wave(2.0, 0.0) * 0.1 } else { 0.6 };
        canvas.lay(
            Stamp::ring(at, 50.0 + pulse * 35.0 * size, 5.0, faded(BARN, 0.8 * (1.0 - pulse)))
                .stretched(Vec2::new(1.0, 0.65))
                .unlit(),
        );
        canvas.stand(f32::MAX, Stamp::of("icon_warning", at - Vec2::Y * 48.0).scaled(size).unlit());
    }
}

fn paint_rabbits(farm: Res<Farm>, pace: Res<Pace>, lens: Res<Lens>, mut canvas: ResMut<Canvas>) {
    let coats: Vec<_> = Id::<Breed>::all().map(|breed| Pose::pictures(&breed.name)).collect();
    let (shadow, lag) = (Picture::named("shadow"), if farm.clock().held { 0.0 } else { pace.lag });
    let rabbits = farm.all::<Raider, RabbitState>();
    // A horde is drawn smaller, or it would hide the farm that it is eating.
    let in_horde = 1.0 - 0.35 * (rabbits.len() as f32 / 1500.0).min(1.0);
    // On a small screen they are drawn larger, or a finger would hide them.
    let size = in_horde * (0.5 / canvas.scale).clamp(1.0, 1.35);
    for (_, rabbit, state) in rabbits {
        let pose = Pose::from(state);
        let is_underground = rabbit.nature.breed.burrows && farm.land().walls.has(tile_at(rabbit.at));
        canvas.wrapped(rabbit.earlier(lag), REACH * size.max(1.0), |canvas, at| {
            if is_underground {
                return canvas.lay(Stamp::of("mound", at));
            }
            let body = rabbits::hopping(
                canvas,
                rabbit,
                pose,
                coats[rabbit.nature.breed.index()][pose as usize],
                at,
                size,
            );
            canvas.lay(rabbits::shadow(shadow, at, size));
            // Night dims the farm and not its raiders, so that they are easy to herd.
            canvas.stand(at.y, body.unlit());
            if rabbit.nature.full {
                let loot = rabbit.nature.loot.iter().next().map_or("leaf".into(), |(good, _)| good.picture());
                canvas.stand(
                    at.y,
                    Stamp::of(&loot, body.at + Vec2::new(-10.0 * rabbit.heading.x.signum(), -42.0))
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

fn paint_dog(farm: Res<Farm>, pace: Res<Pace>, mut canvas: ResMut<Canvas>, mut direction: Local<f32>) {
    for (_, dog, state) in farm.all::<Dog, DogState>() {
        let is_moving = dog.step.length() > 0.1 && !farm.clock().held;
        *direction = if dog.step.x.abs() > 0.3 { dog.step.x } else { *direction };
        let picture = match state {
            DogState::Chase(_) => "dog_chase",
            DogState::Deliver(_) => "dog_deliver",
            DogState::Retreat(_) => "dog_retreat",
            _ if is_moving => "dog_walk",
            DogState::Work(_) => "dog_work",
            DogState::Rest(_) => "dog_rest",
            DogState::Meditate(_) => "dog_meditate",
        };
        let at = dog.at - dog.step * if is_moving { pace.lag } else { 0.0 };
        let lift = match picture {
            "dog_meditate" => 4.0 + canvas.wave(0.3, 0.0) * 4.0,
            "dog_rest" => 0.0,
            _ => canvas.wave(2.5, 0.0).abs() * 6.0,
        };
        canvas.lay(Stamp::of("shadow", at).scaled(1.3));
        canvas.stand(at.y, Stamp::of(picture, at - Vec2::Y * lift).facing(*direction));
    }
}

fn paint_vehicles(farm: Res<Farm>, pace: Res<Pace>, mut canvas: ResMut<Canvas>) {
    let now = farm.clock().tick;
    for (_, vehicle, state) in farm.all::<Vehicle, VehicleState>() {
        // In a turn it narrows, swaps ends, and crosses to the other lane.
        let swing = if let VehicleState::TurnAround(turn) = state {
            (turn.progress(now) * std::f32::consts::PI).cos()
        } else {
            1.0
        };
        let width = swing.abs().max(0.5).copysign(swing) * vehicle.direction();
        let x = vehicle.x - vehicle.speed * SECONDS_PER_TICK * vehicle.direction() * pace.lag;
        let at = Vec2::new(x, ROAD_Y + (vehicle.at().y - ROAD_Y) * swing + 12.0);
        let jolt = Vec2::Y * canvas.wave(7.0, 0.0) * vehicle.speed / 250.0;
        let mut part =
            |stamp: Stamp, offset: Vec2| canvas.stand(at.y, stamp.moved(offset * Vec2::new(width, 1.0)));
        let narrowed = |name: &str| Stamp::of(name, at).stretched(Vec2::new(width, 1.0));

        let crates = match state {
            VehicleState::Load(work) => work.progress(now) * 2.0,
            VehicleState::Unload(work) => 2.0 - work.progress(now) * 2.0,
            _ => f32::from(u8::from(vehicle.laden) * 2),
        };
        for (slot, x) in [-27.0, -62.0].into_iter().enumerate().filter(|&(slot, _)| crates > slot as f32) {
            let above = (1.0 - (crates - slot as f32)).max(0.0);
            part(narrowed("crate").scaled(1.0 - above * above), Vec2::new(x, -40.0 - above * 70.0) + jolt);
        }
        let (body, axle) = if vehicle.model == Model::Truck {
            ("truck".into(), 50.0)
        } else {
            (format!("car_{}", vehicle.id % 3 + 1), 35.0)
        };
        part(narrowed(&body), jolt);
        let roll = if swing < 1.0 { 0.0 } else { x / WHEEL_RADIUS };
        [-axle, axle]
            .into_iter()
            .for_each(|x| part(narrowed("wheel").turned(roll), Vec2::new(x, -WHEEL_RADIUS)));
    }
}
