//! Telling the player when a farm cannot be opened or saved, and what they can do about it.

use bevy::prelude::*;

use super::{Pass, files::Files, widgets::*};
use crate::{
    game::{Gate, Keeper, Knock, Screen, Trouble},
    sim::farm::Farm,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        (
            warn_while_unsaved.in_set(Pass::Screen).run_if(in_state(Screen::Farm)),
            explain_trouble.after(Pass::Dialogs),
        ),
    );
}

fn warn_while_unsaved(
    mut contexts: EguiContexts,
    keeper: Res<Keeper>,
    farm: Res<Farm>,
    mut files: ResMut<Files>,
) -> Result {
    let Some(failure) = keeper.failure() else { return Ok(()) };
    anchored(contexts.ctx_mut()?, "unsaved", Align2::RIGHT_TOP, points(0.0, 52.0), |ui| {
        card().stroke((3.0, BARN)).show(ui, |ui| {
            ui.set_width(230.0);
            ui.label(RichText::new("Your farm is not being saved").color(BARN));
            ui.small(format!("The reason: {failure}."));
            if ui.add(Push::new("icon_save", "Export it")).clicked() {
                files.export_farm(&farm);
            }
        });
    });
    Ok(())
}

fn explain_trouble(
    mut contexts: EguiContexts,
    (keeper, farm): (Res<Keeper>, Option<Res<Farm>>),
    (mut gate, mut files, mut screen): (ResMut<Gate>, ResMut<Files>, ResMut<NextState<Screen>>),
    mut knocks: MessageWriter<Knock>,
) -> Result {
    let Some(trouble) = &gate.trouble else { return Ok(()) };
    let title = if farm.is_some() { "The farm was not saved" } else { "The farm did not open" };
    let mut has_left = false;
    let closed = Dialog::new("icon_warning", title, 420.0).show(contexts.ctx_mut()?, |ui| {
        let mut offer = |ui: &mut Ui, text: &str, knock: Knock| {
            if ui.add(Push::text(text).inviting(matches!(knock, Knock::Continue | Knock::Adopt(_)))).clicked()
            {
                knocks.write(knock);
            }
        };
        match (trouble, &farm) {
            (Trouble::InUse, _) => {
                ui.label("It is open in another window or tab. Close that one, and it can be played here.");
                offer(ui, "Try again", Knock::Continue);
            }
            (Trouble::Refused { why, last_good }, _) => {
                ui.label(format!(
                    "The save cannot be used, because {why}. Whatever you choose, nothing is thrown away."
                ));
                if let Some(save) = last_good {
                    let text = format!(
                        "Open the last good save: level {}, day {}",
                        save.farm.estate.level,
                        save.farm.clock.day()
                    );
                    offer(ui, &text, Knock::Adopt(save.clone()));
                }
                offer(ui, "Start a new farm", Knock::StartAfresh);
            }
            (Trouble::Storage(why), None) => {
                ui.label(format!("Storage is not working: {why}."));
                offer(ui, "Try again", Knock::Continue);
                offer(ui, "Play a new farm without saving", Knock::PlayUnsaved);
            }
            (Trouble::Storage(why), Some(farm)) => {
                ui.label(format!("The reason: {why}. Export the farm, or you will lose what is not saved."));
                if ui.add(Push::new("icon_save", "Export it").inviting(true)).clicked() {
                    files.export_farm(farm);
                }
                has_left = ui.add(Push::text("Leave without saving")).clicked();
            }
        }
    });
    if has_left {
        keeper.abandon();
        screen.set(Screen::Title);
    }
    gate.trouble.take_if(|_| closed || has_left);
    Ok(())
}
