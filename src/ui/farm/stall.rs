//! The stall's card: how many to sell and for how much, or what is on sale now.

use super::PanelActions;
use crate::{
    art,
    sim::{
        content::{Goods, economy},
        farm::{Farm, FarmCommand},
        units::{Unit, roles::stall::ticks_to_sell},
    },
    ui::widgets::*,
};

pub(super) fn show(ui: &mut Ui, farm: &Farm, stall: &Unit, actions: &mut PanelActions) {
    if let Some(on_sale) = stall.queue.first().and_then(|job| Some(Goods::of(job.good?, job.on_sale))) {
        let describe = |ui: &mut Ui| {
            ui.label(RichText::new("On sale").weak());
            amounts(ui, &on_sale, None);
        };
        both_ends(ui, 0.0, describe, |ui| {
            if actions.offer(ui, Button::new(art::ICON_BACK, "Take back"), FarmCommand::Withdraw(stall.id)) {
                actions.selection.0 = None;
            }
        });
    } else if stall.job().is_none() {
        show_offers(ui, farm, stall.id, actions);
    }
}

fn show_offers(ui: &mut Ui, farm: &Farm, stall: u32, actions: &mut PanelActions) {
    let (trade, memory) = (&economy().trade, egui::Id::new("stall"));
    let (mut most, mut markup) =
        ui.data(|data| data.get_temp(memory)).unwrap_or((trade.stall_count, 1.5_f32));
    ui.spacing_mut().slider_width = ui.available_width() - 20.0;
    ui.small(format!("Sell up to {most} at once."));
    ui.add(egui::Slider::new(&mut most, 1..=trade.stall_count).show_value(false));
    ui.small(format!("Ask {markup:.1} times the barn's price."));
    ui.add(egui::Slider::new(&mut markup, 1.0..=trade.stall_markup).step_by(0.1).show_value(false));
    ui.data_mut(|data| data.insert_temp(memory, (most, markup)));
    let mut stock: Vec<_> = farm.estate().stock.iter().filter(|(good, _)| good.price > 0).collect();
    stock.sort_by_key(|&(good, _)| std::cmp::Reverse(good.price));
    for (good, owned) in stock {
        let count = owned.min(most);
        let (worth, markup) = (good.price * count, markup.min(trade.stall_markup));
        let price = (worth as f32 * markup) as u32;
        let text = format!(
            "{count} of {owned} for {}¢, in {}",
            grouped(price),
            duration(ticks_to_sell(worth, price).into())
        );
        if actions.offer(
            ui,
            Button::new(good.picture(), &text).filling(ui),
            FarmCommand::List { stall, good, count, price },
        ) {
            actions.selection.0 = None;
        }
    }
}
