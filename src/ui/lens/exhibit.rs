//! The Gallery's buttons: the next edge, reset, and driving a vehicle.

use bevy::prelude::*;

use crate::{
    art,
    fsm::name_of,
    play::{GalleryRequest, Selection},
    sim::{
        farm::Farm,
        traffic::{Load, Run, Stop, TurnAround, Unload, Vehicle},
    },
    ui::widgets::*,
};

pub(in crate::ui) fn show(
    mut contexts: EguiContexts,
    selection: Res<Selection>,
    farm: Res<Farm>,
    mut requests: MessageWriter<GalleryRequest>,
) -> Result {
    let context = contexts.ctx_mut()?;
    // Space steps the exhibit, so it must not also press whichever button Tab last reached.
    context.memory_mut(|memory| memory.stop_text_input());
    let Some(exhibit) = selection.on_farm() else { return Ok(()) };
    let mut strip = |name, buttons: Vec<(Button, GalleryRequest)>| {
        anchored(context, name, Align2::RIGHT_BOTTOM, egui::Vec2::ZERO, |ui| {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                requests.write_batch(
                    buttons
                        .into_iter()
                        .filter_map(|(button, request)| ui.add(button).clicked().then_some(request)),
                );
            });
        });
    };
    let next =
        Button::new(art::ICON_STEP, if is_narrow(context) { "Next" } else { "Next (Space)" }).inviting(true);
    strip(
        "exhibit",
        vec![
            (Button::icon(art::ICON_RESET, "Reset (R)"), GalleryRequest::Reset),
            (next, GalleryRequest::Next),
        ],
    );
    if farm.world().get::<Vehicle>(exhibit).is_some() {
        let states = [
            ("Stop", name_of::<Stop>()),
            ("Run", name_of::<Run>()),
            ("Turn", name_of::<TurnAround>()),
            ("Load", name_of::<Load>()),
            ("Unload", name_of::<Unload>()),
        ];
        strip(
            "driving",
            states.map(|(text, state)| (Button::text(text), GalleryRequest::Drive(state))).into(),
        );
    }
    Ok(())
}
