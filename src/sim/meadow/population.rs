//! Adding rabbits to a meadow, and taking them away.

use bevy::prelude::*;

use super::{MOST_THINGS, Meadow, Pasture, Scenario, warren};
use crate::sim::{
    chance::{Purpose, any_heading, dice},
    rabbit::{LOOK_EVERY, Rabbit, Wander},
    tick::Engine,
};

/// The first warren takes any rabbit until it has this many, so that a small meadow is one world.
const MIXED: usize = 1000;
const TURNS: usize = LOOK_EVERY as usize;

impl Meadow {
    pub(super) fn populate(&mut self, scenario: &Scenario) {
        let heading = |degrees: f32| Vec2::from_angle(degrees.rem_euclid(360.0).to_radians());
        let placed = scenario.rabbits.iter();
        self.spawn_rabbits(placed.map(|rabbit| (rabbit.at.map(Vec2::from), rabbit.heading.map(heading))));
        self.set_rabbits(scenario.rabbits.len() + scenario.scatter.rabbits as usize);
    }

    /// Spawns a rabbit for each place and heading, up to the limit. Whatever is left out is random.
    pub(super) fn spawn_rabbits(
        &mut self,
        wanted: impl ExactSizeIterator<Item = (Option<Vec2>, Option<Vec2>)>,
    ) {
        if wanted.len() == 0 {
            return;
        }
        let &Pasture { seed, field, tick, rabbits_born, .. } = self.pasture();
        let count = wanted.len().min(MOST_THINGS as usize - self.population());
        let mut newborn = wanted.zip(rabbits_born..u32::MAX).take(count).map(|((at, heading), id)| {
            let mut dice = dice(seed, Purpose::Birth, id, tick);
            let at = at.unwrap_or_else(|| field.anywhere(&mut dice));
            let wander = if heading.is_some() { Wander::FRESH } else { Wander::out_of_step(id, tick) };
            (Rabbit::new(id, at, heading.unwrap_or_else(|| any_heading(&mut dice)), ()), wander)
        });
        let born = newborn.len() as u32;
        let room = MIXED - self.warren(0).count::<Rabbit>();
        self.warrens[0].world.spawn_batch(newborn.by_ref().take(room));
        while newborn.len() > 0 {
            let litter: Vec<_> = newborn.by_ref().take(TURNS * warren::WARREN).collect();
            (0..TURNS).for_each(|turn| self.house(turn, &litter));
        }
        self.change_pasture(|pasture| pasture.rabbits_born += born);
    }

    /// Rabbits that look for food on the same tick live together. The processor then always guesses rightly
    /// whether the next one looks, and can work on several at once.
    fn house(&mut self, turn: usize, litter: &[(Rabbit, Wander)]) {
        let mut homeless: Vec<_> =
            litter.iter().filter(|(rabbit, _)| rabbit.id as usize % TURNS == turn).cloned().collect();
        let mut index = 1 + turn;
        while !homeless.is_empty() {
            let warren = self.warren(index);
            let room = warren::WARREN - warren.count::<Rabbit>();
            warren.world.spawn_batch(homeless.drain(..room.min(homeless.len())));
            index += TURNS;
        }
    }

    /// Those whose turn it is to look take longest. Started last, they would leave the other cores waiting.
    pub(super) fn busiest_first(&mut self) -> Vec<&mut Engine> {
        let tick = self.pasture.tick as usize;
        let (looking, others): (Vec<_>, Vec<_>) = self
            .warrens
            .iter_mut()
            .enumerate()
            .partition(|(index, _)| tick.wrapping_add(*index) % TURNS == 1);
        looking.into_iter().chain(others).map(|(_, warren)| warren).collect()
    }

    /// Digs it if need be.
    fn warren(&mut self, index: usize) -> &mut Engine {
        while self.warrens.len() <= index {
            self.warrens.push(warren::dig(self.pasture.clone()));
        }
        &mut self.warrens[index]
    }

    pub fn population(&self) -> usize {
        self.warrens.iter().map(Engine::count::<Rabbit>).sum()
    }

    /// Scatters more, or removes the youngest.
    pub(super) fn set_rabbits(&mut self, count: usize) {
        if let Some(more) = count.checked_sub(self.population()) {
            return self.spawn_rabbits(std::iter::repeat_n((None, None), more));
        }
        let mut ids: Vec<_> = self.warrens.iter().flat_map(residents).map(|(id, _)| id).collect();
        let first_to_go = *ids.select_nth_unstable(count).1;
        // Dropping a whole world is far quicker than despawning what is in it.
        let all_go = |warren: &mut Engine| residents(warren).iter().all(|&(id, _)| id >= first_to_go);
        while self.warrens.pop_if(all_go).is_some() {}
        for warren in &mut self.warrens {
            for (_, entity) in residents(warren).into_iter().filter(|&(id, _)| id >= first_to_go) {
                warren.world.despawn(entity);
            }
        }
    }
}

fn residents(Engine { world, .. }: &Engine) -> Vec<(u32, Entity)> {
    let Some(mut rabbits) = world.try_query::<(&Rabbit, Entity)>() else { return Vec::new() };
    rabbits.iter(world).map(|(rabbit, entity)| (rabbit.id, entity)).collect()
}
