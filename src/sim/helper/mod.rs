//! Tame rabbits. They live in the yard, and one that is given a job goes out and does it.

mod chore;
mod rota;
mod states;
pub mod yard;

use bevy::prelude::*;
pub use chore::Chore;
pub use rota::Rota;
use serde::{Deserialize, Serialize};
use states::*;
pub use states::{Fetch, Rest, Walk, Work};

use super::{
    base::{Creature, Lively, Map, Place, Somebody, Turn},
    content,
    tick::{SECONDS_PER_TICK, Tick},
};
use crate::{
    fsm::{self, MachinePlugin, Phase, systems_of},
    machine,
};

machine! {
    #[derive(Debug, Serialize, Deserialize)]
    pub enum HelperState as "helper";
    body: Helper, marked: Helper, senses: Rota;

    Rest {
        enter: start_resting;
        => Fetch if is_called, "there is work";
    }
    Fetch {
        => Rest if has_nothing_to_do, "nothing left to do";
        => Walk if is_at_the_barn, "picked up its basket";
    }
    Walk {
        => Rest if has_nothing_to_do, "nothing left to do";
        => Work if is_at_its_task, "arrived";
    }
    Work {
        enter: start_work;
        uninterruptible until has_finished;
        => Rest if is_tired, "the basket is empty";
        => Walk if has_finished, "on to the next";
    }
}

#[derive(Component, Clone, Debug, Serialize, Deserialize)]
pub struct Helper {
    pub id: u32,
    pub somebody: Somebody,
    /// Its place in the yard.
    pub place: u8,
    pub chore: Option<Chore>,
    pub at: Vec2,
    /// Its move in the latest tick.
    pub step: Vec2,
    /// Since it last rested.
    pub tasks_done: u32,
    pub is_favourite: bool,
    /// How many dawns it has been the favourite for.
    pub days_loved: u32,
}

impl fsm::Body for Helper {
    fn id(&self) -> u32 {
        self.id
    }
}

impl Creature for Helper {
    type State = HelperState;

    fn plugin(app: &mut App) {
        app.init_resource::<Rota>().add_plugins(MachinePlugin::<HelperState, Rota>::new(Tick));
        app.configure_sets(Tick, systems_of::<HelperState>().in_set(Lively));
        app.add_observer(yard::move_in).add_observer(yard::love_the_favourite);
        app.add_observer(yard::lay_off);
        app.add_systems(
            Tick,
            (
                rota::draw_up.in_set(Turn::of::<Self>(Phase::Sense)),
                (rest, fetch, walk, work)
                    .in_set(Turn::of::<Self>(Phase::Act))
                    .in_set(systems_of::<HelperState>()),
                rota::finish_tasks.in_set(Turn::of::<Self>(Phase::Settle)).in_set(Lively),
            ),
        );
    }

    fn name(&self) -> String {
        self.somebody.name.clone()
    }

    fn place(&self, _: &Map) -> Place {
        Place { at: self.at, step: self.step, ..default() }
    }

    fn is_possible(&self, _: HelperState, map: &Map) -> bool {
        map.field().contains(self.at)
            && self.step.length() < 100.0
            && self.place < map.yard().places
            && self.somebody.is_possible()
            && self.chore.is_none_or(Chore::is_possible)
    }

    fn exhibits(map: &Map) -> Vec<(Self, HelperState)> {
        let somebody = Somebody::new(default(), 0, |_| false);
        vec![(Self::new(0, somebody, 0, map.yard().spot(0, 0.0)), HelperState::Rest(default()))]
    }

    fn equip(&self, _: &mut EntityWorldMut) {}
}

impl Helper {
    pub fn new(id: u32, somebody: Somebody, place: u8, at: Vec2) -> Self {
        let (chore, step, tasks_done, is_favourite, days_loved) = default();
        Self { id, somebody, place, chore, at, step, tasks_done, is_favourite, days_loved }
    }

    /// It hops over whatever is in its way.
    fn go_to(&mut self, goal: Vec2) {
        let next = self.at.move_towards(goal, content::yard().helpers.speed * SECONDS_PER_TICK);
        (self.step, self.at) = (next - self.at, next);
    }
}
