//! The month's nights and their stars, and getting ready for tonight.

use bevy::prelude::*;

use super::PanelActions;
use crate::{
    art,
    play::Settings,
    sim::{
        content::{Difficulty, HerdingTool, Id, Night, fair, raids},
        farm::{Farm, FarmCommand},
    },
    ui::widgets::*,
};

pub(super) fn show(
    context: &egui::Context,
    farm: &Farm,
    settings: &mut ResMut<Settings>,
    actions: &mut PanelActions,
) -> bool {
    Dialog::new(art::ICON_CALENDAR, "Calendar", 640.0).show(context, |ui| {
        let (clock, season) = (farm.clock(), farm.clock().season());
        row(ui, 26.0, |ui| {
            picture(ui, season.icon(), 26.0);
            ui.label(format!("{} of year {}", season.label, clock.year()));
        });
        show_tonight(ui, farm);
        show_tools(ui, farm, actions);
        show_month(ui, farm);
        let mut difficulty = settings.difficulty;
        choose_difficulty(ui, &mut difficulty);
        settings.reborrow().map_unchanged(|settings| &mut settings.difficulty).set_if_neq(difficulty);
    })
}

/// The next raid: today's, or tomorrow's once that has been.
pub(super) fn show_tonight(ui: &mut Ui, farm: &Farm) {
    let (state, today) = (farm.raid_state(), farm.clock().day());
    let (night, title, more) = if state.raided_on == today && state.raid.is_none() {
        let night = Night::on(today + 1);
        (night, format!("Tomorrow: {}", night.label), String::new())
    } else {
        let (night, weather) = (Night::on(today), state.weather);
        let rabbits = state.raid.as_ref().map_or(state.rabbits_expected(today), |raid| raid.tally.rabbits);
        let title = format!("Tonight: {} · {} rabbits", night.label, grouped(rabbits));
        (
            night,
            title,
            format!(" Flags mark the burrows. {}: {}", weather.label, weather.about.to_lowercase()),
        )
    };
    well().show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.horizontal(|ui| {
            picture(ui, night.picture(), 46.0);
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.label(RichText::new(title).size(17.0));
                ui.label(RichText::new(format!("{}{more}", night.about)).size(13.0).weak());
            });
        });
    });
}

fn show_tools(ui: &mut Ui, farm: &Farm, actions: &mut PanelActions) {
    let belt = &farm.raid_state().tools;
    let carried = belt.carried(farm.estate());
    ui.horizontal_wrapped(|ui| {
        for &tool in &belt.owned {
            actions.offer(
                ui,
                Button::new(tool.picture(), &tool.label).chosen(carried.contains(&tool)),
                FarmCommand::Carry(tool),
            );
        }
    });
    let next = Id::<HerdingTool>::all().find(|tool| !belt.owned.contains(tool));
    let lines = carried.iter().map(|tool| format!("{}: {}", tool.label, tool.about));
    let lines = lines.chain(next.map(|tool| format!("The raid of day {} earns a tool.", tool.day)));
    ui.label(RichText::new(lines.collect::<Vec<_>>().join("\n")).small().weak());
}

fn show_month(ui: &mut Ui, farm: &Farm) {
    let (today, days) = (farm.clock().day(), raids().day.fair_day);
    let first = (today - 1) / days * days + 1;
    let across =
        if is_narrow(ui.ctx()) { (ui.available_width() / 56.0).floor().clamp(1.0, 5.0) } else { 10.0 };
    let size = points(
        (ui.available_width() - 1.0 + ui.spacing().item_spacing.x) / across - ui.spacing().item_spacing.x,
        58.0,
    );
    ui.horizontal_wrapped(|ui| {
        for day in first..first + days {
            let ((area, response), night) =
                (ui.allocate_exact_size(size, egui::Sense::hover()), Night::on(day));
            let outline = if night.great { (2.0, BARN) } else { (1.0, TAN) };
            ui.painter().rect(
                area,
                8,
                if day == today { GOLD } else { SAND },
                outline,
                egui::StrokeKind::Inside,
            );
            let icon =
                egui::Rect::from_center_size(area.center() + points(4.0, -4.0), egui::Vec2::splat(34.0));
            paint_picture(
                ui.painter(),
                night.picture().into(),
                icon,
                fading(if day < today { 0.4 } else { 1.0 }),
            );
            ui.painter().text(
                area.min + points(4.0, 2.0),
                Align2::LEFT_TOP,
                day,
                egui::FontId::proportional(12.0),
                INK,
            );
            if let Some(stars) = farm.raid_state().stars_on(day) {
                let row = Align2::CENTER_BOTTOM
                    .anchor_size(area.center_bottom() - points(0.0, 2.0), points(48.0, 16.0));
                paint_stars(ui.painter(), row, stars);
            }
            response.on_hover_text(format!("{}. {}", night.label, night.about));
        }
    });
}

pub(in crate::ui) fn choose_difficulty(ui: &mut Ui, chosen: &mut Difficulty) {
    let width = (ui.available_width() - ui.spacing().item_spacing.x * 3.0) / 4.0 - 0.5;
    ui.horizontal_wrapped(|ui| {
        for difficulty in Difficulty::ALL {
            let name = format!("{difficulty:?}");
            if ui.add(Button::text(&name).chosen(difficulty == *chosen).at_least(width, TARGET)).clicked() {
                *chosen = difficulty;
            }
        }
    });
    let about = match chosen {
        Difficulty::Calm => "Rabbits come only when you ring the bell.",
        Difficulty::Gentle => "Fewer rabbits, and slower.",
        Difficulty::Usual => "A fair fight.",
        Difficulty::Wild => "More rabbits, and faster.",
    };
    let points = (chosen.hardness().points * fair().star).round();
    ui.label(RichText::new(format!("{about} A star is worth {points} points at the fair.")).small().weak());
}
