//! The Meadow's card: who is doing what, how many there are, and what a click drops.

use bevy::prelude::*;

use super::widgets::*;
use crate::{
    art,
    fsm::StateEnum,
    play::{Action, Brush, Lens, MeadowRequest, Tour, Viewport},
    sim::{meadow::Meadow, rabbit::RabbitState},
};

const MOST_BY_SLIDER: u32 = 1_000_000;
/// Up to this crowd, the field follows the slider while it is dragged.
const LIVE_UP_TO: u32 = 20_000;

pub(super) fn show(
    mut contexts: EguiContexts,
    (meadow, lens, tour, viewport): (Res<Meadow>, Res<Lens>, Res<Tour>, Res<Viewport>),
    mut brush: ResMut<Brush>,
    mut requests: MessageWriter<MeadowRequest>,
    mut dragged_to: Local<Option<u32>>,
) -> Result {
    let context = contexts.ctx_mut()?;
    // On a phone, the lens and these together would leave no field.
    if tour.index.is_some() || (lens.is_open && is_small(context)) {
        return Ok(());
    }
    let census = meadow.census().map(|count| count as u32);
    anchored(context, "meadow", Align2::LEFT_TOP, egui::Vec2::ZERO, |ui| {
        card().show(ui, |ui| {
            ui.set_width(ui.available_width().min(if is_cramped(context) { 200.0 } else { 292.0 }));
            if !is_cramped(context) {
                show_census(ui, census);
            }
            let mut crowd = dragged_to.unwrap_or(census.iter().sum());
            ui.spacing_mut().slider_width = ui.available_width() - 92.0;
            let slider = egui::Slider::new(&mut crowd, 1..=MOST_BY_SLIDER)
                .logarithmic(true)
                .clamping(egui::SliderClamping::Edits);
            let slider = slider
                .custom_formatter(|count, _| grouped(count as u64))
                .custom_parser(|text| text.replace([',', ' '], "").parse().ok());
            let slider = ui.add(slider.update_while_editing(false)).on_hover_text("How many rabbits");
            *dragged_to = slider.dragged().then_some(crowd);
            if slider.drag_stopped() || (slider.changed() && (!slider.dragged() || crowd <= LIVE_UP_TO)) {
                requests.write(MeadowRequest::Crowd(crowd));
            }
            if viewport.has_specks() && !is_cramped(context) {
                ui.small("Orange: many are eating. Stars: some are fleeing.");
            }
        });
    });
    anchored(context, "brushes", Align2::RIGHT_BOTTOM, egui::Vec2::ZERO, |ui| {
        ui.vertical(|ui| {
            let side = if is_cramped(context) { TARGET } else { 54.0 };
            for (choice, picture, text, action) in [
                (Brush::Carrots, art::GOOD_CARROT, "Drop carrots", Action::Slot1),
                (Brush::Rabbits, art::ICON_RABBIT, "Drop rabbits", Action::Slot2),
            ] {
                if ui
                    .add(
                        Button::icon(picture, text).key(action).chosen(*brush == choice).at_least(side, side),
                    )
                    .clicked()
                {
                    *brush = choice;
                }
            }
        });
    });
    Ok(())
}

fn show_census(ui: &mut Ui, census: [u32; 4]) {
    ui.columns(census.len(), |columns| {
        for ((ui, state), count) in columns.iter_mut().zip(RabbitState::DIAGRAM.states).zip(census) {
            ui.vertical_centered(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                picture(ui, format!("rabbit_white_{}", state.to_lowercase()), 36.0);
                ui.add(egui::Label::new(grouped(count)).extend());
                ui.label(RichText::new(*state).small().weak());
            });
        }
    });
}
