//! Raids: the rabbits that come to the farm, and what the player does about them.

mod burrows;
pub mod calendar;
mod feast;
mod flock;
mod grounds;
mod hutch;
mod lookout;
mod state;
mod walls;
pub mod waves;

use bevy::prelude::*;
pub use calendar::Score;
pub use grounds::{Grounds, Meal};
pub(super) use lookout::look_around;
use serde::{Deserialize, Serialize};
pub use state::{Raid, RaidState, Size};

use super::{
    base::{Creature, END_OF_TIME, Map, Pest, Place, Raiding, Turn},
    content::{Breed, Goods, Id},
    rabbit::{self, Rabbit, RabbitState, Wander},
    tick::Tick,
};
use crate::fsm::{Phase, systems_of};

/// A rabbit on the farm.
pub type Raider = Rabbit<Wild>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wild {
    pub breed: Id<Breed>,
    /// The burrow that it came from.
    pub home: Vec2,
    /// When it heads back there, on the daylight clock.
    pub leaves_at: u64,
    /// It came by day, on its own.
    pub stray: bool,
    pub full: bool,
    pub loot: Goods,
    /// What penning it pays.
    pub bounty: u32,
    pub xp: u32,
}

impl Creature for Raider {
    type State = RabbitState;

    fn plugin(app: &mut App) {
        app.init_resource::<Grounds>().add_plugins(rabbit::plugin::<Grounds>);
        // A rabbit acts on nothing but itself and the grounds, so it needs no turn for that.
        app.configure_sets(
            Tick,
            (systems_of::<RabbitState>(), Turn::of::<Self>(Phase::Settle)).in_set(Raiding),
        );
        let sense =
            (lookout::sense_the_night, lookout::sense_threats, lookout::sense_meals, lookout::sense_rabbits);
        let settle = (
            feast::apply_bites,
            hutch::pen_rabbits,
            waves::send_rabbits_home,
            (calendar::break_day, calendar::offer_upgrades, calendar::unearth_chest)
                .chain()
                .run_if(calendar::is_dawn),
            calendar::welcome_pedlar,
            // Refused if the bell has already brought today's raid.
            waves::call_raid.map(drop).run_if(waves::is_raid_due),
            waves::run_raid,
            waves::let_in_a_stray,
            state::fade_trail,
        );
        app.add_systems(Tick, sense.chain().in_set(Turn::of::<Self>(Phase::Sense)));
        app.add_systems(Tick, settle.chain().in_set(Turn::of::<Self>(Phase::Settle)));
    }

    fn name(&self) -> String {
        format!("{} {}", self.nature.breed.label, self.id)
    }

    fn place(&self, _: &Map) -> Place {
        Place { at: self.at, step: self.heading * self.pace, ..default() }
    }

    fn is_possible(&self, state: RabbitState, map: &Map) -> bool {
        let remembered = match state {
            RabbitState::Seek(seek) => seek.at,
            RabbitState::Flee(flee) => flee.corner,
            _ => self.at,
        };
        [self.at, self.nature.home, remembered].into_iter().all(|at| map.field().contains(at))
            && self.heading.is_normalized()
            && self.remainder.length() < 1.0
            && (0.0..200.0).contains(&self.pace)
            && self.nature.bounty <= 100_000
            && self.nature.leaves_at <= END_OF_TIME
    }

    /// It is always on its way home, so it stays near its burrow.
    fn exhibits(map: &Map) -> Vec<(Self, RabbitState)> {
        let (home, breed) =
            (map.field().size() * Vec2::new(0.35, 0.73), Id::all().next().expect("breeds.toml is not empty"));
        let nature =
            Wild { breed, home, leaves_at: 0, stray: true, full: false, loot: default(), bounty: 0, xp: 0 };
        vec![(Self::new(0, home, Vec2::X, nature), RabbitState::Wander(Wander::FRESH))]
    }

    fn equip(&self, entity: &mut EntityWorldMut) {
        entity.insert(Pest);
    }
}
