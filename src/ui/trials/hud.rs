//! The clock, the count and the buttons. They keep to the sides, or above and below, and the field fits between.

use bevy::prelude::*;

use super::{picture_of, target, time};
use crate::{
    art::{self, Picture},
    play::{Action, Lens, Panel, Pointer, Screen, Tool, TrialRequest},
    sim::{
        raid::Herding,
        trial::{Ground, Trial},
    },
    ui::{lens::Covered, menu, widgets::*},
};

const FIGURE: egui::Vec2 = points(92.0, 26.0);

pub(in crate::ui) fn show(
    mut contexts: EguiContexts,
    (trial, pointer): (Res<Trial>, Res<Pointer>),
    (mut panel, mut lens, mut tool, mut covered): (
        ResMut<Panel>,
        ResMut<Lens>,
        ResMut<Tool>,
        ResMut<Covered>,
    ),
    mut requests: MessageWriter<TrialRequest>,
) -> Result {
    let (context, none) = (contexts.ctx_mut()?, egui::Vec2::ZERO);
    let window = context.content_rect();
    let is_tall = window.height() > window.width();
    let along_the_side = |ui: &mut Ui, contents: &mut dyn FnMut(&mut Ui)| {
        ui.spacing_mut().item_spacing = egui::Vec2::splat(5.0);
        if is_tall {
            beside(ui, contents)
        } else {
            drop(ui.vertical(contents))
        }
        ui.min_rect()
    };
    let corner = if is_tall { Align2::CENTER_TOP } else { Align2::LEFT_TOP };
    let figures = room::sign(context, "trial figures", corner, none, |ui| {
        card()
            .inner_margin(6)
            .show(ui, |ui| along_the_side(ui, &mut |ui| show_figures(ui, &trial, is_tall)))
            .response
            .rect
    });
    let corner = if is_tall { Align2::LEFT_BOTTOM } else { Align2::RIGHT_TOP };
    let buttons = anchored(context, "trial buttons", corner, none, |ui| {
        along_the_side(ui, &mut |ui| {
            if ui.add(menu::menu_button()).clicked() {
                *panel = Panel::Menu;
            }
            requests.write_batch(
                ui.add(Button::icon(art::ICON_RESET, "Again").key(Action::Again))
                    .clicked()
                    .then_some(TrialRequest::Restart),
            );
            lens.is_open ^= menu::has_room_for_the_lens(context, Screen::Trial)
                && is_first_click(&ui.add(menu::lens_button(&lens)));
        })
    });
    let mut show_tools = |ui: &mut Ui| {
        for (place, &carried) in trial.course().tools.iter().enumerate() {
            let (readiness, aim) =
                (trial.tools().readiness(carried, trial.ticks().into()), Tool::Aim(carried));
            let button = tool_button(ui, carried, readiness, *tool == aim, place);
            match pointer.last_on_field.filter(|_| pointer.is_finger()) {
                _ if !button.clicked() || readiness < 1.0 => {}
                Some(at) => drop(requests.write(TrialRequest::Use(place, at))),
                None => *tool = if *tool == aim && is_first_click(&button) { Tool::Hand } else { aim },
            }
        }
    };
    let corner = if is_tall { Align2::RIGHT_BOTTOM } else { Align2::LEFT_BOTTOM };
    let has_tools = !trial.course().tools.is_empty();
    let tools = has_tools
        .then(|| anchored(context, "trial tools", corner, none, |ui| along_the_side(ui, &mut show_tools)));
    covered.free = Some(if is_tall {
        window.with_min_y(figures.bottom() + 3.0).with_max_y(tools.unwrap_or(buttons).top() - 3.0)
    } else {
        window.with_min_x(figures.right() + 3.0).with_max_x(buttons.left() - 3.0)
    });
    Ok(())
}

fn show_figures(ui: &mut Ui, trial: &Trial, is_tall: bool) {
    let (course, score, ticks) = (trial.course(), trial.score(), trial.ticks());
    let medal = course.medals.medal_for(ticks).filter(|_| !is_cramped(ui.ctx()));
    let at_stake = match () {
        () if course.chart.has(Ground::Bed) => art::GOOD_CARROT,
        () if course.chart.has(Ground::King) => art::ICON_PRIZE,
        () => art::HEART,
    };
    let figures = [
        Some((art::ICON_TRIALS, time(ticks), "Seconds so far")),
        medal.map(|medal| {
            (picture_of(Some(medal)), target(course.medals.ticks_for(medal)), "The best medal that is left")
        }),
        (score.needed > 0).then(|| {
            (art::ICON_HUTCH, grouped(score.needed.saturating_sub(score.penned)), "Rabbits left to pen")
        }),
        course.chart.has(Ground::King).then(|| (art::CROWN, score.crowns.to_string(), "Shoves left to give")),
        course.has_slips().then(|| {
            (at_stake, (course.rules.slips + 1).saturating_sub(score.slips).to_string(), "Slips left")
        }),
    ];
    let share = (room::window(ui.ctx()).width() - 12.0) / figures.iter().flatten().count() as f32 - 5.0;
    let width = match () {
        () if is_cramped(ui.ctx()) => 70.0,
        () if is_tall => share.min(FIGURE.x),
        () => FIGURE.x,
    };
    for (portrait, text, meaning) in figures.into_iter().flatten() {
        show_figure(ui, portrait, &text, meaning, width);
    }
}

/// In a box of its own, so that nothing moves as the numbers run.
fn show_figure(ui: &mut Ui, portrait: Picture, text: &str, meaning: &str, width: f32) {
    let (area, response) = ui.allocate_exact_size(points(width, FIGURE.y), egui::Sense::hover());
    response.widget_info(|| {
        egui::WidgetInfo::labeled(egui::WidgetType::Label, true, format!("{meaning}: {text}"))
    });
    let side = FIGURE.y.min(width * 0.3);
    paint_picture(ui.painter(), portrait, area.with_max_x(area.min.x + side), egui::Color32::WHITE);
    let font = egui::FontId::proportional(if width < 80.0 { 14.0 } else { 17.0 });
    ui.painter().text(area.left_center() + points(side + 4.0, 0.0), Align2::LEFT_CENTER, text, font, INK);
}
