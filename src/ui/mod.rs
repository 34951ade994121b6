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

use bevy::prelude::*;
use bevy_egui::{EguiPlugin, EguiPrimaryContextPass};
pub use lens::Lens;

use crate::{game::Screen, sim::content::Store};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(EguiPlugin::default()).init_resource::<Panel>();
    app.configure_sets(EguiPrimaryContextPass, (Pass::Theme, Pass::Screen, Pass::Dialogs).chain());
    app.add_plugins((theme::plugin, title::plugin, meadow::plugin, farm::plugin, lens::plugin));
    app.add_plugins((menu::plugin, files::plugin, trouble::plugin, toasts::plugin));
    app.add_systems(
        Update,
        (|mut panel: ResMut<Panel>| *panel = Panel::None).run_if(state_changed::<Screen>),
    );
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
