//! The card of settings.

use bevy::prelude::*;

use super::{menu::item_width, widgets::*};
use crate::{
    art,
    play::{Panel, Settings},
};

/// An iPhone's browser cannot.
fn can_fill_screen() -> bool {
    #[cfg(target_arch = "wasm32")]
    return crate::host::can_fill_screen();
    #[cfg(not(target_arch = "wasm32"))]
    true
}

pub(super) fn show(
    mut contexts: EguiContexts,
    mut panel: ResMut<Panel>,
    mut settings: ResMut<Settings>,
    mut draft: Local<Option<Settings>>,
) -> Result {
    let context = contexts.ctx_mut()?;
    let mut edited = draft.take().unwrap_or_else(|| settings.clone());
    let closed = Dialog::new(art::ICON_SETTINGS, "Settings", 420.0).show(context, |ui| {
        ui.spacing_mut().interact_size.y = 34.0;
        // First, so that whoever has made the panels too large finds the way back at once.
        show_slider(ui, "Panel size", &mut edited.ui_scale, Settings::UI_SCALES);
        show_slider(ui, "Sounds", &mut edited.sound, 0.0..=1.0);
        show_slider(ui, "Music", &mut edited.music, 0.0..=1.0);
        show_slider(ui, "Game speed", &mut edited.game_speed, Settings::GAME_SPEEDS);
        show_slider(ui, "Stick speed", &mut edited.stick_speed, Settings::STICK_SPEEDS);
        let width = item_width(ui);
        let switches = [
            Some(("Mute", &mut edited.muted)),
            can_fill_screen().then_some(("Full screen", &mut edited.full_screen)),
            Some(("Reduced motion", &mut edited.reduced_motion)),
            Some(("Swap sticks", &mut edited.swap_sticks)),
        ];
        ui.horizontal_wrapped(|ui| {
            for (text, is_on) in switches.into_iter().flatten() {
                let switch = if *is_on { Button::new(art::ICON_CHECK, text) } else { Button::text(text) };
                *is_on ^= ui.add(switch.chosen(*is_on).at_least(width, TARGET)).clicked();
            }
        });
        super::farm::calendar::choose_difficulty(ui, &mut edited.difficulty);
    });
    // Resizing the panels under a slider that is being dragged would make it run away.
    if context.dragged_id().is_some() {
        *draft = Some(edited);
    } else {
        settings.set_if_neq(edited);
    }
    if closed {
        *panel = Panel::None;
    }
    Ok(())
}

fn show_slider(ui: &mut Ui, name: &str, value: &mut f32, range: std::ops::RangeInclusive<f32>) {
    let text = format!("{name} {:.0}%", *value * 100.0);
    let slider =
        egui::Slider::new(value, range).step_by(0.05).clamping(egui::SliderClamping::Edits).show_value(false);
    if is_tight(ui.ctx()) {
        ui.label(text);
        ui.spacing_mut().slider_width = ui.available_width() - 4.0;
        ui.add(slider);
    } else {
        ui.spacing_mut().slider_width = ui.available_width() - 156.0;
        ui.add(slider.text(text));
    }
}
