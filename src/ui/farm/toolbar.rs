//! The seeds and tools along the bottom, and the buttons that open the big panels.

use bevy::prelude::*;

use super::{PanelActions, goal, neighbours, shop, tray};
use crate::{
    art,
    play::{Action, Panel, Seed, Tool},
    sim::{
        content::{Aim, Good, Store},
        farm::Farm,
        units::{cost_of, price_of, produce::ticks_to_make},
    },
    ui::widgets::*,
};

pub(in crate::ui) fn show(mut contexts: EguiContexts, farm: Res<Farm>, mut actions: PanelActions) -> Result {
    let context = contexts.ctx_mut()?;
    let is_placing = actions.tool.placing(&farm).is_some();
    if is_cramped(context) {
        anchored(context, "tray", Align2::RIGHT_BOTTOM, egui::Vec2::ZERO, |ui| {
            tray::show_handle(ui, &farm, &mut actions)
        });
        return Ok(());
    }
    if is_stubby(context) && room::has_card(context) && !is_placing {
        return Ok(());
    }
    anchored(context, "panels", Align2::RIGHT_BOTTOM, egui::Vec2::ZERO, |ui| {
        ui.spacing_mut().item_spacing = egui::Vec2::splat(5.0);
        let buttons = |ui: &mut Ui| show_panel_buttons(ui, &farm, &mut actions);
        if is_stubby(context) { ui.vertical(buttons) } else { ui.horizontal(buttons) }
    });
    if !is_placing && room::has_card(context) && is_small(context) {
        return Ok(());
    }
    anchored(
        context,
        if is_placing { "placing" } else { "tools" },
        Align2::CENTER_BOTTOM,
        egui::Vec2::ZERO,
        |ui| {
            card().inner_margin(3).show(ui, |ui| {
                ui.spacing_mut().item_spacing = egui::Vec2::splat(3.0);
                if is_placing {
                    row(ui, TARGET, |ui| show_placing(ui, &farm, &mut actions));
                } else {
                    ui.horizontal_wrapped(|ui| show_tools(ui, &farm, &mut actions));
                }
            });
        },
    );
    Ok(())
}

pub(super) fn show_tools(ui: &mut Ui, farm: &Farm, actions: &mut PanelActions) {
    let estate = farm.estate();
    let wanted = farm.still_wanted();
    for (slot, seed) in estate.seeds().enumerate() {
        let action = Action::SLOTS.get(slot).copied();
        let ticks = ticks_to_make(seed, estate);
        let (badge, price) = match (estate.stock.count(seed), cost_of(seed, estate).count(Good::coins())) {
            (0, 0) => ("free".into(), String::new()),
            (0, coins) => (format!("{coins}¢"), format!(" With no seed left, a sowing costs {coins} coins.")),
            (seeds, _) => (seeds.to_string(), String::new()),
        };
        let needed = Some(wanted.count(seed)).filter(|&count| count > 0);
        let need = needed.map(|count| format!(" {count} more wanted.")).unwrap_or_default();
        let tip = format!(
            "Sow {}. Ripe in {}. Sells for {}¢.{need}{price}",
            seed.label.to_lowercase(),
            duration(ticks.into()),
            seed.price
        );
        let is_held = (*actions.tool, *actions.seed) == (Tool::Hand, Seed(seed));
        let button = ui.add(Button::icon(seed.picture(), &tip).key(action).badge(badge).chosen(is_held));
        // Above the toolbar: what the orders still need, or else what it sells for. A first farm needs neither.
        let (tag, colour) = needed.map_or((format!("{}¢", seed.price), egui::Color32::WHITE), |count| {
            (format!("need {count}"), GOLD)
        });
        if estate.level > 1 && !is_cramped(ui.ctx()) {
            outlined_text(
                &on_the_field(ui.ctx()),
                button.rect.center_top() - points(0.0, 7.0),
                Align2::CENTER_BOTTOM,
                &tag,
                12.0,
                colour,
            );
        }
        if button.clicked() {
            *actions.seed = Seed(seed);
            actions.pick_up(Tool::Hand, farm);
        }
    }
    let context = ui.ctx().clone();
    let mut offer = |tool: Tool, button: Button| {
        if ui.add(button.chosen(*actions.tool == tool)).clicked() {
            actions.pick_up(if *actions.tool == tool { Tool::Hand } else { tool }, farm);
        }
    };
    let fertiliser = Good::fertiliser();
    if estate.records.made.count(Good::fluff()) > 0 || estate.stock.count(fertiliser) > 0 {
        let tip = for_device(&context, "Fertiliser: swipe across growing crops to hurry them");
        offer(
            Tool::Fertiliser,
            Button::icon(fertiliser.picture(), &tip)
                .key(Action::Fertiliser)
                .badge(estate.stock.count(fertiliser)),
        );
    }
    let tip = for_device(&context, "Arrange: tap anything to move or sell it");
    offer(Tool::Arrange, Button::icon(art::ICON_MOVE, &tip).key(Action::Arrange));
}

