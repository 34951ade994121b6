//! Every edge of the rabbit's machine: its reason, how busy it is, and a button to cut it.

use super::{
    Record,
    diagram::{caption, show_diagram},
};
use crate::{
    fsm::{Edge, StateEnum},
    play::{Lens, TourRequest},
    sim::rabbit::{Cuts, RabbitState},
    ui::widgets::*,
};

pub(super) fn offer_cut(ui: &mut Ui, edge: &'static Edge, cuts: Cuts) -> Option<TourRequest> {
    let is_cut = cuts.has(edge);
    let button =
        Button::text(if is_cut { "Restore" } else { "Cut" }).compact().at_least(70.0, TARGET).chosen(is_cut);
    is_first_click(&ui.add(button)).then_some(TourRequest::Cut(edge, !is_cut))
}

/// The arrow that was tapped, and its reason. With `cuts`, it can be cut from here.
pub(super) fn show_picked(
    ui: &mut Ui,
    picked: Option<(&'static Edge, String)>,
    cuts: Option<Cuts>,
) -> Option<TourRequest> {
    // A small screen needs the room for the numbers.
    if picked.is_none() && is_small(ui.ctx()) {
        return None;
    }
    let mut request = None;
    let (edge, text) = picked.unzip();
    let text = text
        .map_or(RichText::new(for_device(ui.ctx(), "Tap an arrow to see its reason.")).weak(), RichText::new);
    both_ends(
        ui,
        0.0,
        |ui| drop(ui.label(text.size(13.0))),
        |ui| request = edge.zip(cuts).and_then(|(edge, cuts)| offer_cut(ui, edge, cuts)),
    );
    request
}

pub(super) fn show(
    ui: &mut Ui,
    record: &Record,
    lens: &mut Lens,
    cuts: Cuts,
    lit: Option<&str>,
) -> Option<TourRequest> {
    let diagram = RabbitState::DIAGRAM;
    let rates = || diagram.edges.iter().zip(record.traffic);
    let busiest = rates().fold(1.0_f32, |most, (_, rate)| most.max(rate));
    show_diagram(ui, diagram, lit, (&mut lens.picked, cuts), |edge| {
        let share = rates().find(|&(known, _)| known == edge).map_or(0.0, |(_, rate)| rate / busiest);
        egui::Stroke::new(1.8 + 3.5 * share, FAINT.lerp_to_gamma(CARROT, share.sqrt()))
    });
    ui.spacing_mut().item_spacing.y = 2.0;
    let mut request = None;
    // Where the list has to be scrolled, the arrow that was tapped is to hand.
    if is_small(ui.ctx()) {
        request = show_picked(ui, lens.picked.map(|edge| (edge, caption(diagram, edge))), Some(cuts));
    }
    for (edge, rate) in rates() {
        let rate = if rate < 100.0 { format!("{rate:.1}") } else { grouped(rate as u32) };
        let describe = |ui: &mut Ui| {
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.add_space(3.0);
                ui.label(format!("{} → {}", edge.from, edge.to));
                ui.label(RichText::new(format!("{} · {rate}/s", edge.reason)).size(13.0).weak());
            });
        };
        let fill = if lens.picked == Some(edge) { GOLD.lerp_to_gamma(CREAM, 0.5) } else { SAND };
        well().fill(fill).inner_margin(egui::Margin::symmetric(6, 1)).show(ui, |ui| {
            both_ends(ui, 0.0, describe, |ui| request = request.or(offer_cut(ui, edge, cuts)));
        });
    }
    request
}
