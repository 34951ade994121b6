//! Letting new rabbits out of a burrow.

use std::ops::Range;

use bevy::{ecs::system::SystemParam, prelude::*};
use rand::{RngExt, seq::IndexedRandom};

use super::{Dish, Grounds, RaidState, Raider, Wild, walls};
use crate::sim::{
    base::{Clock, Estate, Looks, Report, Reports, creature, map::tile_at},
    chance::{Dice, Purpose, any_heading},
    content::{Breed, Coat, Id, Night, Perk, raids, yard},
    rabbit::{Habitat, RabbitState, Wander},
    units::Land,
};

/// Some rabbits coming out of one burrow together.
pub(super) struct Visit {
    pub burrow: Vec2,
    /// There is none for a stray.
    pub night: Option<Id<Night>>,
    /// The size of the whole raid.
    pub out_of: u32,
    pub sets_off_at: u64,
    pub leaves_at: u64,
    pub detour: Option<Vec2>,
}

#[derive(SystemParam)]
pub(super) struct Arrivals<'w, 's> {
    pub clock: Res<'w, Clock>,
    pub state: ResMut<'w, RaidState>,
    pub reports: ResMut<'w, Reports>,
    pub land: Res<'w, Land>,
    grounds: Res<'w, Grounds>,
    estate: ResMut<'w, Estate>,
    commands: Commands<'w, 's>,
}

impl Arrivals<'_, '_> {
    /// Lets out the rabbits that have these `places` in the line.
    pub fn release(&mut self, visit: Visit, places: Range<u32>) {
        let Visit { burrow, night, out_of, sets_off_at, leaves_at, detour } = visit;
        let (tuning, walls) = (&raids().hutch, &self.land.walls);
        let mouth = if walls::blocks(walls, burrow) { walls::nearest_open(walls, burrow) } else { burrow };
        let open = walls::reachable(walls, mouth);
        let is_fenced_off =
            |dish| self.grounds.meals.iter().any(|meal| meal.dish == dish && !open.has(tile_at(meal.at)));
        let fenced_in = is_fenced_off(Dish::Crop) || is_fenced_off(Dish::Pumpkin);
        let bounties = tuning.crowd_bounties[usize::from(night.is_some_and(|night| night.great))];
        let share = (bounties / out_of as f32).min(1.0);
        let bounty = (tuning.bounty + tuning.bounty_each_level * self.estate.level as f32) * share;
        for place_in_line in places {
            let id = self.state.rabbits_seen;
            self.state.rabbits_seen += 1;
            let mut dice = self.clock.dice(Purpose::Wave, id);
            let breed = self.draw_breed(night, fenced_in, night.is_some() && place_in_line == 0, &mut dice);
            if self.estate.records.breeds_met.insert(breed) {
                self.reports.push(Report::NewBreed(breed));
            }
            let nature = Wild {
                coat: self.draw_coat(breed, id, share),
                sets_off_at,
                leaves_at,
                detour,
                bounty: ((bounty * breed.bounty).round() as u32).max(1),
                xp: if dice.random::<f32>() < share { tuning.xp } else { 0 },
                ..Wild::new(breed, mouth)
            };
            let mut rabbit = Raider::new(id, mouth, any_heading(&mut dice), nature);
            self.grounds.walk(&mut rabbit, dice.random::<f32>() * raids().burrows.mouth);
            rabbit.pace = 0.0;
            self.commands.queue(creature::spawn(rabbit, RabbitState::Wander(Wander::out_of_step(id, 0))));
        }
    }

    fn draw_coat(&self, breed: Id<Breed>, id: u32, share: f32) -> Option<Id<Coat>> {
        let mut dice = self.clock.dice(Purpose::Coat, id);
        let chance = yard().coat_chance * share.sqrt() * (1.0 + self.estate.perk(Perk::RareCoats));
        if breed != Looks::default().breed || dice.random::<f32>() >= chance {
            return None;
        }
        let due: Vec<_> = Id::<Coat>::all().filter(|coat| coat.day <= self.clock.day()).collect();
        due.choose_weighted(&mut dice, |coat| coat.weight).ok().copied()
    }

    fn draw_breed(
        &self,
        night: Option<Id<Night>>,
        fenced_in: bool,
        leads_a_wave: bool,
        dice: &mut Dice,
    ) -> Id<Breed> {
        let tuning = &raids().raid;
        let is_met = |breed: &Id<Breed>| breed.day == 1 || self.estate.records.breeds_met.contains(breed);
        let due = || Id::<Breed>::all().filter(|breed| breed.day <= self.clock.day());
        let mut by_chance = |share: f32| dice.random::<f32>() < share;
        // A new breed first comes at the head of a wave, where it will be noticed.
        let newcomer = due().find(|breed| leads_a_wave && !is_met(breed));
        let burrower = Id::<Breed>::all().find(|breed| breed.burrows).filter(|_| fenced_in);
        let burrower = burrower.filter(|_| leads_a_wave || by_chance(tuning.burrower_share));
        let tonights = night.and_then(|night| night.breed.filter(|_| by_chance(night.breed_share)));
        let featured =
            Some(self.state.featured).filter(|breed| is_met(breed) && by_chance(tuning.featured_share));
        let known: Vec<_> = due().filter(is_met).collect();
        let any = known.choose_weighted(dice, |breed| breed.weight).ok().copied();
        newcomer.or(burrower).or(tonights).or(featured).or(any).unwrap_or(self.state.featured)
    }
}
