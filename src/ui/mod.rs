//! The panels: egui, dressed as a game. They read the simulation, and change it only by asking.

mod announce;
mod controls;
mod cursor;
mod farm;
pub mod lens;
mod meadow;
mod menu;
mod notices;
mod saved_farms;
mod settings;
pub mod theme;
mod title;
mod trials;
mod trouble;
mod widgets;

use bevy::{asset::AssetEventSystems, prelude::*};
use bevy_egui::{EguiInput, EguiPlugin, EguiPostUpdateSet, EguiPreUpdateSet, EguiPrimaryContextPass, egui};

use crate::{
    play::{Ceremony, Lens, Panel, Screen},
    sim::farm::Farm,
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        EguiPlugin::default(),
        theme::plugin,
        farm::plugin,
        lens::plugin,
        notices::plugin,
        announce::plugin,
    ));
    // Otherwise the renderer hears of a new glyph a frame after the text that needs it.
    app.configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems));
    app.add_systems(
        PreUpdate,
        drop_unchanged_modifiers.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass),
    );

    // Whatever comes first here has the first choice of room.
    let (on_farm, in_play) = (|| in_state(Screen::Farm), || not(in_state(Screen::Title)));
    let in_a_trial = || in_state(Screen::Trial);
    let strips = (
        title::show.run_if(in_state(Screen::Title)),
        menu::show_corner_buttons.run_if(in_play()).run_if(not(in_a_trial())),
        (trials::hud::show, trials::briefing::show).chain().run_if(in_a_trial()),
        (meadow::show, lens::tour::show).chain().run_if(in_state(Screen::Meadow)),
        lens::exhibit::show.run_if(in_state(Screen::Gallery)),
        (
            (farm::hud::show, farm::toolbar::show.run_if(not(is_raid))).chain().run_if(not(is_the_ending)),
            farm::toolbelt::show.run_if(is_raid),
            trouble::warn_while_unsaved,
            farm::undo::show,
            (farm::lessons::show, farm::goal::show.run_if(not(is_raid))).chain().run_if(not(is_the_ending)),
        )
            .chain()
            .run_if(on_farm()),
        menu::show_extras.run_if(in_play()),
        farm::offscreen::show.run_if(on_farm()).run_if(not(is_the_ending)),
    );
    let cards = (
        lens::show.run_if(|lens: Res<Lens>| lens.is_open),
        lens::make_room,
        (
            farm::floaters::show.run_if(not(Ceremony::is_on)),
            farm::name_tags::show,
            farm::unit_card::show,
            farm::ceremony::show.run_if(resource_equals(Panel::None)),
        )
            .chain()
            .run_if(on_farm()),
        farm::unit_facts::show_tip
            .run_if(on_farm().or_else(in_state(Screen::Gallery)))
            .run_if(not(Ceremony::is_on)),
    );
    let dialogs = (
        menu::show_menu.run_if(resource_equals(Panel::Menu)),
        settings::show.run_if(resource_equals(Panel::Settings)),
        controls::show.run_if(resource_equals(Panel::Controls)),
        notices::show_kept.run_if(resource_equals(Panel::Notices)),
        farm::tray::show.run_if(on_farm()).run_if(resource_equals(Panel::Tray)),
        saved_farms::show,
        trials::list::show.run_if(resource_equals(Panel::Trials)),
        trials::result::show.run_if(in_a_trial()).run_if(resource_equals(Panel::None)),
        trouble::explain.run_if(resource_equals(Panel::Trouble)),
        (farm::show_panel, farm::news::show.run_if(resource_equals(Panel::None))).chain().run_if(on_farm()),
    );
    app.add_systems(
        EguiPrimaryContextPass,
        (theme::begin_pass(), strips.chain(), notices::show, cards.chain(), dialogs.chain(), cursor::show)
            .chain()
            .in_set(Panels),
    );
}

fn is_raid(farm: Option<Res<Farm>>) -> bool {
    farm.is_some_and(|farm| farm.is_being_raided())
}

fn is_the_ending(farm: Option<Res<Farm>>) -> bool {
    farm.is_some_and(|farm| farm.fair().verdict.is_some())
}

/// Every system that shows a panel.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Panels;

/// bevy_egui reports the modifier keys in every frame, and egui answers any input by asking for another
/// frame. A paused game would never stop drawing.
fn drop_unchanged_modifiers(mut input: Single<&mut EguiInput>, mut held: Local<egui::Modifiers>) {
    input.events.retain(|event| match *event {
        egui::Event::ModifiersChanged(now) => std::mem::replace(&mut *held, now) != now,
        _ => true,
    });
}
