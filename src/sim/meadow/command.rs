//! What a player can do to a meadow.

use bevy::prelude::*;

use super::{Ecology, MOST_THINGS, Pasture, Scenario};
use crate::sim::{
    chance::{Purpose, any_heading, dice},
    field::Field,
    rabbit::{Rabbit, Rules, Seek, Wander},
};

#[derive(Clone, Copy, Debug)]
pub enum Command {
    Circle(Option<Vec2>),
    DropCarrot(Vec2),
    DropRabbit(Vec2),
    /// Scatters more, or removes the youngest.
    Crowd {
        rabbits: u32,
        carrots: u32,
    },
    /// Stretches the field, with everything on it.
    Resize(Field),
    /// Rules that would leave no safe distance are adjusted until they do.
    Tune(Rules, Ecology),
}

impl Command {
    pub(super) fn apply(self, world: &mut World) {
        let mut pasture = world.resource_mut::<Pasture>();
        let field = pasture.field;
        match self {
            Self::Circle(at) => pasture.circle = at.map(|at| field.wrap(at)),
            Self::DropCarrot(at) if pasture.carrots.count() < MOST_THINGS as usize => {
                pasture.carrots.add(field.wrap(at));
            }
            Self::DropCarrot(_) => {}
            Self::DropRabbit(at) => {
                if population(world) < MOST_THINGS as usize {
                    spawn_rabbits(world, [(Some(field.wrap(at)), None)]);
                }
            }
            Self::Crowd { rabbits, carrots } => {
                set_carrots(&mut pasture, carrots.min(MOST_THINGS) as usize);
                set_rabbits(world, rabbits.min(MOST_THINGS) as usize);
            }
            Self::Resize(field) => resize(world, field),
            Self::Tune(rules, ecology) => (pasture.rules, pasture.ecology) = (rules.fitted(field), ecology),
        }
    }
}

pub(super) fn populate(world: &mut World, scenario: &Scenario) {
    let mut pasture = world.resource_mut::<Pasture>();
    let carrots = scenario.carrots.len() + scenario.scatter.carrots as usize;
    pasture.carrots.expect(scenario.field, carrots);
    for carrot in &scenario.carrots {
        match carrot.at {
            Some(at) => pasture.carrots.add(at.into()),
            None => pasture.sow_anywhere(),
        }
    }
    set_carrots(&mut pasture, carrots);

    let heading = |degrees: f32| Vec2::from_angle(degrees.rem_euclid(360.0).to_radians());
    spawn_rabbits(
        world,
        scenario.rabbits.iter().map(|rabbit| (rabbit.at.map(Vec2::from), rabbit.heading.map(heading))),
    );
    set_rabbits(world, scenario.rabbits.len() + scenario.scatter.rabbits as usize);
}

/// Spawns a rabbit for each place and heading. Whatever is left out is random.
pub(super) fn spawn_rabbits(
    world: &mut World,
    rabbits: impl IntoIterator<Item = (Option<Vec2>, Option<Vec2>)>,
) {
    let &Pasture { seed, field, tick, rabbits_born, .. } = world.resource();
    let born =
        world.spawn_batch(rabbits.into_iter().zip(rabbits_born..u32::MAX).map(|((at, heading), id)| {
            let mut dice = dice(seed, Purpose::Birth, id, tick);
            let at = at.unwrap_or_else(|| field.anywhere(&mut dice));
            let wander = if heading.is_some() { Wander::FRESH } else { Wander::out_of_step(id, tick) };
            (Rabbit::new(id, at, heading.unwrap_or_else(|| any_heading(&mut dice)), ()), wander)
        }));
    let count = born.count() as u32;
    world.resource_mut::<Pasture>().rabbits_born += count;
}

pub(super) fn population(world: &mut World) -> usize {
    world.query::<&Rabbit>().iter(world).len()
}

fn set_rabbits(world: &mut World, count: usize) {
    let living = population(world);
    if count >= living {
        return spawn_rabbits(world, std::iter::repeat_n((None, None), count - living));
    }
    let mut by_age: Vec<_> =
        world.query::<(&Rabbit, Entity)>().iter(world).map(|(rabbit, entity)| (rabbit.id, entity)).collect();
    by_age.select_nth_unstable(count);
    for &(_, entity) in &by_age[count..] {
        world.despawn(entity);
    }
}

fn set_carrots(pasture: &mut Pasture, count: usize) {
    pasture.carrots.thin_to(count);
    pasture.carrots.expect(pasture.field, count);
    (pasture.carrots.count()..count).for_each(|_| pasture.sow_anywhere());
}

fn resize(world: &mut World, field: Field) {
    let mut pasture = world.resource_mut::<Pasture>();
    let stretch = field.size() / pasture.field.size();
    let new_place = |at: Vec2| field.wrap(at * stretch);
    pasture.field = field;
    pasture.rules = pasture.rules.fitted(field);
    pasture.circle = pasture.circle.map(new_place);
    pasture.carrots.relocate(field, new_place);
    for (mut rabbit, seek) in world.query::<(&mut Rabbit, Option<&mut Seek>)>().iter_mut(world) {
        rabbit.at = new_place(rabbit.at);
        if let Some(mut seek) = seek {
            seek.at = new_place(seek.at);
        }
    }
}
