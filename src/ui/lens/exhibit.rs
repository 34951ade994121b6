//! The Gallery's buttons: the next edge, reset, and driving a vehicle.

use bevy::prelude::*;

use crate::{
    game::Screen,
    input::Selection,
    sim::{farm::Farm, gallery::Gallery, vehicle::Vehicle},
    ui::{Pass, toasts::Toast, widgets::*},
};

const DRIVING: [(&str, &str); 5] =
    [("Stop", "Stop"), ("Run", "Run"), ("Turn round", "TurnAround"), ("Load", "Load"), ("Unload", "Unload")];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        show_buttons.in_set(Pass::Screen).run_if(in_state(Screen::Gallery)),
    );
}

fn show_buttons(
    mut contexts: EguiContexts,
    selection: Res<Selection>,
    mut gallery: ResMut<Gallery>,
    mut farm: ResMut<Farm>,
    mut toasts: MessageWriter<Toast>,
) -> Result {
    let context = contexts.ctx_mut()?;
    // Space steps the exhibit, so it must not also press whichever button Tab last reached.
    context.memory_mut(|memory| memory.stop_text_input());
    let Some(exhibit) = selection.on_farm() else { return Ok(()) };
    anchored(context, "exhibit", Align2::RIGHT_BOTTOM, egui::Vec2::ZERO, |ui| {
        ui.horizontal(|ui| {
            if farm.world().get::<Vehicle>(exhibit).is_some() {
                for (_, state) in DRIVING.into_iter().filter(|(text, _)| ui.add(Push::text(text)).clicked()) {
                    toasts.write_batch(
                        gallery
                            .drive(&mut farm, exhibit, state)
                            .err()
                            .map(|why| Toast::new("icon_warning", why.to_string())),
                    );
                }
            }
            if ui.add(Push::icon("icon_reset", "Reset (R)")).clicked() {
                gallery.reset(&mut farm, exhibit);
            }
            if ui.add(Push::new("icon_step", "Next (Space)").inviting(true)).clicked() {
                gallery.step(&mut farm, exhibit);
            }
        });
    });
    Ok(())
}
