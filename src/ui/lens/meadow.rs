//! The lens in the Meadow: the crowd over time, a slider for every rule, and setups to keep or share.

use bevy::prelude::*;
use egui_plot::{Line, LineStyle, Plot, PlotPoints};

use super::{Record, diagram::show_diagram};
use crate::{
    art,
    fsm::StateEnum,
    play::{Files, MeadowRequest, MeadowSetup},
    sim::{
        TICKS_PER_SECOND,
        meadow::{Ecology, Meadow, MeadowCommand, Pasture, RATES, Scenario},
        rabbit::RabbitState,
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

pub(super) fn show_crowd(ui: &mut Ui, record: &Record) {
    let diagram = RabbitState::DIAGRAM;
    // Each line is named and has its own dashes, so that colour is not needed to tell them apart.
    let looks = [
        (LEAF, LineStyle::Solid),
        (CARROT, LineStyle::dashed_dense()),
        (INK, LineStyle::dotted_dense()),
        (BARN, LineStyle::dashed_loose()),
    ];
    let plot = Plot::new("census")
        .height(150.0)
        .include_y(0.0)
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false);
    plot.show(ui, |plot| {
        let stride = record.census.len() / 300 + 1;
        let samples = || {
            record
                .census
                .iter()
                .filter(|(tick, _)| (tick / super::record::SAMPLE_TICKS).is_multiple_of(stride as u64))
        };
        let line = |name: &str, count: &dyn Fn(&[usize; 4]) -> usize| {
            let points = samples()
                .map(|(tick, census)| [*tick as f64 / f64::from(TICKS_PER_SECOND), count(census) as f64]);
            Line::new(name, points.collect::<PlotPoints>())
        };
        plot.line(line("All", &|census| census.iter().sum()).color(FAINT).width(3.0));
        for (index, (state, (colour, style))) in diagram.states.iter().zip(looks).enumerate() {
            plot.line(line(state, &|census| census[index]).color(colour).style(style).width(1.8));
            // Each name has its own stretch of the plot, so that lines which run together keep theirs apart.
            let named_at = (index + 1) * record.census.len() / 5;
            if let Some((tick, census)) = record.census.get(named_at).filter(|_| record.census.len() >= 5) {
                let at = [*tick as f64 / f64::from(TICKS_PER_SECOND), census[index] as f64];
                let name = RichText::new(*state).small().color(colour).background_color(CREAM);
                plot.text(egui_plot::Text::new(*state, at.into(), name).anchor(Align2::CENTER_BOTTOM));
            }
        }
    });
    let busiest = record.traffic.iter().fold(1.0_f32, |most, &rate| most.max(rate));
    show_diagram(ui, diagram, None, |edge| {
        let share = diagram
            .edges
            .iter()
            .zip(record.traffic)
            .find(|&(known, _)| known == edge)
            .map_or(0.0, |(_, rate)| rate / busiest);
        egui::Stroke::new(1.2 + 4.0 * share, TAN.lerp_to_gamma(CARROT, share.sqrt()))
    });
    egui::Grid::new("traffic").min_row_height(14.0).spacing([10.0, 1.0]).show(ui, |ui| {
        for (index, (edge, rate)) in diagram.edges.iter().zip(record.traffic).enumerate() {
            ui.small(format!("{} → {}", edge.from, edge.to));
            ui.small(if rate < 100.0 {
                format!("{rate:.1}/s")
            } else {
                format!("{}/s", grouped(rate as u32))
            });
            if index % 2 == 1 {
                ui.end_row();
            }
        }
    });
}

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
            files.share_scenario(&Scenario::of(meadow));
        }
    });
    #[cfg(target_arch = "wasm32")]
    ui.label(
        RichText::new("Link copies this setup's address, and puts it in the address bar.").small().weak(),
    );
}
