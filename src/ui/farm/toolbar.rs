//! The seeds and tools along the bottom, and the buttons that open the big panels.

use bevy::prelude::*;

use super::{Desk, goal, hints, shop};
use crate::{
    input::{Seed, Tool},
    sim::{
        content::{Aim, Good, Store},
        farm::{Farm, Job, Order, cost_of, price_of},
    },
    ui::{Panel, widgets::*},
};

pub(super) fn show(mut contexts: EguiContexts, farm: Res<Farm>, mut desk: Desk) -> Result {
    let context = contexts.ctx_mut()?;
    let inset = if is_narrow(context) { points(0.0, 100.0) } else { points(0.0, -2.0) };
    anchored(context, "tools", Align2::CENTER_BOTTOM, inset, |ui| {
        card().inner_margin(5).show(ui, |ui| {
            row(ui, TARGET, |ui| {
                ui.spacing_mut().item_spacing.x = 3.0;
                if desk.tool.placing(&farm).is_some() {
                    show_placing(ui, &farm, &mut desk)
                } else {
                    show_tools(ui, &farm, &mut desk)
                }
            });
        });
    });
    anchored(context, "panels", Align2::RIGHT_BOTTOM, egui::Vec2::ZERO, |ui| {
        ui.horizontal(|ui| show_panel_buttons(ui, &farm, &mut desk))
    });
    Ok(())
}

fn show_tools(ui: &mut Ui, farm: &Farm, desk: &mut Desk) {
    let estate = farm.estate();
    for (key, seed) in (1..).zip(estate.seeds()) {
        let ticks = Job::making(seed).ticks;
        let (badge, price) = match (estate.stock.count(seed), cost_of(seed, estate).count(Good::coins())) {
            (0, 0) => ("free".into(), String::new()),
            (0, coins) => (format!("{coins}¢"), format!(" With no seed left, a sowing costs {coins} coins.")),
            (seeds, _) => (seeds.to_string(), String::new()),
        };
        let tip =
            format!("Sow {} ({key}). Ripe in {}.{price}", seed.label.to_lowercase(), duration(ticks.into()));
        let is_held = (*desk.tool, *desk.seed) == (Tool::Hand, Seed(seed));
        if ui.add(Push::icon(&seed.picture(), &tip).badge(badge).chosen(is_held)).clicked() {
            *desk.seed = Seed(seed);
            desk.pick_up(Tool::Hand);
        }
    }
    let mut offer = |tool: Tool, button: Push| {
        if ui.add(button.chosen(*desk.tool == tool)).clicked() {
            desk.pick_up(if *desk.tool == tool { Tool::Hand } else { tool });
        }
    };
    let fertiliser = Good::fertiliser();
    if estate.records.made.count(Good::fluff()) > 0 {
        let tip = "Fertiliser (F): swipe growing crops to hurry them";
        offer(Tool::Fertiliser, Push::icon(&fertiliser.picture(), tip).badge(estate.stock.count(fertiliser)));
    }
    offer(Tool::Arrange, Push::icon("icon_move", "Arrange (E): tap anything to move or sell it"));
}

fn show_placing(ui: &mut Ui, farm: &Farm, desk: &mut Desk) {
    let Some((design, moving)) = desk.tool.placing(farm) else { return };
    picture(ui, &design.portrait(), 38.0);
    ui.add(egui::Label::new(" Choose a place ").extend());
    if let (None, Ok(price)) = (moving, price_of(&design, farm.owned(design), farm.estate())) {
        amounts(ui, &price, Some(&farm.estate().stock));
    }
    if ui.add(Push::new("icon_check", "Done")).clicked() {
        desk.pick_up(default());
    }
}

fn show_panel_buttons(ui: &mut Ui, farm: &Farm, desk: &mut Desk) {
    let estate = farm.estate();
    let is_ready = |order: &&Order| order.opens_at <= farm.clock().now && estate.can_afford(&order.wants);
    let orders_ready = farm.board().orders.iter().filter(is_ready).count();
    let fullest =
        [Store::Silo, Store::Barn].into_iter().min_by_key(|&store| estate.room(store)).unwrap_or(Store::Silo);
    let fullness =
        format!("{}%", 100 * u64::from(estate.stock.total_in(fullest)) / u64::from(estate.capacity(fullest)));
    let orders = Push::icon("icon_orders", "Orders (O)").inviting(orders_ready > 0);
    let buttons = [
        (Panel::Almanac, Push::icon("icon_almanac", "Almanac (A)")),
        (Panel::Store(fullest), Push::icon("icon_barn", "Silo and barn (B)").badge(fullness)),
        (Panel::Orders, if orders_ready > 0 { orders.badge(orders_ready) } else { orders }),
        (Panel::Shop, Push::icon("icon_shop", "Shop (S)").inviting(shop::has_news(farm))),
    ];
    for (panel, button) in buttons {
        let button = ui.add(button);
        if button.clicked() {
            *desk.panel = panel;
        }
        let is_unoccupied = *desk.panel == Panel::None && desk.tool.placing(farm).is_none();
        let is_the_way = || goal::within_reach(farm).is_some_and(|goal| goal.points_at == Some(Aim::Shop));
        if panel == Panel::Shop && is_unoccupied && is_the_way() {
            hints::paint_arrow(ui.ctx(), button.rect.center_top());
        }
    }
}
