//! The cards that stop the game: time away, a raid's summary, the dawn upgrade and the county fair.

use bevy::prelude::*;

use super::{Desk, from_the_right, list_item};
use crate::{
    game::{Absence, Ask},
    sim::{
        TICKS_PER_SECOND,
        content::{Good, Goods, Id, Upgrade},
        farm::{Command, Farm},
        raid::{Score, Summary},
    },
    ui::{Panel, widgets::*},
};

/// A card takes no click for this long, so that the end of a swipe cannot answer it.
const DEAF_SECONDS: f32 = 0.5;

pub(super) enum News<'a> {
    Away(u64, &'a Goods),
    Raid(&'a Summary),
    Fair(&'a Score),
    Dawn(&'a [Id<Upgrade>]),
}

impl<'a> News<'a> {
    pub fn next(farm: &'a Farm, absence: &'a Absence) -> Option<Self> {
        let nights = farm.nights();
        (absence.unread.as_ref().map(|(ticks, waiting)| Self::Away(*ticks, waiting)))
            .or(nights.summary.as_ref().map(Self::Raid))
            .or(nights.fair.as_ref().map(Self::Fair))
            .or((!nights.offer.is_empty()).then_some(Self::Dawn(&nights.offer)))
    }
}

pub(super) fn show(
    mut contexts: EguiContexts,
    farm: Res<Farm>,
    mut absence: ResMut<Absence>,
    mut desk: Desk,
    time: Res<Time<Real>>,
    mut age: Local<f32>,
) -> Result {
    let context = contexts.ctx_mut()?;
    let Some(news) = News::next(&farm, &absence).filter(|_| *desk.panel == Panel::None) else {
        *age = 0.0;
        return Ok(());
    };
    *age += time.delta_secs();
    let (picture, title, width) = match news {
        News::Away(..) => ("icon_clock", "Welcome back".into(), 360.0),
        News::Raid(summary) if summary.penned >= summary.rabbits => {
            ("icon_trophy", "Every rabbit penned!".into(), 360.0)
        }
        News::Raid(_) => ("icon_moon", "The raid is over".into(), 360.0),
        News::Fair(_) => ("icon_trophy", "The county fair".into(), 440.0),
        News::Dawn(_) => ("icon_sun", format!("Day {}: choose an upgrade", farm.clock().day()), 600.0),
    };
    let (mut command, mut is_read) = (None, false);
    Dialog::new(picture, &title, width).insistent().show(context, |ui| {
        match news {
            News::Away(ticks, waiting) => show_absence(ui, ticks, waiting),
            News::Raid(summary) => show_summary(ui, summary),
            News::Fair(score) => show_score(ui, score),
            News::Dawn(offer) => return command = show_offer(ui, &farm, offer),
        }
        is_read = ui
            .add(Push::text("Back to the farm").inviting(true).at_least(ui.available_width(), TARGET))
            .clicked();
    });
    if *age >= DEAF_SECONDS && (is_read || command.is_some()) {
        *age = 0.0;
        let is_the_farms = is_read && absence.unread.take().is_none();
        desk.asks.write_batch(command.or(is_the_farms.then_some(Command::Dismiss)).map(Ask));
    }
    Ok(())
}

fn line(ui: &mut Ui, name: &str, label: &str, value: String) {
    list_item(ui, |ui| {
        picture(ui, name, 34.0);
        ui.label(label);
        from_the_right(ui, |ui| drop(ui.label(RichText::new(value + " ").size(18.0))));
    });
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

fn show_summary(ui: &mut Ui, summary: &Summary) {
    line(
        ui,
        "icon_hutch",
        "Rabbits penned",
        format!("{} of {}", grouped(summary.penned), grouped(summary.rabbits)),
    );
    line(ui, &Good::coins().picture(), "Bounties", grouped(summary.coins));
    line(ui, "rabbit_common_eat", "Crops eaten", format!("{} of {}", summary.eaten, summary.crops));
    if summary.penned * 2 < summary.rabbits {
        ui.label(RichText::new("Get behind a rabbit, with the hutch on its far side.").small().weak());
    }
}

fn show_score(ui: &mut Ui, score: &Score) {
    row(ui, 100.0, |ui| {
        picture(ui, "fair_tent", 110.0);
        ui.vertical(|ui| {
            ui.add_space(18.0);
            ui.heading(score.ribbon());
            ui.label(format!("{} points. The farm is yours to keep.", grouped(score.total())));
        });
    });
    for ((label, count, points), name) in
        score.lines().into_iter().zip(["good_coins", "icon_hutch", "good_bread", "icon_star"])
    {
        line(ui, name, &format!("{label}: {}", grouped(count)), grouped(points));
    }
}

fn show_offer(ui: &mut Ui, farm: &Farm, offer: &[Id<Upgrade>]) -> Option<Command> {
    let mut choice = None;
    ui.columns(offer.len(), |columns| {
        for (ui, &upgrade) in columns.iter_mut().zip(offer) {
            well().show(ui, |ui| {
                ui.vertical_centered(|ui| {
                    picture(ui, &upgrade.picture(), 64.0);
                    let picks = farm.estate().upgrades.get(&upgrade).map(|picks| format!(" {}", picks + 1));
                    ui.label(
                        RichText::new(format!("{}{}", upgrade.label, picks.unwrap_or_default())).size(17.0),
                    );
                    ui.vertical_centered(|ui| {
                        ui.set_min_height(54.0);
                        ui.label(RichText::new(&upgrade.about).size(13.0).weak());
                    });
                    if ui
                        .add(Push::text("Choose").inviting(true).at_least(ui.available_width(), TARGET))
                        .clicked()
                    {
                        choice = Some(Command::Pick(upgrade));
                    }
                });
            });
        }
    });
    let weather = farm.nights().weather;
    ui.label(
        RichText::new(format!(
            "Tonight: {}. {} Look out for the {}.",
            weather.label,
            weather.about,
            farm.nights().featured.label.to_lowercase()
        ))
        .small()
        .weak(),
    );
    choice
}
