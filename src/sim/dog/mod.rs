//! The dog: it works in the morning, meditates in the afternoon, and chases rabbits off the crops.

mod states;
mod yard;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use states::*;
pub use states::{Chase, Deliver, Meditate, Rest, Retreat, Work};
pub use yard::{BOWL, Yard};

use super::{
    base::{Creature, Figure, Gait, Map, Place, Raiding, Scary, Turn},
    content::{
        ContentError, DataFile, data_file, tables,
        tuning::{COUNT, DISTANCE, FACTOR, HOUR, SECONDS, SPEED},
    },
    tick::{SECONDS_PER_TICK, Tick},
};
use crate::{
    fsm::{self, MachinePlugin, Phase, StateEnum, systems_of},
    machine,
};

pub static DOG: DataFile<Tuning> = data_file!("dog.toml");

tables! {
    Tuning {
        radius: f32 = DISTANCE, safe_distance: f32 = DISTANCE, walk_speed: f32 = SPEED, run_speed: f32 = 1.0..=3000.0,
        work_hours: [f32; 2] = HOUR, stamina: f32 = SECONDS, work_drain: f32 = FACTOR, refill: f32 = 0.01..=1000.0,
        guard_radius: f32 = DISTANCE, too_many: usize = 1..=10_000, crowd_radius: f32 = DISTANCE,
        hide_seconds: f32 = SECONDS, dig_seconds: f32 = SECONDS, find: [u32; 2] = COUNT, keenness: f32 = 1.0..=2.0,
    }
}

machine! {
    #[derive(Debug, Serialize, Deserialize)]
    pub enum DogState as "dog";
    body: Dog, marked: Dog, senses: Yard;

    Meditate {
        => Chase if can_chase, "a rabbit near the crops";
        => Work if can_work, "it is past 8:00";
    }
    Work {
        => Deliver if has_dug_enough, "found coins";
        => Chase if can_chase, "a rabbit near the crops";
        => Rest if is_tired, "out of stamina";
        => Meditate if is_off_duty, "it is past 12:00";
    }
    Deliver {
        enter: pick_up_find;
        uninterruptible until has_delivered;
        => Chase if can_chase, "a rabbit near the crops";
        => Work if can_work, "delivered";
        => Meditate if has_delivered, "done for the day";
    }
    Chase {
        => Retreat if is_outnumbered, "outnumbered";
        => Rest if is_tired, "out of stamina";
        => Meditate if crops_are_safe, "the crops are safe";
    }
    Rest {
        => Meditate if is_rested, "stamina is back";
    }
    Retreat {
        => Meditate if has_hidden, "safe in the kennel";
    }
}

#[derive(Component, Clone, Debug, Serialize, Deserialize)]
pub struct Dog {
    pub at: Vec2,
    /// Its move in the latest tick.
    pub step: Vec2,
    /// From 0 to 1.
    pub stamina: f32,
    /// Coins in its mouth.
    pub find: u32,
    /// It is answering the whistle.
    pub is_keen: bool,
}

impl fsm::Body for Dog {
    fn id(&self) -> u32 {
        0
    }
}

/// The dog's machine, for any place that fills in [`Yard`].
pub(super) fn behaviour(app: &mut App) {
    app.init_resource::<Yard>().add_plugins(MachinePlugin::<DogState, Yard>::new(Tick));
    app.configure_sets(Tick, systems_of::<DogState>().in_set(Raiding));
    let act = (meditate, work, deliver, chase, rest, retreat).in_set(Turn::of::<Dog>(Phase::Act));
    app.add_systems(Tick, act.in_set(systems_of::<DogState>()));
}

impl Creature for Dog {
    type State = DogState;

    fn plugin(app: &mut App) {
        let sense = (yard::sense_yard, yard::sense_rabbits).chain().in_set(Turn::of::<Self>(Phase::Sense));
        let settle = (yard::hand_in_find, yard::keep_dog_with_kennel).chain();
        app.add_plugins(behaviour).add_systems(Tick, (sense, settle.in_set(Turn::of::<Self>(Phase::Settle))));
    }

    fn name(&self) -> String {
        "The dog".into()
    }

    fn place(&self, _: &Map) -> Place {
        Place { at: self.at, step: self.step, rise: 20.0, radius: 8.0 }
    }

    fn is_possible(&self, _: DogState, map: &Map) -> bool {
        map.field().contains(self.at)
            && self.step.length() < 100.0
            && (0.0..=1.0).contains(&self.stamina)
            && self.find <= 100_000
    }

    fn exhibits(map: &Map) -> Vec<(Self, DogState)> {
        vec![(Self::new(map.field().size() * Vec2::new(0.5, 0.75)), DogState::Meditate(Meditate))]
    }

    fn equip(&self, entity: &mut EntityWorldMut) {
        entity.insert((Scary::Harmless, Figure::default()));
    }

    fn scariness(&self, state: DogState, _: &Map) -> Scary {
        match state {
            DogState::Chase(_) => {
                let keenness = if self.is_keen { DOG.keenness } else { 1.0 };
                Scary::Within { radius: DOG.radius * keenness, safe_distance: DOG.safe_distance * keenness }
            }
            _ => Scary::Harmless,
        }
    }

    fn pose(&self, state: DogState) -> (&'static str, Gait) {
        match state {
            DogState::Meditate(_) | DogState::Work(_) | DogState::Rest(_) if self.step.length() > 0.1 => {
                ("walk", Gait::Bound)
            }
            DogState::Meditate(_) => (state.name(), Gait::Float),
            DogState::Rest(_) => (state.name(), Gait::Still),
            _ => (state.name(), Gait::Bound),
        }
    }

    fn check_data() -> Result<(), ContentError> {
        DOG.check()
    }
}

impl Dog {
    pub fn new(at: Vec2) -> Self {
        Self { at, step: Vec2::ZERO, stamina: 1.0, find: 0, is_keen: false }
    }

    /// Takes one step, and says whether it is there. It jumps fences, and never leaves the screen.
    fn go_to(&mut self, goal: Vec2, speed: f32, yard: &Yard) -> bool {
        let goal = goal.clamp(Vec2::ZERO, yard.field.size() - 1.0);
        let next = self.at.move_towards(goal, speed * SECONDS_PER_TICK);
        (self.step, self.at) = (next - self.at, next);
        next == goal
    }

    /// Gains or loses a tick's stamina, at `rate` times the cost of chasing.
    fn refresh(&mut self, rate: f32, yard: &Yard) {
        self.stamina = (self.stamina + rate * SECONDS_PER_TICK / yard.stamina_seconds).clamp(0.0, 1.0);
    }
}
