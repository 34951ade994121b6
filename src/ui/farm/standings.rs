//! The standings: the player against the three rivals, and where the player's points come from.

use super::{PanelActions, exhibits};
use crate::{
    art::{self, Picture},
    play::Panel,
    sim::{base::Summary, content::fair, fair::Standings, farm::Farm},
    ui::widgets::*,
};

/// For each line of a farm's points.
pub(super) const LINES: [(Picture, &str); 5] = [
    (art::STAR_FULL, "The nights' stars"),
    (art::ICON_PRIZE, "The pumpkin"),
    (art::ICON_EXHIBIT, "Exhibits"),
    (art::ICON_BRUSH, "Your favourite rabbit"),
    (art::NIGHT_KING, "The last night"),
];

pub(super) fn show(context: &egui::Context, farm: &Farm, actions: &mut PanelActions) -> bool {
    Dialog::new(art::ICON_TROPHY, "The county fair", 760.0).show(context, |ui| {
        actions.tabs(
            ui,
            [
                (Panel::Standings, Button::new(art::ICON_TROPHY, "Standings")),
                (Panel::Exhibits, Button::new(art::ICON_EXHIBIT, "Exhibits")),
            ],
        );
        if *actions.panel == Panel::Exhibits {
            return exhibits::show(ui, farm, actions);
        }
        let standings = farm.standings();
        ui.label(format!(
            "It is judged on day {}, after the raid. As things stand:",
            farm.fair().days().end()
        ));
        if is_narrow(context) {
            show_farms(ui, farm, &standings);
            show_points(ui, farm, &standings, actions);
        } else {
            ui.columns_const(|[left, right]| {
                show_farms(left, farm, &standings);
                show_points(right, farm, &standings, actions);
            });
        }
    })
}

fn show_farms(ui: &mut Ui, farm: &Farm, standings: &Standings) {
    let (own, season) = (standings.own.total(), farm.clock().season().index());
    let rivals = standings.rivals.iter().map(|&(rival, points)| {
        let lines = if points >= own { &rival.get().ahead } else { &rival.get().behind };
        Farmer { face: rival.face().into(), name: &rival.get().label, points, says: &lines[season] }
    });
    show_table(ui, rivals.collect(), own, standings.place());
}

pub(super) struct Farmer {
    pub face: Picture,
    pub name: &'static str,
    pub points: u32,
    pub says: &'static str,
}

/// The rivals in order, with the player put in at `place`.
pub(super) fn show_table(ui: &mut Ui, mut farmers: Vec<Farmer>, own: u32, place: u32) {
    farmers.insert(place as usize - 1, Farmer { face: art::FACE_YOU, name: "You", points: own, says: "" });
    let most = farmers[0].points.max(1) as f32;
    for (rank, Farmer { face, name, points: score, says }) in (1..).zip(farmers) {
        section(ui, if rank == place { GOLD.lerp_to_gamma(CREAM, 0.4) } else { SAND }, |ui| {
            ui.horizontal(|ui| {
                picture(ui, face, if is_short(ui.ctx()) { 32.0 } else { 48.0 });
                ui.vertical(|ui| {
                    ui.spacing_mut().item_spacing.y = 1.0;
                    ui.label(format!("{} {name} · {}", ordinal(rank), grouped(score)));
                    bar(
                        ui,
                        points(ui.available_width(), 9.0),
                        score as f32 / most,
                        if rank == place { LEAF } else { CARROT },
                    );
                    if !says.is_empty() {
                        ui.label(RichText::new(says).size(13.0).weak());
                    }
                });
            });
        });
    }
}

fn show_points(ui: &mut Ui, farm: &Farm, standings: &Standings, actions: &mut PanelActions) {
    let (state, tuning) = (farm.raid_state(), fair());
    let at_this_difficulty =
        |points: f32| grouped((points * state.difficulty.hardness().points).round() as u32);
    let favourite = farm.helpers().into_iter().find(|helper| helper.is_favourite);
    let notes = [
        match (at_this_difficulty(tuning.star), farm.fair().head_start) {
            (each, 0) => format!("{each} for each star."),
            (each, start) => format!("{each} a star, and {} to start.", grouped(start)),
        },
        format!("{}, at {} a kilo.", kilos(state.pumpkin.grams), tuning.pumpkin_kg),
        format!("{} entered. Machines make them.", farm.fair().exhibits.len()),
        favourite.map_or("Tame one with three meals.".into(), |helper| {
            format!("{}. Rare coats score more.", helper.somebody.name)
        }),
        format!(
            "Up to {} still to win.",
            at_this_difficulty(farm.fair().last_night_star() * Summary::MOST_STARS as f32)
        ),
    ];
    for (((icon, label), note), points) in LINES.into_iter().zip(notes).zip(standings.own.lines()) {
        entry(ui, icon, label, &note, |ui| drop(ui.label(RichText::new(grouped(points)).size(17.0))));
    }
    if ui.add(Button::new(art::ICON_YARD, "Your rabbits").filling(ui)).clicked() {
        *actions.panel = Panel::Yard;
    }
}
