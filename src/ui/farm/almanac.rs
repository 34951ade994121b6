//! The almanac: the goods, recipes, breeds and upgrades that this farm has met.

use super::{from_the_right, list_item, tabs};
use crate::{
    sim::{
        content::{Breed, Good, Id, Kind, economy},
        farm::{Estate, Farm},
        tick::ticks,
    },
    ui::widgets::*,
};

pub(super) fn show(context: &egui::Context, farm: &Farm) -> bool {
    let estate = farm.estate();
    Dialog::new("icon_almanac", "Almanac", 600.0).show(context, |ui| {
        match tabs(
            ui,
            "almanac",
            &[("good_bread", "Goods"), ("icon_rabbit", "Rabbits"), ("icon_sun", "Upgrades")],
        ) {
            0 => show_goods(ui, estate),
            1 => show_breeds(ui, estate),
            _ => show_upgrades(ui, estate),
        }
    })
}

fn entry(ui: &mut Ui, name: &str, title: &str, about: &str, at_the_end: impl FnOnce(&mut Ui)) {
    list_item(ui, |ui| {
        picture(ui, name, 40.0);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.label(title);
            ui.label(RichText::new(about).small().weak());
        });
        from_the_right(ui, at_the_end);
    });
}

fn show_goods(ui: &mut Ui, estate: &Estate) {
    let (known, to_come): (Vec<_>, Vec<_>) =
        Id::<Good>::all().filter(|good| good.made.is_some()).partition(|good| good.level <= estate.level);
    for (good, recipe) in known.iter().filter_map(|good| Some((good, good.made.as_ref()?))) {
        let count = match economy().crops.fruit[..] {
            [first, .., last] if recipe.at.kind == Kind::Fruit => format!("{first} to {last}"),
            _ => recipe.count.to_string(),
        };
        let about = format!(
            "{} · {count} in {} · made {}",
            good.source(),
            duration(ticks(recipe.seconds).into()),
            estate.records.made.count(*good)
        );
        entry(ui, &good.picture(), &good.label, &about, |ui| amounts(ui, &recipe.needs, None));
    }
    if !to_come.is_empty() {
        ui.label(RichText::new(format!("{} more to discover.", to_come.len())).weak());
    }
}

fn show_breeds(ui: &mut Ui, estate: &Estate) {
    for breed in Id::<Breed>::all() {
        if estate.records.breeds_met.contains(&breed) {
            entry(ui, &format!("rabbit_{}_wander", breed.name), &breed.label, &breed.about, |_| {});
        } else {
            entry(ui, "icon_lock", "Not met yet", &format!("Rumoured for day {}.", breed.day), |_| {});
        }
    }
}

fn show_upgrades(ui: &mut Ui, estate: &Estate) {
    for (upgrade, picks) in &estate.upgrades {
        entry(ui, &upgrade.picture(), &upgrade.label, &upgrade.about, |ui| {
            drop(ui.label(format!("×{picks} ")))
        });
    }
    ui.label(RichText::new("You choose one more each dawn.").weak());
}
