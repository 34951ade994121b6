//! The cards that stop the game: time away, a raid's summary and the dawn upgrade.

use bevy::prelude::*;

use super::{calendar, summary};
use crate::{
    art::{self, Picture},
    play::{Absence, News},
    sim::{
        TICKS_PER_SECOND,
        content::{Goods, Id, Upgrade},
        farm::{Farm, FarmCommand},
    },
    ui::widgets::*,
};

pub(in crate::ui) fn show(
    mut contexts: EguiContexts,
    farm: Res<Farm>,
    mut absence: ResMut<Absence>,
    mut requests: MessageWriter<FarmCommand>,
) -> Result {
    let Some(news) = News::next(&farm, &absence) else { return Ok(()) };
    let (picture, title, width) = match news {
        News::Away(..) => (art::ICON_CLOCK, "Welcome back".into(), 360.0),
        News::Raid(tally) => (tally.night.picture().into(), summary::title(tally), 400.0),
        News::Fair(_) => return Ok(()),
        News::Dawn(_) => (art::ICON_SUN, format!("Day {}: choose an upgrade", farm.clock().day()), 680.0),
    };
    let dialog = Dialog::new(picture, &title, width);
    let dialog = if let News::Dawn(_) = news {
        dialog.insistent()
    } else {
        dialog.closed_by(if farm.fair().verdict.is_some() { "On to the fair" } else { "Back to the farm" })
    };
    let is_read = dialog.show(contexts.ctx_mut()?, |ui| match news {
        News::Away(ticks, waiting) => show_absence(ui, ticks, waiting),
        News::Raid(tally) => summary::show(ui, &farm, tally),
        News::Fair(_) => {}
        News::Dawn(offer) => drop(requests.write_batch(show_offer(ui, &farm, offer).map(FarmCommand::Pick))),
    });
    if is_read && absence.unread.take().is_none() {
        requests.write(FarmCommand::Dismiss);
    }
    Ok(())
}

pub(super) fn line(ui: &mut Ui, icon: impl Into<Picture>, label: &str, value: String) {
    let start = |ui: &mut Ui| {
        picture(ui, icon, 34.0);
        ui.label(label);
    };
    list_item(ui, 0.0, start, |ui| drop(ui.label(RichText::new(value).size(18.0))));
}

fn show_absence(ui: &mut Ui, ticks: u64, waiting: &Goods) {
    let minutes = ticks / u64::from(60 * TICKS_PER_SECOND);
    let time = if (1..60).contains(&minutes) { format!("{minutes} min") } else { duration(ticks) };
    ui.label(format!("You were away for {time}. The rabbits waited."));
    if !waiting.is_empty() {
        ui.label(RichText::new("Ready to collect:").weak());
        ui.horizontal_wrapped(|ui| amounts(ui, waiting, None));
    }
}

fn show_offer(ui: &mut Ui, farm: &Farm, offer: &[Id<Upgrade>]) -> Option<Id<Upgrade>> {
    let mut choice = None;
    let mut choose = |ui: &mut Ui, upgrade, width| {
        if ui.add(Button::text("Choose").inviting(true).at_least(width, TARGET)).clicked() {
            choice = Some(upgrade);
        }
    };
    let describe = |ui: &mut Ui, upgrade: Id<Upgrade>| {
        let picks = farm.estate().upgrades.get(&upgrade).map(|picks| format!(" {}", picks + 1));
        ui.label(RichText::new(format!("{}{}", upgrade.label, picks.unwrap_or_default())).size(17.0));
        ui.label(RichText::new(&upgrade.about).size(13.0).weak());
    };
    if is_narrow(ui.ctx()) {
        for &upgrade in offer {
            let start = |ui: &mut Ui| {
                picture(ui, upgrade.picture(), 44.0);
                ui.vertical(|ui| describe(ui, upgrade));
            };
            list_item(ui, 0.0, start, |ui| choose(ui, upgrade, 0.0));
        }
    } else {
        ui.columns(offer.len(), |columns| {
            for (ui, &upgrade) in columns.iter_mut().zip(offer) {
                well().fill(if upgrade.rare { GOLD.lerp_to_gamma(CREAM, 0.5) } else { SAND }).show(
                    ui,
                    |ui| {
                        ui.vertical_centered(|ui| {
                            let side = if is_short(ui.ctx()) { 36.0 } else { 64.0 };
                            ui.set_min_height(side + 100.0);
                            picture(ui, upgrade.picture(), side);
                            describe(ui, upgrade);
                        });
                        choose(ui, upgrade, ui.available_width());
                    },
                );
            }
        });
    }
    calendar::show_tonight(ui, farm);
    choice
}
