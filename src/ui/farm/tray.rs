//! Where the panels are very large, one button opens a card with all that would lie round the field.

use bevy::prelude::*;

use super::{PanelActions, hud, toolbar};
use crate::{
    art,
    play::{Action, Panel, Pointer, Tool, Viewport},
    sim::{
        content::Good,
        farm::{Farm, FarmCommand},
    },
    ui::{menu, widgets::*},
};

/// It shows what is in hand.
pub(super) fn show_handle(ui: &mut Ui, farm: &Farm, actions: &mut PanelActions) {
    let held = match *actions.tool {
        Tool::Hand => actions.seed.0.picture().into(),
        Tool::Fertiliser => Good::fertiliser().picture().into(),
        _ => art::ICON_MOVE,
    };
    if actions.tool.placing(farm).is_some() {
        if ui.add(Button::icon(art::ICON_CLOSE, "Cancel").key(Action::Back)).clicked() {
            actions.pick_up(Tool::Hand, farm);
        }
    } else if ui.add(Button::icon(held, "Seeds, shop and orders").badge("…")).clicked() {
        *actions.panel = Panel::Tray;
    }
}

pub(in crate::ui) fn show(
    mut contexts: EguiContexts,
    (farm, pointer, mut viewport): (Res<Farm>, Res<Pointer>, ResMut<Viewport>),
    mut actions: PanelActions,
) -> Result {
    let closed = Dialog::new(art::ICON_BARN, "The farm", 420.0).show(contexts.ctx_mut()?, |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.horizontal_wrapped(|ui| toolbar::show_tools(ui, &farm, &mut actions));
        ui.horizontal_wrapped(|ui| {
            toolbar::show_panel_buttons(ui, &farm, &mut actions);
            menu::show_zoom_buttons(ui, &mut viewport, &pointer);
        });
        section(ui, SAND, |ui| {
            row(ui, 36.0, |ui| hud::show_level(ui, &farm, &mut actions.panel));
            row(ui, 26.0, |ui| hud::show_purse(ui, &farm));
        });
        if farm.next_goal().is_some() {
            actions.offer(ui, Button::text("Skip the goal"), FarmCommand::SkipGoal);
        }
    });
    if closed {
        *actions.panel = Panel::None;
    }
    Ok(())
}
