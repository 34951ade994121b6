//! The Rabbit King. He cannot be scared, only shoved, and only while he is busy.

mod court;
mod states;

use bevy::prelude::*;
pub use court::Court;
pub(super) use court::leave;
use serde::{Deserialize, Serialize};
use states::*;
pub use states::{Feast, March, Rally, Reel, Retreat, Stand};

use super::{
    base::{Creature, END_OF_TIME, Figure, Gait, Map, Pest, Place, Raiding, Turn},
    content::{
        ContentError, DataFile, data_file, tables,
        tuning::{COUNT, DISTANCE, SECONDS},
    },
    raid,
    tick::{Tick, after},
};
use crate::{
    fsm::{self, MachinePlugin, Phase, StateEnum, systems_of},
    machine,
};

pub static KING: DataFile<Tuning> = data_file!("king.toml");

tables! {
    Tuning {
        comes_after: f32 = SECONDS, stays: f32 = SECONDS, march_speed: f32 = 1.0..=3000.0,
        retreat_speed: f32 = 50.0..=3000.0, radius: f32 = DISTANCE, shoves: u32 = 1..=10, stand_seconds: f32 = SECONDS,
        rally_every: f32 = SECONDS, rally_seconds: f32 = SECONDS, rally_radius: f32 = DISTANCE,
        reel_seconds: f32 = SECONDS, reel_speed: f32 = 1.0..=3000.0, bite_seconds: f32 = SECONDS, purse: u32 = COUNT,
    }
}

machine! {
    #[derive(Debug, Serialize, Deserialize)]
    pub enum KingState as "king";
    body: King, marked: King, senses: Court;

    March {
        => Retreat if has_had_enough, "the night is over";
        => Rally if wants_to_rally, "his rabbits are scattered";
        => Stand if is_touched, "the circle touched him";
        => Feast if is_at_the_pumpkin, "reached the pumpkin";
    }
    Stand {
        => Retreat if has_had_enough, "the night is over";
        => Rally if wants_to_rally, "his rabbits are scattered";
        => March if is_left_alone, "the circle has gone";
    }
    Rally {
        enter: take_a_breath;
        => Reel if is_shoved, "shoved";
        => March if has_blown, "the call is over";
    }
    Feast {
        => Reel if is_shoved, "shoved";
        => Retreat if has_had_enough, "the night is over";
        => Rally if wants_to_rally, "his rabbits are scattered";
    }
    Reel {
        enter: take_a_shove;
        => Retreat if is_beaten, "the third shove";
        => March if has_recovered, "found his feet";
    }
    Retreat {}
}

#[derive(Component, Clone, Debug, Serialize, Deserialize)]
pub struct King {
    pub at: Vec2,
    /// His move in the latest tick.
    pub step: Vec2,
    pub home: Vec2,
    pub shoves: u32,
    /// On the daylight clock: when the circle last touched him, when he may next rally, and when he gives up.
    pub touched_at: u64,
    pub rallies_at: u64,
    pub leaves_at: u64,
}

impl fsm::Body for King {
    fn id(&self) -> u32 {
        0
    }
}

/// The King's machine, for any place that fills in [`Court`].
pub(super) fn behaviour(app: &mut App) {
    app.init_resource::<Court>().add_plugins(MachinePlugin::<KingState, Court>::new(Tick));
    app.configure_sets(Tick, (systems_of::<KingState>(), Turn::of::<King>(Phase::Settle)).in_set(Raiding));
    let act = (feel_the_circle, march, reel, retreat).chain().in_set(Turn::of::<King>(Phase::Act));
    app.add_systems(Tick, sound_the_horn.in_set(Turn::of::<King>(Phase::Sense)));
    app.add_systems(Tick, act.in_set(systems_of::<KingState>()));
}

impl Creature for King {
    type State = KingState;

    fn plugin(app: &mut App) {
        let settle = (court::arrive, court::bite_the_pumpkin, court::drop_purse, court::leave).chain();
        app.add_plugins(behaviour).add_systems(Tick, settle.in_set(Turn::of::<Self>(Phase::Settle)));
        app.add_systems(Tick, court::sense_court.in_set(Turn::of::<Self>(Phase::Sense)));
    }

    fn name(&self) -> String {
        "The Rabbit King".into()
    }

    fn place(&self, _: &Map) -> Place {
        Place { at: self.at, step: self.step, rise: 50.0, radius: 30.0 }
    }

    fn is_possible(&self, _: KingState, map: &Map) -> bool {
        [self.at, self.home].into_iter().all(|at| map.field().contains(at))
            && self.step.length() < 100.0
            && self.shoves <= 100
            && self.touched_at.max(self.rallies_at).max(self.leaves_at) <= END_OF_TIME
    }

    fn exhibits(map: &Map) -> Vec<(Self, KingState)> {
        vec![(Self::new(map.field().size() * Vec2::new(0.62, 0.76), 0), KingState::Stand(Stand))]
    }

    fn equip(&self, entity: &mut EntityWorldMut) {
        entity.insert((Figure::default(), Pest, raid::Rally::default()));
    }

    fn pose(&self, state: KingState) -> (&'static str, Gait) {
        (state.name(), if self.step == Vec2::ZERO { Gait::Still } else { Gait::Bound })
    }

    fn check_data() -> Result<(), ContentError> {
        KING.check()
    }
}

impl King {
    pub fn new(home: Vec2, now: u64) -> Self {
        let (rallies_at, leaves_at) = (after(now, KING.rally_every / 2.0), after(now, KING.stays));
        Self { at: home, step: Vec2::ZERO, home, shoves: 0, touched_at: 0, rallies_at, leaves_at }
    }
}
