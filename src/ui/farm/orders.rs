//! The order board.

use super::{PanelActions, neighbours, unit_facts::show_sources};
use crate::{
    art,
    play::Panel,
    sim::{
        content::{Good, Neighbour, Stage},
        farm::{Farm, FarmCommand},
        units::roles::OrderBoard,
    },
    ui::widgets::*,
};

/// The width in which an order fits on one line.
const ONE_LINE: f32 = 580.0;

pub(super) fn show(context: &egui::Context, farm: &Farm, actions: &mut PanelActions) -> bool {
    let (estate, now) = (farm.estate(), farm.clock().now);
    let truck_is_in = farm.with::<OrderBoard>().all(|board| board.status.stage == Stage::Free);
    let mut has_sent = false;
    let closed = Dialog::new(art::ICON_ORDERS, "Orders", 680.0).show(context, |ui| {
        if !estate.requests.is_empty() {
            let calling =
                Button::new(art::ICON_NEIGHBOURS, "Neighbours").inviting(neighbours::ready(estate) > 0);
            actions.tabs(
                ui,
                [(Panel::Orders, Button::new(art::ICON_ORDERS, "Board")), (Panel::Neighbours, calling)],
            );
        }
        if *actions.panel == Panel::Neighbours {
            return neighbours::show(ui, estate, actions);
        }
        for (index, order) in farm.board().orders.iter().enumerate() {
            if order.opens_at > now {
                let waiting = |ui: &mut Ui| {
                    picture(ui, art::ICON_CLOCK, 28.0);
                    ui.label(
                        RichText::new(format!("A new order in {}", duration(order.opens_at - now))).weak(),
                    );
                };
                list_item(ui, ONE_LINE, waiting, |_| {});
                continue;
            }
            list_item(
                ui,
                ONE_LINE,
                |ui| {
                    let neighbour = Neighbour::who_wants(&order.wants);
                    picture(ui, neighbour.face(), 44.0).on_hover_text(&neighbour.label);
                    ui.vertical(|ui| {
                        ui.spacing_mut().item_spacing.y = 1.0;
                        ui.label(RichText::new(&neighbour.says).small().weak());
                        row(ui, 26.0, |ui| amounts(ui, &order.wants, Some(&estate.stock)));
                    });
                },
                |ui| {
                    let can_send = truck_is_in && estate.can_afford(&order.wants);
                    let send = Button::new(art::ICON_TRUCK, "Send").inviting(can_send).dimmed(!can_send);
                    actions.offer(
                        ui,
                        Button::icon(art::ICON_TRASH, "Throw it away"),
                        FarmCommand::Discard(index),
                    );
                    has_sent |= actions.offer(ui, send, FarmCommand::Deliver(index)) && can_send;
                    ui.spacing_mut().item_spacing.x = 3.0;
                    for (icon, count) in
                        [(art::ICON_STAR, order.xp), (Good::coins().picture().into(), order.coins)]
                    {
                        ui.label(grouped(count));
                        picture(ui, icon, 24.0);
                    }
                },
            );
        }
        let ready = farm.board().ready(now, &estate.stock).len();
        if ready > 1 && truck_is_in {
            let text = format!("Send all {ready} that are ready");
            has_sent |= actions.offer(
                ui,
                Button::new(art::ICON_TRUCK, &text).inviting(true).filling(ui),
                FarmCommand::DeliverAll,
            );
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
