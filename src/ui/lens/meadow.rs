//! The lens in the Meadow: a slider for every rule, and setups to keep or share.

use bevy::prelude::*;

use crate::{
    art,
    play::{Files, MeadowRequest, MeadowSetup},
    sim::{
        meadow::{Ecology, Meadow, MeadowCommand, Pasture, RATES, Scenario},
        rules::{RULES, Rule, Rules},
    },
    ui::widgets::*,
};

pub const PRESETS: [(&str, &str); 4] = [
    ("One rabbit's day", include_str!("../../../assets/scenarios/one-rabbit.toml")),
    ("Boom and bust", include_str!("../../../assets/scenarios/boom-and-bust.toml")),
    ("Feeding frenzy", include_str!("../../../assets/scenarios/frenzy.toml")),
    ("A hundred thousand", include_str!("../../../assets/scenarios/crowd.toml")),
];

fn show_sliders<T>(ui: &mut Ui, values: &mut T, rules: &[Rule<T>]) {
    for rule in rules {
        ui.add(
            egui::Slider::new((rule.value)(values), rule.slider.clone())
                .clamping(egui::SliderClamping::Edits)
                .max_decimals(1)
                .text(rule.name),
        );
    }
}

/// Returns the change that was made, if any. The meadow keeps `safe_distance` within its bounds.
pub fn show_rules(ui: &mut Ui, pasture: &Pasture) -> Option<MeadowCommand> {
    let (mut rules, mut ecology) = (pasture.rules, pasture.ecology);
    ui.spacing_mut().slider_width = 130.0;
    show_sliders(ui, &mut rules, &RULES);
    ui.add(egui::Slider::new(&mut rules.bites, 1..=600).clamping(egui::SliderClamping::Edits).text("bites"));
    ui.horizontal(|ui| {
        if ui.add(Button::new(art::ICON_RESET, "Reset")).clicked() {
            (rules, ecology) = (Rules::default(), Ecology { on: ecology.on, ..default() });
        }
        ecology.on ^= ui.add(Button::new(art::HEART, "Ecology").chosen(ecology.on)).clicked();
    });
    if ecology.on {
        show_sliders(ui, &mut ecology, &RATES);
    }
    (rules != pasture.rules || ecology != pasture.ecology).then_some(MeadowCommand::Tune(rules, ecology))
}

pub(super) fn show_setup(
    ui: &mut Ui,
    meadow: &Meadow,
    files: &mut Files,
    requests: &mut MessageWriter<MeadowRequest>,
) {
    let width = ui.available_width();
    for (name, text) in PRESETS {
        if ui.add(Button::text(name).at_least(width, TARGET)).clicked() {
            let scenario = Scenario::parse(text.as_bytes()).expect("a test runs every preset");
            requests.write(MeadowRequest::Open(Box::new(MeadowSetup { scenario, fitted_for: None })));
        }
    }
    ui.separator();
    ui.horizontal_wrapped(|ui| {
        if ui.add(Button::new(art::ICON_SAVE, "Save")).clicked() {
            files.export_scenario(&Scenario::of(meadow));
        }
        if ui.add(Button::new(art::ICON_OPEN, "Open")).clicked() {
            files.import_scenario();
        }
        #[cfg(target_arch = "wasm32")]
        if ui.add(Button::new(art::ICON_LINK, "Link")).clicked() {
            files.share(crate::play::link_to(&Scenario::of(meadow), ""));
        }
    });
    #[cfg(target_arch = "wasm32")]
    ui.label(
        RichText::new("Link copies this setup's address, and puts it in the address bar.").small().weak(),
    );
}
