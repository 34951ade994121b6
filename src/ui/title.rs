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
    let margin = card().inner_margin(12).total_margin().sum().x;
    let width =
        (if is_narrow(context) { 318.0 } else { 366.0_f32 } + margin).min(room::window(context).width());
    let top = window.center_top() + points(-width / 2.0, window.height() * 0.42);
    // Where the menu has to scroll, it leaves the name its room.
    let tallest = if is_cramped(context) { window.bottom() - top.y - MARGIN } else { window.height() };
    let menu = docked(
        context,
        egui::Id::new("title"),
        egui::Rect::from_min_size(top, points(width, tallest)),
        |ui| {
            card().inner_margin(if is_cramped(context) { 5 } else { 12 }).show(ui, |ui| {
                scrolling(ui, 0.0, |ui| {
                    let line = ui.available_width();
                    let width = if line < 260.0 { line } else { (line - 6.5) / 2.0 };
                    ui.horizontal_wrapped(|ui| {
                        let mut item = |picture, text, is_main| {
                            let button = Button::new(picture, text).inviting(is_main).compact();
                            ui.add(button.at_least(width, if is_main { 54.0 } else { 48.0 })).clicked()
                        };
                        let farm =
                            item(art::ICON_BARN, if farms.has_farm { "Continue" } else { "New farm" }, true);
                        openings.write_batch(farm.then_some(OpenFarm::Continue));
                        if item(art::ICON_TRIALS, "Trials", true) {
                            *panel = Panel::Trials;
                        }
                        if item(art::ICON_RABBIT, "Meadow", false) {
                            screen.set(Screen::Meadow);
                        }
                        if item(art::ICON_LENS, "Gallery", false) {
                            screen.set(Screen::Gallery);
                        }
                        if item(art::ICON_SETTINGS, "Settings", false) {
                            *panel = Panel::Settings;
                        }
                        if !farms.has_farm && item(art::ICON_OPEN, "Import", false) {
                            files.import_farm();
                        }
                        if farms.has_farm && item(art::ICON_PLUS, "New farm", false) {
                            farms.propose(OpenFarm::StartAfresh, &mut panel);
                        }
                    });
                });
            });
        },
    );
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
        (size * 0.24).max(if is_tight(context) { 12.0 } else { 15.0 }),
        CREAM,
    );
}
