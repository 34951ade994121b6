//! The silo and the barn: what is in them, selling it, and making room.

use super::{Desk, from_the_right, list_item};
use crate::{
    sim::{
        content::{Good, Goods, Id, Store, economy},
        farm::{Command, Farm},
    },
    ui::{Panel, widgets::*},
};

pub(super) fn show(context: &egui::Context, farm: &Farm, desk: &mut Desk, store: Store) -> bool {
    let (estate, memory) = (farm.estate(), egui::Id::new("chosen good"));
    let closed = Dialog::new("icon_barn", "Stores", 560.0).show(context, |ui| {
        row(ui, TARGET, |ui| {
            for (tab, picture) in [(Store::Silo, "icon_silo"), (Store::Barn, "icon_barn")] {
                let text = format!("{tab:?} {}/{}", estate.stock.total_in(tab), estate.capacity(tab));
                if ui.add(Push::new(picture, &text).chosen(tab == store)).clicked() {
                    *desk.panel = Panel::Store(tab);
                }
            }
            from_the_right(ui, |ui| {
                let (cost, text) =
                    (estate.expansion_cost(store), format!("+{} room", economy().stores.expansion));
                desk.offer(ui, Push::text(&text).inviting(estate.can_afford(&cost)), Command::Expand(store));
                amounts(ui, &cost, Some(&estate.stock));
            });
        });
        let held: Vec<_> = estate.stock.iter().filter(|(good, _)| good.store == store).collect();
        let remembered: Option<Id<Good>> = ui.data(|data| data.get_temp(memory));
        // A good stays chosen once it is sold out, or a double click would sell the next one too.
        let most = held.iter().max_by_key(|(_, count)| count).map(|&(good, _)| good);
        let Some(chosen) = remembered.filter(|good| good.store == store).or(most) else {
            ui.label(RichText::new("Nothing here yet.").weak());
            return;
        };
        let owned = estate.stock.count(chosen);
        ui.data_mut(|data| data.insert_temp(memory, chosen));
        list_item(ui, |ui| {
            picture(ui, &chosen.picture(), 34.0);
            ui.label(&chosen.label);
            amounts(ui, &Goods::of(Good::coins(), chosen.price), None);
            ui.label(RichText::new("each").weak());
            from_the_right(ui, |ui| {
                for (text, count) in [("Sell all", owned), ("Sell 5", owned.min(5)), ("Sell 1", 1)] {
                    desk.offer(
                        ui,
                        Push::text(text).dimmed(owned == 0),
                        Command::SellGoods { good: chosen, count: count.max(1) },
                    );
                }
            });
        });
        ui.horizontal_wrapped(|ui| {
            for (good, count) in held {
                if ui
                    .add(
                        Push::icon(&good.picture(), &good.label)
                            .badge(count)
                            .chosen(good == chosen)
                            .at_least(54.0, 54.0),
                    )
                    .clicked()
                {
                    ui.data_mut(|data| data.insert_temp(memory, good));
                }
            }
        });
        ui.label(RichText::new("Orders, buyers and the stall all pay more than this.").small().weak());
    });
    if closed {
        context.data_mut(|data| data.remove::<Id<Good>>(memory));
    }
    closed
}
