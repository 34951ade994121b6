//! The farm as the dog senses it, and what the dog does for the farm.

use bevy::prelude::*;

use super::{DOG, Deliver, Dog, DogState, Meditate};
use crate::{
    fsm::Senses,
    sim::{
        base::{Clock, Earned, Estate, creature},
        content::{Effect, Good, Goods, Perk},
        field::Field,
        raid::{RaidState, Raider, Toolbelt},
        units::{
            Land, Unit,
            kinds::Plant,
            roles::{Farmhouse, Kennel},
        },
    },
};

/// The bowl, from the dog's place in front of the kennel.
pub const BOWL: Vec2 = Vec2::new(52.0, 0.0);

#[derive(Resource, Default)]
pub struct Yard {
    pub(super) seed: u64,
    pub(super) now: u64,
    pub(super) hour: f32,
    pub(super) field: Field,
    has_kennel: bool,
    pub(super) kennel: Vec2,
    pub(super) doorstep: Vec2,
    /// Where it has been sent, and how far round that it looks.
    pub(super) whistle: Option<(Vec2, f32)>,
    pub(super) is_fearless: bool,
    /// Of the rabbits near the crops, the one nearest the dog. Of a herd that it was sent to, the hindmost.
    pub(super) intruder: Option<Vec2>,
    pub(super) way_to_hutch: Vec2,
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

pub(super) fn sense_yard(
    mut yard: ResMut<Yard>,
    kennels: Query<&Unit, With<Kennel>>,
    farmhouse: Single<&Unit, With<Farmhouse>>,
    (clock, estate, land, state): (Res<Clock>, Res<Estate>, Res<Land>, Res<RaidState>),
) {
    let in_front_of = |unit: &Unit| Vec2::new(unit.area().center().x, unit.area().max.y + 22.0);
    let kennel = kennels.iter().min_by_key(|kennel| kennel.id).map(in_front_of);
    let doorstep = in_front_of(&farmhouse);
    *yard = Yard {
        hour: clock.hour(),
        doorstep,
        ..Yard::new(&clock, land.map().field(), kennel, &state.tools, &estate)
    };
}

pub(super) fn sense_rabbits(
    mut yard: ResMut<Yard>,
    dog: Single<&Dog>,
    (rabbits, land): (Query<&Raider>, Res<Land>),
    plots: Query<&Unit, With<Plant>>,
) {
    if !rabbits.is_empty() {
        let crops: Vec<_> =
            plots.iter().filter(|plot| plot.crop().is_some()).map(|plot| plot.area().center()).collect();
        yard.watch(&dog, &rabbits, &crops, land.hutch.center(), |at| land.way_to_hutch(at));
    }
}

impl Yard {
    /// At midnight, when there is no digging to do, and with no rabbit in sight.
    pub(in crate::sim) fn new(
        clock: &Clock,
        field: Field,
        kennel: Option<Vec2>,
        tools: &Toolbelt,
        estate: &Estate,
    ) -> Self {
        let whistle = tools.working(Effect::Whistle).last().map(|work| (work.at, work.reach(estate)));
        let keenness = if whistle.is_some() { DOG.keenness } else { 1.0 };
        Self {
            seed: clock.seed,
            now: clock.daylight,
            has_kennel: kennel.is_some(),
            kennel: kennel.unwrap_or_default(),
            whistle,
            is_fearless: whistle.is_some() || estate.perk(Perk::SheepdogTrials) > 0.0,
            field,
            run_speed: DOG.run_speed * keenness * (1.0 + estate.perk(Perk::FastDog)),
            stamina_seconds: DOG.stamina * (1.0 + estate.perk(Perk::DogStamina)),
            nose: 1.0 + estate.perk(Perk::DogNose),
            ..default()
        }
    }

    pub(in crate::sim) fn watch(
        &mut self,
        dog: &Dog,
        rabbits: &Query<&Raider>,
        crops: &[Vec2],
        hutch: Vec2,
        way_to_hutch: impl Fn(Vec2) -> Vec2,
    ) {
        let is_near_crops = |at: Vec2| {
            crops.iter().any(|crop| crop.distance_squared(at) < DOG.guard_radius * DOG.guard_radius)
        };
        let is_called = |rabbit: &&Raider| {
            self.whistle.is_some_and(|(at, reach)| {
                Segment2d::new(at, hutch).closest_point(rabbit.at).distance(rabbit.at) < reach
            })
        };
        let hindmost = rabbits
            .iter()
            .filter(is_called)
            .max_by_key(|rabbit| (rabbit.at.distance(hutch) as u32, rabbit.id));
        let intruders = rabbits.iter().filter(|rabbit| is_near_crops(rabbit.at));
        let nearest = || intruders.min_by_key(|rabbit| (rabbit.at.distance(dog.at) as u32, rabbit.id));
        self.intruder = hindmost.or_else(nearest).map(|rabbit| rabbit.at);
        self.way_to_hutch = self.intruder.map_or(Vec2::ZERO, way_to_hutch);
        self.rabbits_near_dog =
            rabbits.iter().filter(|rabbit| rabbit.at.distance(dog.at) < DOG.crowd_radius).count();
    }
}

pub(super) fn hand_in_find(
    mut dog: Single<&mut Dog, With<Deliver>>,
    yard: Res<Yard>,
    mut commands: Commands,
) {
    if dog.at == yard.doorstep && dog.find > 0 {
        commands.trigger(Earned {
            at: dog.at,
            goods: Goods::of(Good::coins(), std::mem::take(&mut dog.find)),
            xp: 0,
        });
    }
}

/// The dog comes with its kennel, and goes with it.
pub(super) fn keep_dog_with_kennel(dog: Query<Entity, With<Dog>>, yard: Res<Yard>, mut commands: Commands) {
    match (dog.single(), yard.has_kennel) {
        (Err(_), true) => {
            commands.queue(creature::spawn(Dog::new(yard.kennel), DogState::Meditate(Meditate)))
        }
        (Ok(dog), false) => commands.entity(dog).despawn(),
        _ => {}
    }
}
