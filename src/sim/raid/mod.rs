//! Raids: the rabbits that come to the farm, and what the player does about them.

mod arrivals;
mod burrows;
pub mod calendar;
mod feast;
mod flock;
mod grounds;
mod herding;
mod hutch;
mod jostle;
mod lookout;
mod march;
mod meals;
pub mod pumpkin;
mod state;
pub mod tools;
mod walls;
pub mod waves;

use bevy::prelude::*;
pub use grounds::{Grounds, Rally};
pub use herding::Herding;
pub use hutch::streak;
pub(super) use hutch::{herd_penned, lets_in};
pub(super) use jostle::jostle;
pub use lookout::beam_of;
pub(super) use lookout::{Company, circle_radius, look_around, sense_rabbits};
pub(super) use march::steer;
pub(super) use meals::huddle;
pub use meals::{Dish, Meal};
pub use pumpkin::{Care, Pumpkin};
use serde::{Deserialize, Serialize};
pub use state::{Plan, Played, Raid, RaidState, Wave};
pub use tools::{AtWork, Toolbelt};
pub use walls::can_see;

use super::{
    base::{Creature, END_OF_TIME, Looks, Map, Pest, Place, Raiding, Turn},
    content::{Breed, Coat, Goods, Id, raids},
    rabbit::{self, Rabbit, RabbitState, Wander},
    tick::Tick,
};
use crate::fsm::{Phase, systems_of};

/// A rabbit on the farm, or in a trial.
pub type Raider = Rabbit<Wild>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wild {
    pub breed: Id<Breed>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub coat: Option<Id<Coat>>,
    /// The burrow that it came from.
    pub home: Vec2,
    /// When it starts to look for food, and when it heads home, on the daylight clock.
    pub sets_off_at: u64,
    pub leaves_at: u64,
    /// The way that it runs until it sets off. Without one, it stays by its burrow.
    pub detour: Option<Vec2>,
    pub meals_eaten: u32,
    pub loot: Goods,
    /// What penning it pays.
    pub bounty: u32,
    pub xp: u32,
}

impl Wild {
    /// One that is hungry now, in no hurry to leave, and worth nothing.
    pub fn new(breed: Id<Breed>, home: Vec2) -> Self {
        let (sets_off_at, detour, meals_eaten, loot, bounty, xp) = default();
        Self {
            breed,
            coat: None,
            home,
            sets_off_at,
            leaves_at: END_OF_TIME,
            detour,
            meals_eaten,
            loot,
            bounty,
            xp,
        }
    }

    pub fn looks(&self) -> Looks {
        Looks { breed: self.breed, coat: self.coat }
    }

    pub fn is_full(&self) -> bool {
        self.meals_eaten >= self.breed.meals
    }

    /// Other rabbits keep this far from its middle.
    pub fn radius(&self) -> f32 {
        raids().rules.rabbit_radius * self.breed.size
    }
}

/// The rabbit's machine, for any place that fills in [`Grounds`].
pub(super) fn behaviour(app: &mut App) {
    app.init_resource::<Grounds>().add_plugins(rabbit::plugin::<Grounds>);
}

impl Creature for Raider {
    type State = RabbitState;

    fn plugin(app: &mut App) {
        app.add_plugins(behaviour);
        // A rabbit acts on nothing but itself and the grounds, so it needs no turn for that.
        app.configure_sets(
            Tick,
            (systems_of::<RabbitState>(), Turn::of::<Self>(Phase::Settle)).in_set(Raiding),
        );
        let sense = (
            lookout::sense_the_night,
            lookout::sense_threats,
            meals::sense_meals,
            (lookout::sense_rabbits, march::find_paths, march::steer.in_set(Raiding)).chain(),
        );
        let settle = (
            jostle::jostle,
            feast::apply_bites,
            hutch::pen_rabbits,
            waves::send_rabbits_home,
            calendar::note_dawn,
            (calendar::offer_upgrades, calendar::unearth_chest, pumpkin::grow_overnight, calendar::break_day)
                .chain()
                .distributive_run_if(calendar::can_day_break),
            pumpkin::plant.run_if(pumpkin::is_missing),
            calendar::welcome_pedlar,
            burrows::mark_burrows,
            // Refused if the bell has already brought today's raid.
            waves::call_raid.map(drop).run_if(waves::is_raid_due),
            (waves::release_waves, waves::judge_the_night, waves::end_raid).chain(),
            waves::let_in_a_stray,
            state::fade_trail,
            tools::clear_away,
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
            && self.nature.meals_eaten <= 100
            && self.nature.detour.is_none_or(Vec2::is_normalized)
            && self.nature.leaves_at <= END_OF_TIME
    }

    /// It is always on its way home, so it stays near its burrow.
    fn exhibits(map: &Map) -> Vec<(Self, RabbitState)> {
        let (home, breed) =
            (map.field().size() * Vec2::new(0.35, 0.73), Id::all().next().expect("breeds.toml is not empty"));
        let nature = Wild { leaves_at: 0, ..Wild::new(breed, home) };
        vec![(Self::new(0, home, Vec2::X, nature), RabbitState::Wander(Wander::FRESH))]
    }

    fn equip(&self, entity: &mut EntityWorldMut) {
        entity.insert(Pest);
    }
}
