//! The silo and the barn: what is in them, selling it, and making room.

use super::PanelActions;
use crate::{
    art,
    play::Panel,
    sim::{
        content::{Good, Goods, Id, Store, economy},
        farm::{Farm, FarmCommand},
    },
    ui::widgets::*,
};

pub(super) fn show(context: &egui::Context, farm: &Farm, actions: &mut PanelActions, store: Store) -> bool {
    let (estate, memory) = (farm.estate(), egui::Id::new("chosen good"));
    let closed = Dialog::new(art::ICON_BARN, "Stores", 640.0).show(context, |ui| {
        let mut shown = store;
        let tabs = |ui: &mut Ui| {
            for (tab, picture) in [(Store::Silo, art::ICON_SILO), (Store::Barn, art::ICON_BARN)] {
                let text = format!("{}/{}", estate.stock.total_in(tab), estate.capacity(tab));
                let text = if is_narrow(context) { text } else { format!("{tab:?} {text}") };
                if ui.add(Button::new(picture, &text).chosen(tab == store)).clicked() {
                    shown = tab;
                }
            }
        };
        both_ends(ui, 580.0, tabs, |ui| {
            let (cost, text) =
                (estate.expansion_cost(store), format!("+{} room", economy().stores.expansion));
            actions.offer(
                ui,
                Button::text(&text).inviting(estate.can_afford(&cost)),
                FarmCommand::Expand(store),
            );
            amounts(ui, &cost, Some(&estate.stock));
        });
        *actions.panel = Panel::Store(shown);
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
        let price = |ui: &mut Ui| {
            picture(ui, chosen.picture(), 34.0);
            ui.label(&chosen.label);
            amounts(ui, &Goods::of(Good::coins(), chosen.price), None);
            ui.label(RichText::new("each").weak());
        };
        list_item(ui, 500.0, price, |ui| {
            for (text, count) in [("Sell all", owned), ("Sell 5", owned.min(5)), ("Sell 1", 1)] {
                actions.offer(
                    ui,
                    Button::text(text).dimmed(owned == 0),
                    FarmCommand::SellGoods { good: chosen, count: count.max(1) },
                );
            }
        });
        ui.horizontal_wrapped(|ui| {
            for (good, count) in held {
                if ui
                    .add(
                        Button::icon(good.picture(), &good.label)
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
