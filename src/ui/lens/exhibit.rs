//! The Gallery's buttons: the next edge, reset, and driving a vehicle.

use bevy::prelude::*;

use crate::{
    art,
    fsm::name_of,
    play::{Action, GalleryRequest, Selection},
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
    let Some(exhibit) = selection.on_farm() else { return Ok(()) };
    let mut strip = |name, buttons: Vec<(Button, GalleryRequest)>| {
        anchored(context, name, Align2::RIGHT_BOTTOM, egui::Vec2::ZERO, |ui| {
            beside(ui, |ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                requests.write_batch(
                    buttons
                        .into_iter()
                        .filter_map(|(button, request)| ui.add(button).clicked().then_some(request)),
                );
            });
        });
    };
    let text = with_key(context, "Next", Some(Action::NextEdge).filter(|_| !is_narrow(context)));
    let next = Button::new(art::ICON_STEP, &text).inviting(true);
    strip(
        "exhibit",
        vec![
            (Button::icon(art::ICON_RESET, "Reset").key(Action::Again), GalleryRequest::Reset),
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