fn show_placing(ui: &mut Ui, farm: &Farm, actions: &mut PanelActions) {
    let Some((design, moving)) = actions.tool.placing(farm) else { return };
    picture(ui, design.portrait(), 38.0);
    ui.add(egui::Label::new(if is_narrow(ui.ctx()) { " Where? " } else { " Choose a place " }).extend());
    if let (None, Ok(price)) = (moving, price_of(&design, farm.owned(design), farm.estate())) {
        amounts(ui, &price, Some(&farm.estate().stock));
    }
    if ui.add(Button::text("Cancel").key(Action::Back)).clicked() {
        actions.pick_up(Tool::Hand, farm);
    }
}

pub(super) fn show_panel_buttons(ui: &mut Ui, farm: &Farm, actions: &mut PanelActions) {
    let estate = farm.estate();
    let requests_ready = neighbours::ready(estate);
    let orders_ready = farm.board().ready(farm.clock().now, &estate.stock).len() + requests_ready;
    let fullest =
        if estate.fullness(Store::Barn) > estate.fullness(Store::Silo) { Store::Barn } else { Store::Silo };
    let fullness = format!("{}%", (estate.fullness(fullest) * 100.0) as u32);
    let orders = Button::icon(art::ICON_ORDERS, "Orders").key(Action::Orders).inviting(orders_ready > 0);
    let shop = Button::icon(art::ICON_SHOP, "Shop").key(Action::Shop);
    let buttons = [
        (Panel::Calendar, Button::icon(art::ICON_CALENDAR, "Calendar and tools").key(Action::Calendar)),
        (Panel::Almanac, Button::icon(art::ICON_ALMANAC, "Almanac").key(Action::Almanac)),
        (
            Panel::Store(fullest),
            Button::icon(art::ICON_BARN, "Silo and barn").key(Action::Barn).badge(fullness),
        ),
        (
            if orders_ready > requests_ready || requests_ready == 0 {
                Panel::Orders
            } else {
                Panel::Neighbours
            },
            if orders_ready > 0 { orders.badge(orders_ready) } else { orders },
        ),
        (Panel::Shop, if shop::has_news(farm) { shop.inviting(true).badge("new") } else { shop }),
    ];
    for (panel, button) in buttons {
        let button = ui.add(button);
        if button.clicked() {
            *actions.panel = panel;
        }
        let is_unoccupied = *actions.panel == Panel::None && actions.tool.placing(farm).is_none();
        let is_the_way = || goal::within_reach(farm).is_some_and(|goal| goal.points_at == Some(Aim::Shop));
        if panel == Panel::Shop && is_unoccupied && is_the_way() {
            let beside_a_column =
                if ui.layout().is_vertical() { points(-TARGET, TARGET / 2.0) } else { egui::Vec2::ZERO };
            paint_arrow(ui.ctx(), button.rect.center_top() + beside_a_column);
        }
    }
}
