//! Telling the player when a farm cannot be opened or saved, and what they can do about it.

use bevy::prelude::*;

use super::{saved_farms::level_and_day, widgets::*};
use crate::{
    art,
    play::{Autosave, Cabinet, Files, Leave, OpenFarm, Panel, SavedFarms, Trouble},
    sim::farm::Farm,
};

pub(super) fn warn_while_unsaved(
    mut contexts: EguiContexts,
    autosave: Res<Autosave>,
    (mut farms, mut panel): (ResMut<SavedFarms>, ResMut<Panel>),
) -> Result {
    if autosave.failure().is_none() {
        return Ok(());
    }
    let context = contexts.ctx_mut()?;
    anchored(
        context,
        "unsaved",
        if is_stubby(context) { Align2::LEFT_TOP } else { Align2::RIGHT_TOP },
        points(0.0, if is_cramped(context) { 0.0 } else { 52.0 }),
        |ui| {
            card().stroke((3.0, BARN)).inner_margin(4).show(ui, |ui| {
                row(ui, TARGET, |ui| {
                    let rescue = if is_cramped(context) || is_stubby(context) {
                        Button::icon(art::ICON_SAVE, "Your farm is not being saved").badge("!")
                    } else {
                        let warning = RichText::new(" Your farm is not\n being saved").color(ALARM);
                        ui.add(egui::Label::new(warning).extend());
                        Button::new(art::ICON_SAVE, "Rescue")
                    };
                    if ui.add(rescue).clicked() {
                        farms.complain(Trouble::Unsaved(None), &mut panel);
                    }
                });
            });
        },
    );
    Ok(())
}

pub(super) fn explain(
    mut contexts: EguiContexts,
    (autosave, farm, cabinet): (Res<Autosave>, Option<Res<Farm>>, Res<Cabinet>),
    (farms, mut files, mut panel): (Res<SavedFarms>, ResMut<Files>, ResMut<Panel>),
    (mut openings, mut leaving): (MessageWriter<OpenFarm>, MessageWriter<Leave>),
) -> Result {
    let Some(trouble) = &farms.trouble else { return Ok(()) };
    let title = match trouble {
        Trouble::Unsaved(_) => "The farm is not saved",
        Trouble::NotReplaced(_) => "Nothing was changed",
        _ => "The farm did not open",
    };
    let closed = Dialog::new(art::ICON_WARNING, title, 440.0).show(contexts.ctx_mut()?, |ui| {
        let offer = |ui: &mut Ui, text: &str, is_best| ui.add(Button::text(text).inviting(is_best).filling(ui)).clicked();
        match trouble {
            Trouble::InUse => {
                ui.label("It is open in another window or tab. Close that one, and it can be played here.");
                openings.write_batch(offer(ui, "Try again", true).then_some(OpenFarm::Continue));
            }
            Trouble::Storage(why) => {
                ui.label(format!("Storage is not working: {why}."));
                openings.write_batch(offer(ui, "Try again", true).then_some(OpenFarm::Continue));
                openings.write_batch(offer(ui, "Play a new farm without saving", false).then_some(OpenFarm::PlayUnsaved));
            }
            Trouble::Refused { why, last_good } => {
                ui.label(format!("The save in {} cannot be used, because {why}. Whatever you choose, nothing is thrown away.", farms.place()));
                if let Some(save) = last_good && offer(ui, &format!("Open the last good save: {}", level_and_day(save)), true) {
                    openings.write(OpenFarm::Adopt(save.clone(), None));
                }
                if offer(ui, "Import a farm", false) {
                    files.import_farm();
                }
                openings.write_batch(offer(ui, "Start a new farm", false).then_some(OpenFarm::StartAfresh));
            }
            Trouble::NotReplaced(why) => {
                ui.label(format!("The farm that you have could not be kept beside another, so it is still your farm. The reason: {why}."));
            }
            Trouble::Unsaved(way_out) => {
                ui.label(autosave.failure().map_or("Saving works again.".into(), |why| {
                    format!("The reason: {why}. Export the farm, or you will lose what is not saved.")
                }));
                if let Some(farm) = &farm && offer(ui, "Export it", true) {
                    files.export_farm(farm, &cabinet);
                }
                let text = if *way_out == Some(Leave::QuitUnsaved) { "Quit without saving" } else { "Leave without saving" };
                leaving.write_batch(way_out.filter(|_| offer(ui, text, false)));
            }
        }
        // They can be opened, or deleted to make room.
        if !farms.previous.is_empty() && !matches!(trouble, Trouble::InUse) && offer(ui, "Previous farms", false) {
            *panel = Panel::PreviousFarms;
        }
    });
    if closed {
        *panel = Panel::None;
    }
    Ok(())
}
