//! The title screen, over a live meadow.

use bevy::prelude::*;

use super::widgets::*;
use crate::{
    art,
    play::{Files, OpenFarm, Panel, SavedFarms, Screen},
};

pub(super) fn show(
    mut contexts: EguiContexts,
    mut farms: ResMut<SavedFarms>,
    mut openings: MessageWriter<OpenFarm>,
    (mut screen, mut panel, mut files): (ResMut<NextState<Screen>>, ResMut<Panel>, ResMut<Files>),
) -> Result {
    let context = contexts.ctx_mut()?;
    let window = context.content_rect();
    let menu = anchored(context, "title", Align2::CENTER_TOP, points(0.0, window.height() * 0.42), |ui| {
        card().inner_margin(12).show(ui, |ui| {
            let half = if is_narrow(ui.ctx()) { 156.0 } else { 180.0 };
            ui.horizontal(|ui| {
                let farm = Button::new(art::ICON_BARN, if farms.has_farm { "Continue" } else { "New farm" });
                if ui.add(farm.inviting(true).compact().at_least(half, 54.0)).clicked() {
                    openings.write(OpenFarm::Continue);
                }
                if ui
                    .add(Button::new(art::ICON_TRIALS, "Trials").inviting(true).at_least(half, 54.0))
                    .clicked()
                {
                    *panel = Panel::Trials;
                }
            });
            ui.horizontal(|ui| {
                for (picture, name, to) in [
                    (art::ICON_RABBIT, "Meadow", Screen::Meadow),
                    (art::ICON_LENS, "Gallery", Screen::Gallery),
                ] {
                    if ui.add(Button::new(picture, name).at_least(half, 48.0)).clicked() {
                        screen.set(to);
                    }
                }
            });
            ui.horizontal(|ui| {
                if ui.add(Button::new(art::ICON_SETTINGS, "Settings").at_least(half, 48.0)).clicked() {
                    *panel = Panel::Settings;
                }
                if !farms.has_farm
                    && ui.add(Button::new(art::ICON_OPEN, "Import").at_least(half, 48.0)).clicked()
                {
                    files.import_farm();
                }
                if farms.has_farm
                    && ui.add(Button::new(art::ICON_PLUS, "New farm").at_least(half, 48.0)).clicked()
                {
                    farms.propose(OpenFarm::StartAfresh, &mut panel);
                }
            });
        });
        ui.min_rect()
    });
    paint_name(context, window, menu.top());
    Ok(())
}

/// Painted and not laid out, so that the circle can pass behind it.
fn paint_name(context: &egui::Context, window: egui::Rect, bottom: f32) {
    let painter = on_the_field(context);
    let size = (window.width() / 7.5).min(window.height() / 6.5).min(110.0).round();
    let middle = egui::pos2(window.center().x, bottom - 8.0 - size * 1.25);
    let perch = egui::Rect::from_center_size(
        middle + points(-size * 2.35, -size * 0.72),
        egui::Vec2::splat(size * 0.85),
    );
    paint_picture(&painter, art::RABBIT_WHITE_WANDER, perch, egui::Color32::WHITE);
    paint_picture(
        &painter,
        art::GOOD_CARROT,
        perch.translate(points(size * 3.3, size * 0.1)).shrink(size * 0.1),
        egui::Color32::WHITE,
    );
    let name = outlined_text(&painter, middle, Align2::CENTER_CENTER, "Burrowfield", size, GOLD);
    outlined_text(
        &painter,
        name.center_bottom(),
        Align2::CENTER_TOP,
        "Sow. Harvest. Herd the rabbits.",
        (size * 0.24).max(15.0),
        CREAM,
    );
}
