//! The game in a window: screens, time, saving, and the plugins that show the simulation.

mod away;
mod engine;
mod failure;
mod farm;
mod gate;
mod keeper;
mod launch;
mod meadow;
mod pace;
mod settings;
mod window;

pub use away::Absence;
use bevy::{
    ecs::{schedule::SingleThreadedExecutor, system::SystemParam},
    prelude::*,
};
pub use farm::{Ask, Refused};
pub use gate::{Gate, Knock, Trouble};
pub use keeper::Keeper;
pub use launch::{Launch, link_to, parse_rabbits};
pub use meadow::{AskMeadow, MeadowSetup};
pub use pace::{GameTick, Listen, Pace};
pub use settings::Settings;

use crate::{
    sim::{Simulation, farm::Farm, meadow::Meadow},
    storage::Shelf,
};

pub const FARM_FILE: &str = "farm.json";

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    #[default]
    Title,
    Meadow,
    Farm,
    Gallery,
}

/// The order of a frame's work in `Update`. Ticks come before it, and panels after.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Frame {
    /// Window events become strokes on the field.
    Point,
    /// Strokes and keys become commands.
    Control,
    /// The simulation carries them out, and reports.
    Obey,
    /// Effects and sounds start.
    React,
    Paint,
}

/// Whichever simulation is on screen.
#[derive(SystemParam)]
pub struct Watched<'w> {
    pub meadow: Option<Res<'w, Meadow>>,
    pub farm: Option<Res<'w, Farm>>,
}

impl Watched<'_> {
    pub fn simulation(&self) -> Option<&dyn Simulation> {
        let meadow = self.meadow.as_deref().map(|meadow| meadow as &dyn Simulation);
        meadow.or(self.farm.as_deref().map(|farm| farm as &dyn Simulation))
    }
}

/// Opens the window. `shelf` says where the farm is kept.
pub fn play(launch: Launch, shelf: impl Fn() -> Shelf + Send + Sync + 'static) -> AppExit {
    let keeper = Keeper::default();
    failure::explain_panics(keeper.clone());
    let exit = build(launch, shelf, keeper.clone()).run();
    keeper.save_last_time();
    exit
}

/// The whole game, ready to run.
pub fn build(launch: Launch, shelf: impl Fn() -> Shelf + Send + Sync + 'static, keeper: Keeper) -> App {
    let mut app = App::new();
    app.add_plugins(engine::plugin).insert_resource(keeper).insert_resource(Gate::new(shelf));
    app.configure_sets(
        Update,
        (Frame::Point, Frame::Control, Frame::Obey, Frame::React, Frame::Paint).chain(),
    );
    app.add_plugins((settings::plugin, pace::plugin, meadow::plugin, farm::plugin, gate::plugin));
    app.add_plugins((keeper::plugin, away::plugin, failure::plugin));
    app.add_plugins((crate::view::plugin, crate::input::plugin, crate::ui::plugin, crate::audio::plugin));
    launch.start(&mut app);

    // A frame's systems are short and mostly share the canvas. Handing them to other threads costs more
    // than it saves.
    for part in app.sub_apps_mut().iter_mut() {
        for (_, schedule) in part.world_mut().resource_mut::<Schedules>().iter_mut() {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
    }
    app
}
