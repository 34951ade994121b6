//! The almanac: the goods, recipes, coats, breeds and upgrades that this farm has met.

use crate::{
    art,
    sim::{
        base::{Estate, Looks},
        content::{Breed, Coat, Good, Id, Kind, economy},
        farm::Farm,
        units::produce::ticks_to_make,
    },
    ui::widgets::*,
};

pub(super) fn show(context: &egui::Context, farm: &Farm) -> bool {
    let estate = farm.estate();
    Dialog::new(art::ICON_ALMANAC, "Almanac", 600.0).show(context, |ui| {
        match tabs(
            ui,
            "almanac",
            &[(art::GOOD_BREAD, "Goods"), (art::ICON_RABBIT, "Rabbits"), (art::ICON_SUN, "Upgrades")],
        ) {
            0 => show_goods(ui, estate),
            1 => show_breeds(ui, estate),
            _ => show_upgrades(ui, estate),
        }
    })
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
            duration(ticks_to_make(*good, estate).into()),
            estate.records.made.count(*good)
        );
        entry(ui, good.picture(), &good.label, &about, |ui| amounts(ui, &recipe.needs, None));
    }
    if !to_come.is_empty() {
        ui.label(RichText::new(format!("{} more to discover.", to_come.len())).weak());
    }
}

fn show_breeds(ui: &mut Ui, estate: &Estate) {
    let (met, coats) = (&estate.records.breeds_met, &estate.records.coats_penned);
    ui.label(format!("Rare coats: {} of {}. Pen one to keep it.", coats.len(), Id::<Coat>::all().len()));
    for coat in Id::<Coat>::all() {
        let looks = Looks { coat: Some(coat), ..Looks::default() };
        if coats.contains(&coat) {
            entry(
                ui,
                looks.portrait(),
                &looks.label(),
                &format!("{} {} points at the fair.", coat.about, grouped(coat.points)),
                |_| {},
            );
        } else {
            entry(
                ui,
                art::ICON_LOCK,
                "Not penned yet",
                &format!("From day {}, look for a twinkle.", coat.day),
                |_| {},
            );
        }
    }
    ui.label(format!("Breeds: {} of {}.", met.len(), Id::<Breed>::all().len()));
    for breed in Id::<Breed>::all() {
        if met.contains(&breed) {
            entry(ui, format!("rabbit_{}_wander", breed.name), &breed.label, &breed.about, |_| {});
        } else {
            entry(ui, art::ICON_LOCK, "Not met yet", &format!("Rumoured for day {}.", breed.day), |_| {});
        }
    }
}

fn show_upgrades(ui: &mut Ui, estate: &Estate) {
    for (upgrade, picks) in &estate.upgrades {
        entry(ui, upgrade.picture(), &upgrade.label, &upgrade.about, |ui| {
            drop(ui.label(format!("×{picks} ")))
        });
    }
    ui.label(RichText::new("You choose one more each dawn.").weak());
}
