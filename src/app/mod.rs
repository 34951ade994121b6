//! Putting the game together in a window.

#[cfg(feature = "dev")]
mod dev_tools;
mod engine;
mod failure;
mod quitting;
mod window;

use bevy::{ecs::schedule::SingleThreadedExecutor, prelude::*};

pub use failure::say;

use crate::{
    audio, input,
    play::{self, Autosave, Launch, SaveSlots},
    ui, view,
};

/// Opens the window, and plays until it closes.
pub fn run(launch: Launch, slots: SaveSlots) -> AppExit {
    let autosave = Autosave::default();
    failure::explain_panics(autosave.clone());
    let exit = build(launch, slots, autosave.clone()).run();
    // In a browser, `run` returns at once and the game goes on.
    if cfg!(target_arch = "wasm32") { exit } else { quitting::finish(&autosave, exit) }
}

/// The whole game, ready to run.
pub fn build(launch: Launch, slots: SaveSlots, autosave: Autosave) -> App {
    let mut app = App::new();
    app.insert_resource(autosave).add_plugins((engine::plugin, failure::plugin, quitting::plugin));
    // The view sets up the passes of a frame, to which the panels add theirs.
    app.add_plugins((view::plugin, audio::plugin));
    add_game(&mut app, launch, slots);
    #[cfg(feature = "dev")]
    app.add_plugins(dev_tools::plugin);
    app
}

/// All of the game that needs no GPU or sound card.
pub fn add_game(app: &mut App, launch: Launch, slots: SaveSlots) {
    app.insert_resource(slots).add_plugins((play::plugin, input::plugin, ui::plugin));
    launch.start(app);

    // A frame's systems are short and mostly share the canvas. Handing them to other threads costs more
    // than it saves.
    for part in app.sub_apps_mut().iter_mut() {
        for (_, schedule) in part.world_mut().resource_mut::<Schedules>().iter_mut() {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
    }
}
