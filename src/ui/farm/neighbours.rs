//! The neighbours: each one's story so far, what they ask for now, and their gift.

use super::{PanelActions, unit_facts::show_sources};
use crate::{
    art,
    sim::{
        base::Estate,
        content::{Good, Goods, Id, Neighbour},
        farm::FarmCommand,
        units::requests::reward_for,
    },
    ui::widgets::*,
};

/// How many requests could be granted now.
pub(super) fn ready(estate: &Estate) -> usize {
    estate.open_requests().filter(|request| estate.can_afford(&request.wants)).count()
}

pub(super) fn show(ui: &mut Ui, estate: &Estate, actions: &mut PanelActions) {
    for neighbour in Id::<Neighbour>::all() {
        let heard: Vec<_> = neighbour
            .requests()
            .filter_map(|request| Some((request, *estate.requests.get(&request)?)))
            .collect();
        let Some(&(request, is_granted)) = heard.last() else { continue };
        let title = format!("{} · {} of {}", neighbour.label, heard.len(), neighbour.requests().count());
        section(ui, SAND, |ui| {
            ui.horizontal(|ui| {
                picture(ui, neighbour.face(), 58.0).on_hover_text(&neighbour.about);
                ui.vertical(|ui| {
                    ui.spacing_mut().item_spacing.y = 1.0;
                    ui.label(RichText::new(title).size(13.0).weak());
                    ui.label(if is_granted { &request.thanks } else { &request.asks });
                });
            });
            if !is_granted {
                let wants = |ui: &mut Ui| amounts(ui, &request.wants, Some(&estate.stock));
                both_ends(ui, 0.0, wants, |ui| {
                    let can_give = estate.can_afford(&request.wants);
                    actions.offer(
                        ui,
                        Button::new(art::HEART, "Give").inviting(can_give).dimmed(!can_give),
                        FarmCommand::Grant(request),
                    );
                    amounts(ui, &Goods::of(Good::coins(), reward_for(&request).coins), None);
                });
                show_sources(ui, [&request.wants], &estate.stock);
            }
            ui.horizontal(|ui| {
                let whose = if estate.gifts.contains(&neighbour) { "Yours" } else { "At the story's end" };
                picture(ui, neighbour.gift_picture(), 26.0);
                words(
                    ui,
                    RichText::new(format!("{whose}: {}. {}", neighbour.gift, neighbour.gift_about))
                        .small()
                        .weak(),
                    0.0,
                );
            });
        });
    }
}
