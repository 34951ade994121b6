//! Previous farms, and the questions that come before one farm replaces another or is deleted.

use bevy::prelude::*;
use chrono::{DateTime, Local};

use super::widgets::*;
use crate::{
    art,
    play::{Notice, OpenFarm, Panel, SavedFarms},
    storage::{Kept, save::Save},
};

pub(super) fn show(
    mut contexts: EguiContexts,
    (mut farms, mut panel): (ResMut<SavedFarms>, ResMut<Panel>),
    (mut openings, mut notices): (MessageWriter<OpenFarm>, MessageWriter<Notice>),
) -> Result {
    let context = contexts.ctx_mut()?;
    match *panel {
        Panel::PreviousFarms => show_list(context, &mut farms, &mut panel),
        Panel::DeleteFarm(number) => {
            let about =
                farms.previous.iter().find(|kept| kept.number == number).map(describe).unwrap_or_default();
            let question = format!("{}\n{}\nIt cannot be brought back.", about.0, about.1);
            let Some(agreed) = ask(context, "Delete this farm?", &question, "Delete it") else {
                return Ok(());
            };
            let failure = agreed.then(|| farms.delete(number).err()).flatten();
            notices.write_batch(failure.map(|why| Notice::warning(format!("It was not deleted: {why}"))));
            *panel = Panel::PreviousFarms;
        }
        Panel::ReplaceFarm => {
            let (title, answer) = match &farms.unconfirmed {
                Some(OpenFarm::Adopt(save, _)) => ("Change farms?", format!("Open {}", level_and_day(save))),
                _ => ("Start a new farm?", "Start afresh".into()),
            };
            let promise = "The farm that you have now is kept. Previous farms, in the menu, brings it back.";
            let Some(agreed) = ask(context, title, promise, &answer) else { return Ok(()) };
            openings.write_batch(farms.unconfirmed.take().filter(|_| agreed));
            *panel = Panel::None;
        }
        _ => {}
    }
    Ok(())
}

/// `None` until it is answered.
fn ask(context: &egui::Context, title: &str, question: &str, yes: &str) -> Option<bool> {
    let mut answer = None;
    let closed = Dialog::new(art::ICON_BARN, title, 380.0).show(context, |ui| {
        ui.label(question);
        for (button, agrees) in [(Button::text(yes).inviting(true), true), (Button::text("Cancel"), false)] {
            if ui.add(button.filling(ui)).clicked() {
                answer = Some(agrees);
            }
        }
    });
    answer.or(closed.then_some(false))
}

pub(super) fn level_and_day(save: &Save) -> String {
    format!("level {}, day {}", save.farm.estate.level, save.farm.clock.day())
}

/// A line that names it, and one more.
fn describe(kept: &Kept) -> (String, String) {
    match &kept.save {
        Ok(save) => {
            let saved = DateTime::from_timestamp_millis(save.saved_at.min(i64::MAX as u64) as i64);
            let when = saved.map_or(String::new(), |saved| {
                saved.with_timezone(&Local).format(" · %-d %b %Y, %H:%M").to_string()
            });
            (
                format!("Farm {}: {}", kept.number, level_and_day(save)),
                format!("{} coins{when}", grouped(save.farm.estate.coins())),
            )
        }
        Err(why) => (format!("Farm {} cannot be opened", kept.number), format!("The reason: {why}.")),
    }
}

fn show_list(context: &egui::Context, farms: &mut SavedFarms, panel: &mut Panel) {
    let mut chosen = None;
    let closed = Dialog::new(art::ICON_RESET, "Previous farms", 460.0).show(context, |ui| {
        for kept in &farms.previous {
            let (name, more) = describe(kept);
            let about = |ui: &mut Ui| {
                ui.vertical(|ui| {
                    ui.spacing_mut().item_spacing.y = 2.0;
                    ui.label(name);
                    ui.label(RichText::new(more).small().weak());
                });
            };
            list_item(ui, 0.0, about, |ui| {
                if ui.add(Button::icon(art::ICON_TRASH, "Delete")).clicked() {
                    *panel = Panel::DeleteFarm(kept.number);
                }
                if let Ok(save) = &kept.save
                    && ui.add(Button::text("Open")).clicked()
                {
                    chosen = Some(OpenFarm::Adopt(Box::new(save.clone()), Some(kept.number)));
                }
            });
        }
        if farms.previous.is_empty() {
            ui.label(RichText::new("There are none.").weak());
        }
    });
    if let Some(opening) = chosen {
        farms.propose(opening, panel);
    } else if closed {
        *panel = Panel::None;
    }
}
