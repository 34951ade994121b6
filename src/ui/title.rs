//! The title screen, over a live meadow.

use bevy::prelude::*;

use super::{Panel, Pass, files::Files, widgets::*};
use crate::{
    game::{Gate, Knock, Screen},
    view::Picture,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show_title.in_set(Pass::Screen).run_if(in_state(Screen::Title)));
}

fn show_title(
    mut contexts: EguiContexts,
    gate: Res<Gate>,
    mut knocks: MessageWriter<Knock>,
    (mut screen, mut panel, mut files): (ResMut<NextState<Screen>>, ResMut<Panel>, ResMut<Files>),
) -> Result {
    let context = contexts.ctx_mut()?;
    let window = context.content_rect();
    paint_name(context, window);
    anchored(context, "title", Align2::CENTER_TOP, points(0.0, window.height() * 0.42), |ui| {
        card().inner_margin(12).show(ui, |ui| {
            let (whole, half) = (306.0, 150.0);
            let farm = Push::new("icon_barn", if gate.has_farm { "Continue farm" } else { "New farm" });
            if ui.add(farm.inviting(true).at_least(whole, 62.0)).clicked() {
                knocks.write(Knock::Continue);
            }
            ui.horizontal(|ui| {
                for (picture, name, to) in
                    [("icon_rabbit", "Meadow", Screen::Meadow), ("icon_lens", "Gallery", Screen::Gallery)]
                {
                    if ui.add(Push::new(picture, name).at_least(half, 48.0)).clicked() {
                        screen.set(to);
                    }
                }
            });
            ui.horizontal(|ui| {
                if ui.add(Push::new("icon_settings", "Settings").at_least(half, 48.0)).clicked() {
                    *panel = Panel::Settings;
                }
                if !gate.has_farm && ui.add(Push::new("icon_open", "Import").at_least(half, 48.0)).clicked() {
                    files.import_farm();
                }
                if gate.has_farm && ui.add(Push::new("icon_plus", "New farm").at_least(half, 48.0)).clicked()
                {
                    files.ask_before(Knock::StartAfresh);
                }
            });
        });
    });
    Ok(())
}

/// Painted and not laid out, so that the circle can pass behind it.
fn paint_name(context: &egui::Context, window: egui::Rect) {
    let painter = on_the_field(context);
    let size = (window.width() / 7.5).min(window.height() / 6.5).min(110.0).round();
    let middle = egui::pos2(window.center().x, window.height() * 0.42 - size * 1.25);
    let perch = egui::Rect::from_center_size(
        middle + points(-size * 2.35, -size * 0.72),
        egui::Vec2::splat(size * 0.85),
    );
    paint_picture(&painter, Picture::named("rabbit_white_wander"), perch, egui::Color32::WHITE);
    paint_picture(
        &painter,
        Picture::named("good_carrot"),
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
