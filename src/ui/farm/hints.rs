//! Teaching by doing: the next goal, an arrow at the thing, and numbers that rise from the field.

use bevy::prelude::*;

use super::Desk;
use crate::{
    game::Ask,
    sim::{
        content::{Aim, Goal, Milestone},
        farm::{Command, Farm, TILE},
    },
    ui::widgets::*,
    view::{Floaters, Picture, Viewport},
};

/// The level that a goal needs, if the farm has not reached it.
fn locked_until(goal: &Goal, farm: &Farm) -> Option<u32> {
    let level = match goal.until {
        Milestone::Made(good, _) => good.level,
        Milestone::Owns(design, _) => design.level(),
        Milestone::Did(..) => 0,
    };
    (level > farm.estate().level).then_some(level)
}

pub(super) fn aim(farm: &Farm) -> Option<Aim> {
    farm.next_goal().filter(|goal| locked_until(goal, farm).is_none())?.points_at
}

pub(super) fn show_goal(
    mut contexts: EguiContexts,
    farm: Res<Farm>,
    viewport: Res<Viewport>,
    mut desk: Desk,
) -> Result {
    let context = contexts.ctx_mut()?;
    let Some(goal) = farm.next_goal() else { return Ok(()) };
    // On a phone the card would hide part of the farm, so it lies on the road.
    let corner = if is_short(context) { Align2::CENTER_BOTTOM } else { Align2::LEFT_TOP };
    anchored(context, "goal", corner, points(0.0, if is_short(context) { 58.0 } else { 52.0 }), |ui| {
        card().inner_margin(egui::Margin { left: 10, right: 0, top: 0, bottom: 0 }).show(ui, |ui| {
            row(ui, 36.0, |ui| {
                let text = locked_until(&goal, &farm)
                    .map_or(goal.hint.clone(), |level| format!("Farm and trade to reach level {level}"));
                ui.add(egui::Label::new(text).extend());
                let skip = egui::Button::new(RichText::new("Skip").small().weak())
                    .frame(false)
                    .min_size(points(TARGET, 36.0));
                if ui.add(skip).clicked() {
                    desk.asks.write(Ask(Command::SkipGoal));
                }
            });
        });
    });
    if let (Some(Aim::Unit(design)), None) = (aim(&farm), desk.selection.0) {
        let areas = farm.units().filter(|seen| seen.unit.design == design).map(|seen| seen.unit.area());
        if let Some(area) = areas.reduce(|all, area| all.union(area)) {
            paint_arrow(
                context,
                on_screen(context, &viewport, Vec2::new(area.center().x, area.min.y - TILE * 0.4)),
            );
        }
    }
    Ok(())
}

/// A bobbing arrow whose tip is just above `tip`.
pub(super) fn paint_arrow(context: &egui::Context, tip: egui::Pos2) {
    let is_calm = context.global_style().animation_time == 0.0;
    let bob = if is_calm { 0.0 } else { (context.input(|input| input.time) * 5.0).sin().abs() as f32 * 9.0 };
    let area = Align2::CENTER_BOTTOM.anchor_size(tip - points(0.0, 2.0 + bob), points(38.0, 38.0));
    paint_picture(
        &context.layer_painter(egui::LayerId::background()),
        Picture::named("icon_arrow"),
        area,
        egui::Color32::WHITE,
    );
}

pub(super) fn show_floaters(
    mut contexts: EguiContexts,
    floaters: Res<Floaters>,
    viewport: Res<Viewport>,
) -> Result {
    let context = contexts.ctx_mut()?;
    let painter = context.layer_painter(egui::LayerId::background());
    for floater in &floaters.0 {
        let at = on_screen(context, &viewport, floater.at)
            - points(0.0, (1.0 + floater.line as f32 + floater.age) * 26.0);
        let tint = fading(((1.0 - floater.age) * 4.0).min(1.0));
        outlined_text(
            &painter,
            at,
            Align2::RIGHT_CENTER,
            &format!("+{}", grouped(floater.count)),
            19.0,
            tint,
        );
        paint_picture(
            &painter,
            floater.picture,
            Align2::LEFT_CENTER.anchor_size(at + points(4.0, 0.0), points(24.0, 24.0)),
            tint,
        );
    }
    Ok(())
}
