//! The farm as the dog senses it, and what the dog does for the farm.

use bevy::prelude::*;

use super::{Deliver, Dog, Meditate};
use crate::sim::{
    content::{Good, Goods, Perk, Role, raids},
    farm::{Clock, Estate, Hands, Turn, Unit},
    fsm::Senses,
    raid::{Grounds, Raider},
    tick::Tick,
};

/// The bowl, from the dog's place in front of the kennel.
pub const BOWL: Vec2 = Vec2::new(52.0, 0.0);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Yard>();
    app.add_systems(Tick, (sense_yard, sense_rabbits).chain().in_set(Turn::SenseDog));
}

pub(in crate::sim) fn finds_plugin(app: &mut App) {
    app.add_systems(Tick, (hand_in_find, keep_dog_with_kennel).chain().in_set(Turn::SettleDog));
}

#[derive(Resource, Default)]
pub struct Yard {
    pub(super) seed: u64,
    pub(super) now: u64,
    pub(super) hour: f32,
    has_kennel: bool,
    pub(super) kennel: Vec2,
    pub(super) doorstep: Vec2,
    pub(super) hutch: Vec2,
    /// Of the rabbits near the crops, the one nearest the dog.
    pub(super) intruder: Option<Vec2>,
    pub(super) rabbits_near_dog: usize,
    pub(super) run_speed: f32,
    pub(super) stamina_seconds: f32,
    pub(super) nose: f32,
}

impl Senses for Yard {
    fn now(&self) -> u64 {
        self.now
    }
}

fn sense_yard(
    mut yard: ResMut<Yard>,
    units: Query<&Unit>,
    clock: Res<Clock>,
    estate: Res<Estate>,
    grounds: Res<Grounds>,
) {
    let in_front_of = |role| {
        let area = units.iter().find(|unit| unit.is(role))?.area();
        Some(Vec2::new(area.center().x, area.max.y + 22.0))
    };
    let kennel = in_front_of(Role::Kennel);
    *yard = Yard {
        seed: clock.seed,
        now: clock.daylight,
        hour: clock.hour(),
        has_kennel: kennel.is_some(),
        kennel: kennel.unwrap_or_default(),
        doorstep: in_front_of(Role::Farmhouse).unwrap_or_default(),
        hutch: grounds.hutch.center(),
        run_speed: raids().dog.run_speed * (1.0 + estate.perk(Perk::FastDog)),
        stamina_seconds: raids().dog.stamina * (1.0 + estate.perk(Perk::DogStamina)),
        nose: 1.0 + estate.perk(Perk::DogNose),
        ..default()
    };
}

fn sense_rabbits(mut yard: ResMut<Yard>, dog: Single<&Dog>, rabbits: Query<&Raider>, grounds: Res<Grounds>) {
    let tuning = &raids().dog;
    let is_near_crops = |rabbit: &&Raider| {
        grounds.meals.iter().any(|meal| {
            meal.is_crop && meal.at.distance_squared(rabbit.at) < tuning.guard_radius * tuning.guard_radius
        })
    };
    let nearest = rabbits
        .iter()
        .filter(is_near_crops)
        .min_by_key(|rabbit| (rabbit.at.distance(dog.at) as u32, rabbit.id));
    yard.intruder = nearest.map(|rabbit| rabbit.at);
    yard.rabbits_near_dog =
        rabbits.iter().filter(|rabbit| rabbit.at.distance(dog.at) < tuning.crowd_radius).count();
}

fn hand_in_find(mut dog: Single<&mut Dog, With<Deliver>>, yard: Res<Yard>, mut hands: Hands) {
    if dog.at == yard.doorstep && dog.find > 0 {
        hands.gain(dog.at, Goods::of(Good::coins(), std::mem::take(&mut dog.find)), 0);
    }
}

/// The dog comes with its kennel, and goes with it.
fn keep_dog_with_kennel(dog: Query<Entity, With<Dog>>, yard: Res<Yard>, mut commands: Commands) {
    match (dog.single(), yard.has_kennel) {
        (Err(_), true) => drop(commands.spawn((Dog::new(yard.kennel), Meditate))),
        (Ok(dog), false) => commands.entity(dog).despawn(),
        _ => {}
    }
}
