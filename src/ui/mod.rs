//! The panels: egui, dressed as a game. They read the simulation, and change it only by asking.

mod farm;
mod files;
pub mod lens;
mod meadow;
mod menu;
pub mod theme;
mod title;
mod toasts;
mod trouble;
mod widgets;

use bevy::{asset::AssetEventSystems, prelude::*};
use bevy_egui::{EguiInput, EguiPlugin, EguiPostUpdateSet, EguiPreUpdateSet, EguiPrimaryContextPass, egui};
pub use lens::Lens;

use crate::{game::Screen, sim::content::Store};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(EguiPlugin::default()).init_resource::<Panel>();
    app.configure_sets(EguiPrimaryContextPass, (Pass::Theme, Pass::Screen, Pass::Dialogs).chain());
    // Otherwise the renderer hears of a new glyph a frame after the text that needs it.
    app.configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems));
    app.add_plugins((theme::plugin, title::plugin, meadow::plugin, farm::plugin, lens::plugin));
    app.add_plugins((menu::plugin, files::plugin, trouble::plugin, toasts::plugin));
    app.add_systems(
        PreUpdate,
        drop_unchanged_modifiers.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass),
    );
    app.add_systems(
        Update,
        (|mut panel: ResMut<Panel>| *panel = Panel::None).run_if(state_changed::<Screen>),
    );
}

/// bevy_egui reports the modifier keys in every frame, and egui answers any input by asking for another
/// frame. A paused game would never stop drawing.
fn drop_unchanged_modifiers(mut input: Single<&mut EguiInput>, mut held: Local<egui::Modifiers>) {
    input.events.retain(|event| match *event {
        egui::Event::ModifiersChanged(now) => std::mem::replace(&mut *held, now) != now,
        _ => true,
    });
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Pass {
    Theme,
    Screen,
    Dialogs,
}

/// The panel that covers the field. There is one at most.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub enum Panel {
    #[default]
    None,
    Menu,
    Settings,
    Controls,
    PreviousFarms,
    Shop,
    Orders,
    Store(Store),
    Almanac,
}
