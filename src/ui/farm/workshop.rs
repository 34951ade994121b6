//! The parts of a unit's card that set it to work: slots and recipes.

use super::{PanelActions, unit_facts::show_sources};
use crate::{
    art,
    sim::{
        base::Estate,
        content::{Good, Id},
        farm::{Farm, FarmCommand},
        units::{Job, Unit, produce::ticks_to_make, slot_cost},
    },
    ui::widgets::*,
};

pub(super) fn show_slots(ui: &mut Ui, farm: &Farm, unit: &Unit, actions: &mut PanelActions) {
    let picture_of = |job: &Job| job.good.map_or(art::ICON_FRIEND, |good| good.picture().into());
    ui.horizontal_wrapped(|ui| {
        for job in &unit.ready {
            actions.offer(
                ui,
                Button::icon(picture_of(job), "Collect").chosen(true),
                FarmCommand::Collect(unit.id),
            );
        }
        for slot in 0..(unit.slots as usize).saturating_sub(unit.ready.len()) {
            let area = ui.allocate_space(egui::Vec2::splat(TARGET)).1;
            ui.painter().rect(area, 10, SAND, (1.5, TAN), egui::StrokeKind::Inside);
            if let Some(job) = unit.queue.get(slot) {
                paint_picture(ui.painter(), picture_of(job), area.shrink(6.0), egui::Color32::WHITE);
            }
        }
        if let Ok(cost) = slot_cost(unit) {
            actions.offer(
                ui,
                Button::new(art::ICON_PLUS, "Slot").dimmed(!farm.estate().can_afford(&cost)),
                FarmCommand::AddSlot(unit.id),
            );
            amounts(ui, &cost, Some(&farm.estate().stock));
        }
    });
}

pub(super) fn show_recipes(ui: &mut Ui, farm: &Farm, unit: &Unit, actions: &mut PanelActions) {
    let estate = farm.estate();
    let (known, locked): (Vec<_>, Vec<_>) =
        unit.design.products().partition(|good| good.level <= estate.level);
    let wanted = farm.still_wanted();
    for &good in &known {
        if show_recipe(ui, estate, good, wanted.count(good)) {
            actions.requests.write(FarmCommand::Start { unit: unit.id, good });
        }
    }
    show_sources(ui, known.iter().flat_map(|good| &good.made).map(|recipe| &recipe.needs), &estate.stock);
    if let Some(next) = locked.into_iter().min_by_key(|good| good.level) {
        ui.label(RichText::new(format!("{} comes at level {}.", next.label, next.level)).small().weak());
    }
}

/// Returns whether it was clicked, anywhere along its line.
fn show_recipe(ui: &mut Ui, estate: &Estate, good: Id<Good>, wanted: u32) -> bool {
    let Some(recipe) = &good.made else { return false };
    let tip = format!("Make {}", good.label.to_lowercase());
    let button = Button::icon(good.picture(), &tip)
        .inviting(estate.can_afford(&recipe.needs))
        .badge(format!("×{}", recipe.count));
    let about = format!(
        "{} · {} · {}¢ · have {}",
        good.label,
        duration(ticks_to_make(good, estate).into()),
        good.price,
        estate.stock.count(good)
    );
    let line = ui.scope_builder(egui::UiBuilder::new().sense(egui::Sense::click()), |ui| {
        let fill = if ui.response().hovered() { SAND.lerp_to_gamma(GOLD, 0.4) } else { SAND };
        let shown = well().fill(fill).inner_margin(4).show(ui, |ui| {
            ui.set_width(ui.available_width());
            row(ui, TARGET, |ui| {
                let clicked = ui.add(button).clicked();
                ui.vertical(|ui| {
                    ui.spacing_mut().item_spacing.y = 1.0;
                    ui.small(about);
                    row(ui, 26.0, |ui| {
                        amounts(ui, &recipe.needs, Some(&estate.stock));
                    });
                    if wanted > 0 {
                        ui.label(RichText::new(format!("{wanted} more wanted")).small().color(ALARM));
                    }
                });
                clicked
            })
        });
        shown.inner
    });
    line.inner || line.response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked()
}
