//! In a raid, a big button for each tool takes the toolbar's place.

use bevy::prelude::*;

use super::{PanelActions, hints, lessons::Lesson};
use crate::{
    play::{Pointer, Tool},
    sim::farm::{Farm, FarmCommand},
    ui::widgets::*,
};

const SIDE: f32 = 72.0;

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
            for (key, tool) in (1..).zip(carried) {
                let (readiness, is_aimed) =
                    (belt.readiness(tool, farm.clock().daylight), *actions.tool == Tool::Aim(tool));
                let button = Button::icon(tool.picture(), &tool.label).at_least(SIDE, SIDE).without_tip();
                let button = button.inviting(readiness >= 1.0).dimmed(readiness < 1.0).chosen(is_aimed);
                let button = ui.add(if pointer.is_finger { button } else { button.badge(key) });
                if readiness < 1.0 {
                    let gauge = button.rect.shrink(7.0);
                    let gauge = gauge
                        .with_min_y(gauge.max.y - 9.0)
                        .with_max_x(gauge.min.x + gauge.width() * readiness);
                    ui.painter().rect_filled(gauge, 4, LEAF);
                }
                if Lesson::next(&farm) == Some(Lesson::Tool(tool)) {
                    hints::paint_arrow(ui.ctx(), button.rect.center_top());
                }
                match pointer.last_on_field.filter(|_| pointer.is_finger) {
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
