//! The parts of a unit's card that set it to work: slots, recipes, and the stall's prices.

use super::{PanelActions, unit_facts::show_sources};
use crate::{
    art,
    sim::{
        base::Estate,
        content::{Good, Id, economy},
        farm::{Farm, FarmCommand},
        units::{Job, Unit, produce::ticks_to_make, roles::stall::ticks_to_sell, slot_cost},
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
    for &good in &known {
        if show_recipe(ui, estate, good) {
            actions.requests.write(FarmCommand::Start { unit: unit.id, good });
        }
    }
    show_sources(ui, known.iter().flat_map(|good| &good.made).map(|recipe| &recipe.needs), &estate.stock);
    if let Some(next) = locked.into_iter().min_by_key(|good| good.level) {
        ui.label(RichText::new(format!("{} comes at level {}.", next.label, next.level)).small().weak());
    }
}

/// Returns whether it was clicked, anywhere along its line.
fn show_recipe(ui: &mut Ui, estate: &Estate, good: Id<Good>) -> bool {
    let Some(recipe) = &good.made else { return false };
    let tip = format!("Make {}", good.label.to_lowercase());
    let button = Button::icon(good.picture(), &tip)
        .inviting(estate.can_afford(&recipe.needs))
        .badge(format!("×{}", recipe.count));
    let about = format!(
        "{} · {} · have {}",
        good.label,
        duration(ticks_to_make(good, estate).into()),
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
                    row(ui, 26.0, |ui| amounts(ui, &recipe.needs, Some(&estate.stock)));
                });
                clicked
            })
        });
        shown.inner
    });
    line.inner || line.response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked()
}

pub(super) fn show_stall(ui: &mut Ui, farm: &Farm, stall: u32, actions: &mut PanelActions) {
    let (trade, memory) = (&economy().trade, egui::Id::new("markup"));
    let mut markup = ui.data(|data| data.get_temp(memory)).unwrap_or(1.5_f32);
    ui.spacing_mut().slider_width = ui.available_width() - 20.0;
    ui.add(egui::Slider::new(&mut markup, 1.0..=trade.stall_markup).step_by(0.1).show_value(false));
    ui.data_mut(|data| data.insert_temp(memory, markup));
    ui.small(format!("{markup:.1} times the barn's price. Dearer takes longer to sell."));
    for (good, owned) in farm.estate().stock.iter().filter(|(good, _)| good.price > 0) {
        let count = owned.min(trade.stall_count);
        let (worth, markup) = (good.price * count, markup.min(trade.stall_markup));
        let price = (worth as f32 * markup) as u32;
        let text =
            format!("{count} for {}¢, in {}", grouped(price), duration(ticks_to_sell(worth, price).into()));
        actions.offer(
            ui,
            Button::new(good.picture(), &text).filling(ui),
            FarmCommand::List { stall, good, count, price },
        );
    }
}
