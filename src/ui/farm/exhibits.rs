//! Choosing what to show at the fair.

use super::PanelActions;
use crate::{
    sim::{
        content::{Good, Id, fair},
        fair::exhibits::{class_of, entry_fee, tables},
        farm::{Farm, FarmCommand},
    },
    ui::widgets::*,
};

pub(super) fn show(ui: &mut Ui, farm: &Farm, actions: &mut PanelActions) {
    let (entered, clock, estate, tuning) = (farm.fair(), farm.clock(), farm.estate(), &fair().exhibits);
    ui.label(format!(
        "You have {} tables, each for {} of one thing and each from a different machine. Dearer goods score more.",
        tables(estate),
        tuning.count
    ));
    if let Some(fancy) = entered.fancy(clock) {
        let about = format!(
            "It scores {} times as much this year. {}, from level {}.",
            tuning.fancy,
            fancy.source(),
            fancy.level
        );
        entry(
            ui,
            fancy.picture(),
            &format!("The judges have a weakness: {}", fancy.label.to_lowercase()),
            &about,
            |_| {},
        );
    }
    let mut goods: Vec<_> =
        Id::<Good>::all().filter(|&good| good.level <= estate.level && class_of(good).is_some()).collect();
    goods.sort_by_cached_key(|&good| std::cmp::Reverse(entered.points_for(good, clock, estate)));
    for good in goods {
        let about =
            format!("{} · {} points", good.source(), grouped(entered.points_for(good, clock, estate)));
        let is_entered = entered.exhibits.contains(&good);
        let offer = |ui: &mut Ui| match entered.gain_from(good, clock, estate) {
            Ok(gain) => {
                let (text, can_pay) =
                    (format!("Enter: +{}", grouped(gain)), estate.can_afford(&entry_fee(good)));
                actions.offer(
                    ui,
                    Button::text(&text).inviting(can_pay).dimmed(!can_pay),
                    FarmCommand::Exhibit(good),
                );
                amounts(ui, &entry_fee(good), Some(&estate.stock));
            }
            Err(_) => drop(ui.label(
                RichText::new(if is_entered { "Entered " } else { "No better " }).color(if is_entered {
                    INK
                } else {
                    FAINT
                }),
            )),
        };
        section(ui, if is_entered { GOLD.lerp_to_gamma(CREAM, 0.4) } else { SAND }, |ui| {
            both_ends(ui, 420.0, |ui| captioned(ui, good.picture(), 40.0, &good.label, &about), offer);
        });
    }
}
