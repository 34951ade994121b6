//! Running the simulation in real time: pause, single steps and speeds.

use std::time::Duration;

use bevy::{
    ecs::{message::signal_message_update_system, schedule::ScheduleLabel},
    platform::time::Instant,
    prelude::*,
    winit::{UpdateMode, WinitSettings},
};

use super::{Device, Pointer, Selection, Settings, Watched, for_each_screen};
use crate::sim::{Simulation, TICKS_PER_SECOND, farm::Farm, meadow::Meadow};

/// A frame starts no more ticks once they have taken this long. The game slows down, and never spirals.
const TICK_BUDGET: Duration = Duration::from_millis(12);

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(for_each_screen::<Pace>).insert_resource(Time::<Fixed>::from_hz(TICKS_PER_SECOND.into()));
    app.add_systems(GameTick, (tick::<Meadow>, tick::<Farm>).chain().before(Listen));
    app.add_systems(GameTick, stop_at_a_transition.in_set(Listen));
    app.add_systems(FixedUpdate, tick_within_budget);
    // Bevy drops old messages only after a fixed update. With none, they would pile up, and one old request
    // for a redraw would keep the window drawing for ever.
    app.add_systems(Last, signal_message_update_system.run_if(|pace: Res<Pace>| pace.is_still()));
}

/// Runs once for each tick of the simulation, on time or by a single step.
#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GameTick;

/// Systems in [`GameTick`] that read what the tick did.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Listen;

#[derive(Resource)]
pub struct Pace {
    pub paused: bool,
    pub speed: f32,
    /// Asks for one tick.
    pub step: bool,
    /// Pauses after the tick in which the selection next changes state.
    pub until_it_moves: bool,
    /// How far the picture is behind the latest tick, from 0 to 1.
    pub lag: f32,
    pub(super) hidden: bool,
    spent: Duration,
}

impl Default for Pace {
    fn default() -> Self {
        Self {
            paused: false,
            speed: 1.0,
            step: false,
            until_it_moves: false,
            lag: 0.0,
            hidden: false,
            spent: Duration::ZERO,
        }
    }
}

impl Pace {
    pub fn run_to_the_next_transition(&mut self) {
        (self.paused, self.until_it_moves) = (false, true);
    }

    pub fn is_still(&self) -> bool {
        self.paused || self.hidden
    }
}

fn tick<S: Simulation + Resource<Mutability = bevy::ecs::component::Mutable>>(mut simulation: If<ResMut<S>>) {
    simulation.tick();
}

fn stop_at_a_transition(mut pace: ResMut<Pace>, selection: Res<Selection>, watched: Watched) {
    let Some(simulation) = watched.simulation().filter(|_| pace.until_it_moves) else { return };
    // Two warrens may have the same entity, but not with the same id.
    let subject = selection.0.and_then(|subject| Some((subject.entity, simulation.read(subject)?.id)));
    if subject.is_none_or(|subject| {
        simulation.transitions().iter().any(|change| (change.entity, change.id) == subject)
    }) {
        (pace.paused, pace.until_it_moves) = (true, false);
    }
}

fn tick_within_budget(world: &mut World) {
    // A pause that comes in one tick stops the rest of that frame's too.
    if world.resource::<Pace>().spent < TICK_BUDGET && !world.resource::<Pace>().paused {
        let start = Instant::now();
        world.run_schedule(GameTick);
        world.resource_mut::<Pace>().spent += start.elapsed();
    }
}

pub(super) fn take_single_step(world: &mut World) {
    if std::mem::take(&mut world.resource_mut::<Pace>().step) {
        world.run_schedule(GameTick);
    }
}

pub(super) fn keep_pace(
    mut pace: ResMut<Pace>,
    mut time: ResMut<Time<Virtual>>,
    (fixed, settings): (Res<Time<Fixed>>, Res<Settings>),
    (pointer, gamepads): (Res<Pointer>, Query<(), With<Gamepad>>),
    mut winit: ResMut<WinitSettings>,
) {
    let still = pace.is_still();
    pace.until_it_moves &= !pace.paused;
    pace.lag = if still || pace.spent >= TICK_BUDGET { 0.0 } else { 1.0 - fixed.overstep_fraction() };
    pace.spent = Duration::ZERO;
    time.set_relative_speed(if still { 0.0 } else { pace.speed * settings.game_speed });
    // With nothing moving, a frame is drawn only for input. A gamepad wakes nothing, and has to be asked.
    let mode = match () {
        () if !still || (pointer.device == Device::Gamepad && !pace.hidden) => UpdateMode::Continuous,
        () if gamepads.is_empty() || pace.hidden => UpdateMode::reactive_low_power(Duration::from_secs(2)),
        () => UpdateMode::reactive_low_power(Duration::from_millis(100)),
    };
    (winit.focused_mode, winit.unfocused_mode) = (mode, mode);
}
