//! The projects: what each does, how far it has got, and its next stage.

use super::{PanelActions, unit_facts::show_sources};
use crate::{
    art,
    play::{Panel, Tool},
    sim::{
        base::Refusal,
        content::{Design, Good, Id, Project},
        farm::{Farm, FarmCommand},
        units::projects::check_stage,
    },
    ui::widgets::*,
};

pub(super) fn have_come(farm: &Farm) -> bool {
    Project::all().any(|(design, _)| design.level() <= farm.estate().level)
}

/// Whether a project that has been begun can be taken further now.
pub(super) fn can_go_on(farm: &Farm) -> bool {
    let estate = farm.estate();
    estate
        .projects
        .keys()
        .any(|&project| check_stage(project, farm.land(), estate).is_ok_and(|cost| estate.can_afford(cost)))
}

pub(super) fn show(ui: &mut Ui, farm: &Farm, actions: &mut PanelActions) {
    let estate = farm.estate();
    ui.label(
        RichText::new("A year affords about half of these. Choose the farm that you want.").small().weak(),
    );
    let mut all: Vec<_> = Project::all().collect();
    all.sort_by_key(|&(design, _)| {
        (estate.has_finished(design), estate.stages_built(design) == 0, design.level())
    });
    for (design, project) in all {
        let coins: u32 = project.stages.iter().map(|cost| cost.count(Good::coins())).sum();
        let title = format!("{} · {}¢ in all", design.label, grouped(coins));
        section(ui, if estate.has_finished(design) { GOLD.lerp_to_gamma(CREAM, 0.5) } else { SAND }, |ui| {
            let describe = |ui: &mut Ui| captioned(ui, design.portrait(), 56.0, &title, &design.about);
            if is_narrow(ui.ctx()) {
                ui.horizontal(describe);
                ui.horizontal_wrapped(|ui| show_next_stage(ui, farm, design, actions));
            } else {
                both_ends(ui, 0.0, describe, |ui| show_next_stage(ui, farm, design, actions));
            }
        });
    }
    let begun = estate.projects.keys().filter_map(|&project| estate.next_stage(project));
    show_sources(ui, begun, &estate.stock);
}

pub(super) fn show_next_stage(ui: &mut Ui, farm: &Farm, design: Id<Design>, actions: &mut PanelActions) {
    let (estate, stages) = (farm.estate(), design.project.as_ref().map_or(0, |project| project.stages.len()));
    match check_stage(design, farm.land(), estate) {
        Ok(cost) => {
            let (text, can_pay) =
                (format!("Build {} of {stages}", estate.stages_built(design) + 1), estate.can_afford(cost));
            let button = Button::new(art::ICON_PROJECTS, &text).inviting(can_pay).dimmed(!can_pay);
            // Closing shows it go up, and keeps a double click from paying for two stages.
            if actions.offer(ui, button, FarmCommand::Build(design)) && can_pay {
                (*actions.panel, actions.selection.0) = (Panel::None, None);
            }
            amounts(ui, cost, Some(&estate.stock));
        }
        Err(Refusal::NoSite) if design.shop.is_some() => {
            if ui.add(Button::new(art::ICON_MOVE, "Choose a site")).clicked() {
                actions.pick_up(Tool::Place(design), farm);
            }
        }
        Err(Refusal::Locked(level)) => drop(ui.label(RichText::new(format!("Level {level} ")).weak())),
        Err(Refusal::Finished) => drop(ui.label("Finished ")),
        Err(why) => drop(ui.label(RichText::new(why.to_string()).weak())),
    }
}
