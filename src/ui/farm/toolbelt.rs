//! In a raid, a big button for each tool takes the toolbar's place.

use bevy::prelude::*;

use super::{PanelActions, lessons::Lesson};
use crate::{
    play::{Pointer, Tool},
    sim::farm::{Farm, FarmCommand},
    ui::widgets::*,
};

pub(in crate::ui) fn show(
    mut contexts: EguiContexts,
    (farm, pointer): (Res<Farm>, Res<Pointer>),
    mut actions: PanelActions,
) -> Result {
    let (context, belt) = (contexts.ctx_mut()?, &farm.raid_state().tools);
    let carried = belt.carried(farm.estate());
    if carried.is_empty() {
        return Ok(());
    }
    anchored(context, "toolbelt", Align2::RIGHT_BOTTOM, egui::Vec2::ZERO, |ui| {
        ui.horizontal(|ui| {
            for (slot, tool) in carried.into_iter().enumerate() {
                let (readiness, is_aimed) =
                    (belt.readiness(tool, farm.clock().daylight), *actions.tool == Tool::Aim(tool));
                let button = tool_button(ui, tool, readiness, is_aimed, slot);
                if Lesson::next(&farm) == Some(Lesson::Tool(tool)) {
                    paint_arrow(ui.ctx(), button.rect.center_top());
                }
                match pointer.last_on_field.filter(|_| pointer.is_finger()) {
                    _ if !button.clicked() || readiness < 1.0 => {}
                    Some(at) => drop(actions.requests.write(FarmCommand::Use { tool, at })),
                    None if is_aimed && is_first_click(&button) => actions.pick_up(Tool::Hand, &farm),
                    None => actions.pick_up(Tool::Aim(tool), &farm),
                }
            }
        });
    });
    Ok(())
}
