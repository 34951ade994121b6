//! The fixed tick, and the order of work inside it.

use bevy::{
    ecs::schedule::{ScheduleLabel, SingleThreadedExecutor},
    prelude::*,
};

use super::fsm::{Journal, Transition};

pub const TICKS_PER_SECOND: u32 = 60;
pub const SECONDS_PER_TICK: f32 = 1.0 / TICKS_PER_SECOND as f32;

pub fn ticks(seconds: f32) -> u32 {
    (seconds * TICKS_PER_SECOND as f32).round() as u32
}

/// The schedule that moves a simulation on by 1/60 s.
#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tick;

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    /// Clocks move on, and what the machines can sense is gathered.
    Sense,
    /// Every state tests its edges. Nothing changes yet.
    Decide,
    /// The edges that fired are taken, in one batch.
    Switch,
    /// Every state does its work.
    Act,
    /// Effects that several entities share are applied, in id order.
    Settle,
}

/// A world and the schedule that ticks it.
pub struct Engine {
    pub world: World,
    schedule: Schedule,
}

impl Engine {
    pub fn new(plugin: impl FnOnce(&mut App)) -> Self {
        let mut app = App::empty();
        app.init_resource::<Journal>();
        app.configure_sets(
            Tick,
            (Phase::Sense, Phase::Decide, Phase::Switch, Phase::Act, Phase::Settle).chain(),
        );
        plugin(&mut app);
        let mut world = std::mem::take(app.world_mut());
        let mut schedule = world.resource_mut::<Schedules>().remove(Tick).expect("configured above");
        // Its systems take microseconds. A crowd uses the other cores by ticking several engines at once.
        schedule.set_executor(SingleThreadedExecutor::new());
        Self { world, schedule }
    }

    pub fn tick(&mut self) {
        self.world.resource_mut::<Journal>().0.clear();
        self.schedule.run(&mut self.world);
        // An `App` does this every frame. Without it, every removed state is remembered for ever.
        self.world.clear_trackers();
    }

    /// How many entities have a `C`.
    pub fn count<C: Component>(&self) -> usize {
        let Some(component) = self.world.component_id::<C>() else { return 0 };
        let kinds = self.world.archetypes().iter().filter(|kind| kind.contains(component));
        kinds.map(|kind| kind.len() as usize).sum()
    }

    /// The transitions of the latest tick.
    pub fn transitions(&self) -> &[Transition] {
        &self.world.resource::<Journal>().0
    }
}
