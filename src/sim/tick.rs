//! The fixed tick, and the world that runs it.

use bevy::{
    ecs::schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel, SingleThreadedExecutor},
    prelude::*,
};

use crate::because;
use crate::fsm::{Check, Journal, Transition};

pub const TICKS_PER_SECOND: u32 = 60;
pub const SECONDS_PER_TICK: f32 = 1.0 / TICKS_PER_SECOND as f32;

pub fn ticks(seconds: f32) -> u32 {
    (seconds * TICKS_PER_SECOND as f32).round() as u32
}

pub fn after(moment: u64, seconds: f32) -> u64 {
    moment + u64::from(ticks(seconds))
}

/// A condition that holds once a timer has run out.
pub fn is_up(timer: &'static str, ticks_left: u64) -> impl Check {
    because!(ticks_left == 0, "{timer} {:.1} s", ticks_left as f32 * SECONDS_PER_TICK)
}

/// The schedule that moves a simulation on by 1/60 s.
#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tick;

/// A world and the schedule that ticks it.
pub struct Engine {
    pub world: World,
    schedule: Schedule,
}

impl Engine {
    pub fn new(plugin: impl FnOnce(&mut App)) -> Self {
        let mut app = App::empty();
        plugin(&mut app);
        let mut world = std::mem::take(app.world_mut());
        let mut schedule = world.resource_mut::<Schedules>().remove(Tick).expect("the plugin has systems");
        // Its systems take microseconds. A crowd uses the other cores by ticking several engines at once.
        schedule.set_executor(SingleThreadedExecutor::new());
        // Systems left unordered may run in another order on another platform, and give another game.
        let ambiguity_detection =
            if cfg!(any(test, feature = "dev")) { LogLevel::Error } else { LogLevel::Ignore };
        schedule.set_build_settings(ScheduleBuildSettings { ambiguity_detection, ..default() });
        Self { world, schedule }
    }

    pub fn tick(&mut self) {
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
        self.world.resource::<Journal>().of(Tick)
    }
}
