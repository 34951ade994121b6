//! What a unit is, what it needs and how long is left: the tip under the pointer, and the top of its card.

use bevy::prelude::*;

use crate::{
    play::{Pointer, Selection, Tool, unit_under},
    sim::{
        content::{Goods, Kind, Neighbour, Stage},
        farm::Farm,
        units::{
            UnitRef,
            kinds::Fruit,
            roles::{Bunny, LayBy, Obstacle, Prize, Storehouse},
        },
    },
    ui::widgets::*,
};

/// The pointer has to rest this long, so that tips do not flash past while herding.
const REST_SECONDS: f32 = 0.35;

pub(in crate::ui) fn show_tip(
    mut contexts: EguiContexts,
    farm: Res<Farm>,
    pointer: Res<Pointer>,
    selection: Res<Selection>,
    tool: Res<Tool>,
) -> Result {
    let context = contexts.ctx_mut()?;
    let (rested, at) =
        context.input(|input| (input.pointer.time_since_last_movement(), input.pointer.hover_pos()));
    let has_room = !is_cramped(context) && (!is_small(context) || !room::has_card(context));
    let pointed = pointer.over_field.filter(|_| {
        rested > REST_SECONDS
            && !pointer.is_finger()
            && has_room
            && !farm.is_being_raided()
            && tool.placing(&farm).is_none()
    });
    let Some((seen, at)) = pointed
        .and_then(|at| unit_under(&farm, at))
        .filter(|seen| Some(seen.entity) != selection.on_farm())
        .zip(at)
    else {
        return Ok(());
    };
    let area = egui::Area::new(egui::Id::new(("tip", seen.unit.id, seen.status.stage as u8)))
        .order(egui::Order::Tooltip)
        .interactable(false);
    area.fixed_pos(at + points(50.0, 30.0)).show(context, |ui| {
        card().show(ui, |ui| {
            ui.set_width(210.0);
            ui.label(RichText::new(title_of(seen)).size(17.0));
            show_facts(ui, &farm, seen);
        });
    });
    Ok(())
}

pub(super) fn title_of(seen: UnitRef) -> String {
    let crop = seen.unit.crop().map(|crop| crop.label.clone());
    let name = seen.get::<Bunny>().map(|bunny| bunny.0.name.clone());
    let buyer = seen.wants().map(|wants| Neighbour::who_wants(wants).label.clone());
    crop.or(name).or(buyer).unwrap_or_else(|| seen.unit.design.label.clone())
}

pub(super) fn show_facts(ui: &mut Ui, farm: &Farm, seen: UnitRef) {
    let (UnitRef { unit, status, .. }, now, stock) = (seen, farm.clock().now, &farm.estate().stock);
    ui.spacing_mut().item_spacing.y = 3.0;
    let looks = seen.get::<Bunny>().map(|bunny| format!("{}. {}", bunny.0.looks.label(), unit.design.about));
    let voice = seen.wants().map(|wants| Neighbour::who_wants(wants).says.clone());
    ui.label(RichText::new(looks.or(voice).unwrap_or_else(|| unit.design.about.clone())).small().weak());
    let timer = status.countdown.filter(|timer| !timer.is_over(now));
    let label = unit.design.label_in(status.stage);
    let is_just_standing = unit.design.kind == Kind::Decoration && unit.design.task.is_none();
    if timer.is_some() || status.stage != Stage::Free || !is_just_standing {
        ui.label(timer.map_or(label.into(), |timer| format!("{label} · {} left", duration(timer.left(now)))));
    }
    if let Some(timer) = timer {
        bar(ui, points(ui.available_width(), 10.0), timer.progress(now), LEAF);
    }
    if let Some(lifespan) = unit.design.lifespan().filter(|_| !seen.is::<Obstacle>() && !unit.is_spent()) {
        let ending = if seen.is::<Fruit>() {
            "It withers before the last, and after that it is gone for good."
        } else {
            "After the last it is tame."
        };
        ui.small(format!("Harvest {} of {lifespan}. {ending}", unit.harvests + 1));
    }
    if let Some(&Storehouse(store)) = seen.get() {
        ui.label(format!("Holding {} of {}", stock.total_in(store), farm.estate().capacity(store)));
    }
    if seen.is::<Prize>() {
        ui.label(format!("It weighs {}", kilos(farm.raid_state().pumpkin.grams)));
        ui.small("It grows each dawn, and with water and fertiliser once a day.");
    }
    if let Some(good) = unit.last_made.filter(|_| matches!(unit.design.kind, Kind::Machine | Kind::Fish)) {
        let hint =
            format!("With nothing to collect, swipe over it to make {} again.", good.label.to_lowercase());
        ui.small(for_device(ui.ctx(), &hint));
    }
    if let Some(needs) = seen.needs() {
        labelled(ui, if seen.is::<LayBy>() { "Wants" } else { "Needs" }, &needs, Some(stock));
        show_sources(ui, [&needs], stock);
    }
    let coming: Goods = unit.ready.iter().chain(&unit.queue).flat_map(|job| job.gives.iter()).collect();
    if !coming.is_empty() && unit.design.kind != Kind::Machine {
        labelled(ui, "Gives", &coming, None);
    }
}

/// Says where to get each good that any of `needs` is short of.
pub(super) fn show_sources<'a>(ui: &mut Ui, needs: impl IntoIterator<Item = &'a Goods>, stock: &Goods) {
    let missing: Goods = needs.into_iter().flat_map(|wanted| stock.shortfalls(wanted)).collect();
    let sources: Vec<_> = missing
        .iter()
        .map(|(good, _)| format!("{}: {}.", good.label, good.source().to_lowercase()))
        .collect();
    if !sources.is_empty() {
        ui.label(RichText::new(sources.join(" ")).small().color(ALARM));
    }
}

fn labelled(ui: &mut Ui, label: &str, goods: &Goods, stock: Option<&Goods>) {
    ui.horizontal_wrapped(|ui| {
        ui.label(RichText::new(label).weak());
        amounts(ui, goods, stock);
    });
}
