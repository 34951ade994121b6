//! The strip that offers to take back the latest purchase, move or sale.

use bevy::prelude::*;

use super::PanelActions;
use crate::{
    art,
    play::{Frame, Pointer, Tool, for_each_screen},
    sim::{
        base::{Dealing, Report},
        content::{Design, Id},
        farm::{Farm, FarmCommand},
        units::building::check_purchase,
    },
    ui::widgets::*,
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(for_each_screen::<Latest>).add_systems(Update, note_receipts.in_set(Frame::React));
}

#[derive(Resource, Default)]
pub(in crate::ui) struct Latest(Option<Deal>);

/// A row that was laid in one stroke is undone as one.
struct Deal {
    kind: (Dealing, Id<Design>, u32),
    units: Vec<u32>,
}

fn note_receipts(mut reports: MessageReader<Report>, pointer: Res<Pointer>, mut latest: ResMut<Latest>) {
    for report in reports.read() {
        let &Report::Receipt { unit, design, for_a } = report else { continue };
        let kind = (for_a, design, pointer.strokes);
        match &mut latest.0 {
            Some(deal) if deal.kind == kind && for_a == Dealing::Purchase => deal.units.push(unit),
            other => *other = Some(Deal { kind, units: vec![unit] }),
        }
    }
}

pub(in crate::ui) fn show(
    mut contexts: EguiContexts,
    (farm, pointer): (Res<Farm>, Res<Pointer>),
    mut latest: ResMut<Latest>,
    mut actions: PanelActions,
) -> Result {
    let context = contexts.ctx_mut()?;
    latest.0.take_if(|deal| !deal.units.iter().all(|&unit| farm.can_undo(unit)));
    let is_in_the_way = pointer.is_dragging || (room::has_card(context) && is_small(context));
    let Some(Deal { kind: (dealing, design, _), units }) = latest.0.as_ref().filter(|_| !is_in_the_way)
    else {
        return Ok(());
    };
    let done = match (dealing, units.len()) {
        (Dealing::Purchase, 1) => "Bought".into(),
        (Dealing::Purchase, count) => format!("Bought {count}"),
        (Dealing::Move, _) => "Moved".into(),
        (Dealing::Sale, _) => "Sold".into(),
    };
    let undo = || units.iter().rev().map(|&unit| FarmCommand::Undo(unit));
    if is_cramped(context) {
        let button = |ui: &mut Ui| ui.add(Button::icon(art::ICON_BACK, "Undo")).clicked();
        if anchored(context, "undo", Align2::LEFT_BOTTOM, points(0.0, TARGET + 5.0), button) {
            actions.requests.write_batch(undo());
        }
        return Ok(());
    }
    anchored(context, "undo", Align2::CENTER_BOTTOM, points(0.0, 60.0), |ui| {
        card().inner_margin(5).show(ui, |ui| {
            row(ui, TARGET, |ui| {
                picture(ui, design.portrait(), 36.0);
                ui.add(egui::Label::new(done).extend());
                if ui.add(Button::new(art::ICON_BACK, "Undo")).clicked() {
                    actions.requests.write_batch(undo());
                }
                let can_buy_more = *dealing == Dealing::Purchase
                    && check_purchase(*design, farm.land(), farm.estate()).is_ok();
                if can_buy_more && ui.add(Button::text("More")).clicked() {
                    actions.pick_up(Tool::Place(*design), &farm);
                }
            });
        });
    });
    Ok(())
}
