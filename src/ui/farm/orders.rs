//! The order board.

use super::{Desk, from_the_right, list_item, unit_facts::show_sources};
use crate::{
    sim::{
        content::{Good, Role, Stage},
        farm::{Command, Farm},
    },
    ui::widgets::*,
};

pub(super) fn show(context: &egui::Context, farm: &Farm, desk: &mut Desk) -> bool {
    let (estate, now) = (farm.estate(), farm.clock().now);
    let truck_is_in = farm.with_role(Role::Board).all(|board| board.status.stage == Stage::Free);
    let mut has_sent = false;
    let closed = Dialog::new("icon_orders", "Orders", 560.0).show(context, |ui| {
        for (index, order) in farm.board().orders.iter().enumerate() {
            list_item(ui, |ui| {
                if order.opens_at > now {
                    picture(ui, "icon_clock", 28.0);
                    ui.label(
                        RichText::new(format!("A new order in {}", duration(order.opens_at - now))).weak(),
                    );
                    return;
                }
                amounts(ui, &order.wants, Some(&estate.stock));
                from_the_right(ui, |ui| {
                    let can_send = truck_is_in && estate.can_afford(&order.wants);
                    desk.offer(ui, Push::icon("icon_trash", "Throw it away"), Command::Discard(index));
                    has_sent |= desk.offer(
                        ui,
                        Push::new("icon_truck", "Send").inviting(can_send).dimmed(!can_send),
                        Command::Deliver(index),
                    ) && can_send;
                    for (name, count) in
                        [("icon_star".into(), order.xp), (Good::coins().picture(), order.coins)]
                    {
                        ui.add_space(6.0);
                        ui.label(grouped(count));
                        picture(ui, &name, 24.0);
                    }
                });
            });
        }
        let open = farm.board().orders.iter().filter(|order| order.opens_at <= now);
        show_sources(ui, open.map(|order| &order.wants), &estate.stock);
        if !truck_is_in {
            ui.label(RichText::new("The truck is out. It pays when it is back.").weak());
        }
    });
    // Closing lets the player watch the truck go.
    closed || has_sent
}
