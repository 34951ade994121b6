//! What a unit does beyond its kind's machine. Each role is a component, with its own data and systems.

pub mod hutch;
pub mod lay_by;
mod lure;
pub(super) mod scarecrow;
pub mod stall;
pub mod station;
pub mod stores;

use bevy::prelude::*;
pub use hutch::{Bunny, Hutch, Penned, Tamed};
pub use lay_by::LayBy;
pub use lure::Lure;
pub use scarecrow::Scarecrow;
pub use stall::Stall;
pub use station::Station;
pub use stores::Storehouse;

use super::{Edible, Free, Job, SavedUnit, Tended, Unit};
use crate::sim::{
    base::Somebody,
    content::{Role, Store},
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(hutch::give_a_seat)
        .add_observer(hutch::take_in)
        .add_observer(hutch::befriend)
        .add_observer(lay_by::serve);
    app.add_observer(lure::reseed).add_observer(scarecrow::freshen).add_observer(start_clearing);
}

pub(super) fn insert(role: Role, saved: &SavedUnit, entity: &mut EntityWorldMut) {
    match role {
        Role::Barn => entity.insert(Storehouse(Store::Barn)),
        Role::Bell => entity.insert(Bell),
        Role::Board => entity.insert(OrderBoard),
        Role::Bunny => {
            let unnamed = || Somebody::new(default(), saved.id.into(), |_| false);
            entity.insert(Bunny::with_name(saved.somebody.clone().unwrap_or_else(unnamed)))
        }
        Role::Farmhouse => entity.insert(Farmhouse),
        Role::Fence => entity.insert(Fence),
        Role::Hutch => entity.insert(Hutch),
        Role::Kennel => entity.insert(Kennel),
        Role::LayBy => entity.insert(LayBy),
        Role::Lure => entity.insert((Lure { bites: saved.wear }, Edible { generation: saved.harvests })),
        Role::Obstacle => entity.insert(Obstacle),
        Role::Ornament => entity.insert(Ornament),
        Role::Prize => entity.insert(Prize),
        Role::Scarecrow => entity.insert(Scarecrow { ticks_near_rabbits: saved.wear }),
        Role::Silo => entity.insert(Storehouse(Store::Silo)),
        Role::Stall => entity.insert(Stall),
        Role::Station => entity.insert(Station),
        Role::Trimming => entity.insert(Trimming),
    };
}

/// What it gives arrives without being collected.
#[derive(Component, Default)]
pub struct PaysItself;

#[derive(Component)]
pub struct Bell;

#[derive(Component)]
pub struct Farmhouse;

#[derive(Component)]
pub struct Fence;

#[derive(Component)]
pub struct Kennel;

#[derive(Component)]
pub struct OrderBoard;

/// A path, flowers or a lamp. It is only for looks.
#[derive(Component)]
pub struct Trimming;

/// Where a project stands, or will.
#[derive(Component)]
pub struct ProjectSite;

/// The prize pumpkin's bed.
#[derive(Component)]
pub struct Prize;

/// A stone, a stump or a chest: it is cleared once, and is gone.
#[derive(Component)]
#[require(PaysItself)]
pub struct Obstacle;

/// It makes a small gift now and then, for nothing.
#[derive(Component)]
pub struct Ornament;

fn start_clearing(tended: On<Tended>, mut obstacles: Query<&mut Unit, With<Obstacle>>) {
    if let Ok(obstacle) = obstacles.get_mut(tended.0) {
        start_task(obstacle.into_inner());
    }
}

pub(super) fn start_gifts(mut ornaments: Query<&mut Unit, (With<Ornament>, With<Free>)>) {
    ornaments
        .iter_mut()
        .filter(|ornament| ornament.job().is_none())
        .for_each(|mut ornament| start_task(&mut ornament));
}

fn start_task(unit: &mut Unit) {
    unit.queue.extend(unit.design.get().task.as_ref().map(Job::doing));
}
