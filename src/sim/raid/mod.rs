//! Raids: the rabbits that come to the farm, and what the player does about them.

mod burrows;
mod calendar;
mod feast;
mod flock;
mod grounds;
mod hutch;
mod lookout;
mod nights;
mod walls;
mod waves;

use bevy::prelude::*;
pub use calendar::Score;
pub use grounds::{Grounds, Meal};
pub(super) use lookout::look_around;
pub use lookout::reach_of;
pub use nights::{Nights, Raid, Size, Summary};
use serde::{Deserialize, Serialize};

use super::{
    content::{Breed, Goods, Id},
    farm::{Raiding, Turn},
    fsm::systems_of,
    rabbit::{self, Rabbit, RabbitState},
    tick::Tick,
};

/// The rabbits themselves, and what they sense.
pub(super) fn rabbits_plugin(app: &mut App) {
    app.add_plugins((lookout::plugin, rabbit::plugin::<Grounds>));
    app.configure_sets(Tick, systems_of::<RabbitState>().in_set(Raiding));
}

/// What brings them to the farm, and what they do to it.
pub(super) fn plugin(app: &mut App) {
    app.configure_sets(Tick, (Turn::SettleRabbits, Turn::SettleRaid).in_set(Raiding));
    app.add_systems(
        Tick,
        (
            (feast::apply_bites, feast::wear_out_scarecrows, hutch::pen_rabbits, waves::send_rabbits_home)
                .chain()
                .in_set(Turn::SettleRabbits),
            (
                calendar::break_day,
                calendar::welcome_pedlar,
                waves::run_raid,
                waves::let_in_a_stray,
                nights::fade_trail,
            )
                .chain()
                .in_set(Turn::SettleRaid),
        ),
    );
}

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
