//! The farm's panels.

mod almanac;
pub(super) mod calendar;
pub(super) mod ceremony;
mod exhibits;
pub(super) mod floaters;
pub(super) mod goal;
mod hints;
pub(super) mod hud;
pub(super) mod lessons;
pub(super) mod name_tags;
mod neighbours;
pub(super) mod news;
pub(super) mod offscreen;
mod orders;
mod projects;
mod shop;
mod stall;
mod standings;
mod store;
mod summary;
pub(super) mod toolbar;
pub(super) mod toolbelt;
pub(super) mod tray;
pub(super) mod undo;
pub(super) mod unit_card;
pub(super) mod unit_facts;
mod workshop;
mod yard;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::widgets::*;
use crate::{
    play::{Panel, Seed, Selection, Settings, Tool},
    sim::{
        base::Refusal,
        farm::{Farm, FarmCommand},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((floaters::plugin, goal::plugin, undo::plugin));
}

/// What a panel can do in answer to a click.
#[derive(SystemParam)]
pub(super) struct PanelActions<'w> {
    requests: MessageWriter<'w, FarmCommand>,
    refusals: MessageWriter<'w, Refusal>,
    panel: ResMut<'w, Panel>,
    tool: ResMut<'w, Tool>,
    seed: ResMut<'w, Seed>,
    selection: ResMut<'w, Selection>,
}

impl PanelActions<'_> {
    /// Adds a button that sends a command. The farm says why, if it cannot be done.
    fn offer(&mut self, ui: &mut Ui, button: Button, command: FarmCommand) -> bool {
        let clicked = ui.add(button).clicked();
        self.requests.write_batch(clicked.then_some(command));
        clicked
    }

    /// Tabs that are each a panel of their own, so that a notice can lead straight to one.
    fn tabs<const COUNT: usize>(&mut self, ui: &mut Ui, tabs: [(Panel, Button); COUNT]) {
        ui.horizontal_wrapped(|ui| {
            for (panel, button) in tabs {
                if ui.add(button.chosen(*self.panel == panel)).clicked() {
                    *self.panel = panel;
                }
            }
        });
    }

    /// Clears the way to the field, or says why the tool is no use.
    fn pick_up(&mut self, tool: Tool, farm: &Farm) {
        match self.tool.take_up(tool, farm) {
            Ok(()) => (*self.panel, self.selection.0) = (Panel::None, None),
            Err(refusal) => drop(self.refusals.write(refusal)),
        }
    }
}

pub(super) fn show_panel(
    mut contexts: EguiContexts,
    farm: Res<Farm>,
    mut settings: ResMut<Settings>,
    mut actions: PanelActions,
) -> Result {
    let context = contexts.ctx_mut()?;
    let closed = match *actions.panel {
        Panel::Shop | Panel::Projects => shop::show(context, &farm, &mut actions),
        Panel::Orders | Panel::Neighbours => orders::show(context, &farm, &mut actions),
        Panel::Store(store) => store::show(context, &farm, &mut actions, store),
        Panel::Standings | Panel::Exhibits => standings::show(context, &farm, &mut actions),
        Panel::Yard => yard::show(context, &farm, &mut actions),
        Panel::Almanac => almanac::show(context, &farm),
        Panel::Calendar => calendar::show(context, &farm, &mut settings, &mut actions),
        _ => false,
    };
    if closed {
        *actions.panel = Panel::None;
    }
    Ok(())
}
