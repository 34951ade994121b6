//! Arrows at the screen's edge, to what the view leaves out. A tap on one goes there.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::{goal, hints};
use crate::{
    art::{self, Picture},
    play::{Framing, Viewport},
    sim::{farm::Farm, raid::Herding},
    ui::widgets::*,
};

/// A name, a picture, and the places that it stands for.
type Kind = (&'static str, Picture, Vec<Vec2>);

/// The most pressing first.
fn worth_seeing(farm: &Farm) -> Vec<Kind> {
    let rabbits = (farm as &dyn Herding).pests();
    let hutch = Vec::from_iter((!rabbits.is_empty()).then(|| farm.hutch().center()));
    let mut kinds = vec![("Rabbits", art::ICON_RABBIT, rabbits), ("The hutch", art::ICON_HUTCH, hutch)];
    kinds.push(("A burrow", art::BURROW, Vec::from_iter(farm.raid_state().next_burrow())));
    if !farm.is_being_raided() {
        let aim = goal::within_reach(farm).and_then(|goal| hints::area_of(goal.points_at?, farm));
        let ready = farm.units().filter(|found| !found.unit.ready.is_empty() && found.unit.tile().is_some());
        kinds.push(("The goal", art::ICON_HAND, Vec::from_iter(aim.map(|area| area.center()))));
        kinds.push(("Ready", art::ICON_SICKLE, ready.map(|found| found.unit.area().center()).collect()));
    }
    kinds
}

pub(in crate::ui) fn show(
    mut contexts: EguiContexts,
    (farm, viewport): (Res<Farm>, Res<Viewport>),
    mut framing: ResMut<Framing>,
) -> Result {
    let context = contexts.ctx_mut()?;
    if !viewport.is_zoomed() || room::has_card(context) {
        return Ok(());
    }
    let (window, mut left) = (context.content_rect(), if is_cramped(context) { 2 } else { 5 });
    for (name, picture, places) in worth_seeing(&farm) {
        let mut sides = BTreeMap::<_, Vec<_>>::new();
        for at in places {
            let way = (on_screen(context, &viewport, at) - window.center()) / window.size() * 2.0;
            let side = if way.x.abs() > way.y.abs() { [way.x.signum(), 0.0] } else { [0.0, way.y.signum()] };
            if way.abs().max_elem() > 1.0 {
                sides.entry(side.map(|sign| sign as i8)).or_default().push(at);
            }
        }
        for (side, places) in sides.into_iter().take(left) {
            left -= 1;
            let middle = viewport.view().0;
            let nearest =
                places.iter().copied().min_by_key(|at| at.distance(middle) as u32).unwrap_or(middle);
            let on_the_edge = window.clamp(on_screen(context, &viewport, nearest));
            let from_corner = on_the_edge - window.min - egui::Vec2::splat(TARGET / 2.0 + MARGIN);
            let is_tapped =
                anchored(context, &format!("{name} {side:?}"), Align2::LEFT_TOP, from_corner, |ui| {
                    show_arrow(ui, name, picture, places.len(), egui::Vec2::from(side.map(f32::from)))
                });
            if is_tapped {
                framing.show(nearest, &viewport);
            }
        }
    }
    Ok(())
}

/// Returns whether it was tapped.
fn show_arrow(ui: &mut Ui, name: &str, picture: Picture, count: usize, way: egui::Vec2) -> bool {
    let (area, response) = ui.allocate_exact_size(egui::Vec2::splat(TARGET), egui::Sense::click());
    response.widget_info(|| {
        egui::WidgetInfo::labeled(egui::WidgetType::Button, true, format!("Off screen: {name}"))
    });
    let (painter, middle) = (ui.painter(), area.center() - way * 3.0);
    let head = [way * 29.0, way * 10.0 + way.rot90() * 14.0, way * 10.0 - way.rot90() * 14.0];
    painter.add(egui::Shape::convex_polygon(head.map(|corner| middle + corner).into(), GOLD, (2.0, INK)));
    painter.circle(middle, 16.0, CREAM, (2.0, INK));
    paint_picture(
        painter,
        picture,
        egui::Rect::from_center_size(middle, egui::Vec2::splat(25.0)),
        egui::Color32::WHITE,
    );
    if count > 1 {
        paint_badge(painter, area.max, &grouped(count as u64));
    }
    response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked()
}
