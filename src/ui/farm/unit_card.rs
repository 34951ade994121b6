//! The card of the chosen unit: its queue, its recipes, and what else can be done with it.

use bevy::prelude::*;

use super::{
    Desk, from_the_right, list_item,
    unit_facts::{show_facts, show_sources, title_of},
};
use crate::{
    input::Tool,
    sim::{
        content::{Good, Id, Kind, Role, economy},
        farm::{Command, Farm, Job, Seen, Unit, refund_for, slot_cost, stall_seconds, tending_cost},
        tick::ticks,
    },
    ui::{Lens, Panel, lens, widgets::*},
    view::{Picture, Viewport},
};

const WIDTH: f32 = 330.0;

pub(super) fn show(
    mut contexts: EguiContexts,
    farm: Res<Farm>,
    viewport: Res<Viewport>,
    lens: Res<Lens>,
    mut desk: Desk,
) -> Result {
    let context = contexts.ctx_mut()?;
    let Some(seen) = desk.selection.on_farm().and_then(|entity| farm.seen(entity)) else { return Ok(()) };
    if *desk.panel != Panel::None || (lens.is_open && (is_short(context) || is_narrow(context))) {
        return Ok(());
    }
    // Beside the unit, on whichever side has more room, and clear of the lens.
    let window = context.content_rect().shrink(MARGIN);
    let room = window.with_max_x(window.max.x - if lens.is_open { lens::WIDTH + 30.0 } else { 0.0 });
    let home = if seen.unit.tile().is_some() { seen.unit.area() } else { farm.hutch() };
    let (left, right) = (on_screen(context, &viewport, home.min), on_screen(context, &viewport, home.max));
    let middle = (left.y + right.y) / 2.0;
    let (pivot, x) = if left.x < room.center().x {
        (Align2::LEFT_CENTER, right.x + 16.0)
    } else {
        (Align2::RIGHT_CENTER, left.x - 16.0)
    };
    let area = egui::Area::new(egui::Id::new(("card", seen.unit.id)))
        .order(egui::Order::Foreground)
        .constrain_to(room);
    area.pivot(pivot).fixed_pos([x, middle]).show(context, |ui| {
        card().show(ui, |ui| {
            ui.set_width(WIDTH);
            show_heading(ui, seen, &mut desk);
            let height = room.height() - 70.0;
            egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
                show_facts(ui, &farm, seen);
                show_actions(ui, &farm, seen, &mut desk);
            });
        });
    });
    Ok(())
}

fn show_heading(ui: &mut Ui, seen: Seen, desk: &mut Desk) {
    let unit = seen.unit;
    row(ui, TARGET, |ui| {
        ui.label(RichText::new(title_of(seen)).size(19.0));
        from_the_right(ui, |ui| {
            if ui.add(Push::icon("icon_close", "Close")).clicked() {
                desk.selection.0 = None;
            }
            if !unit.design.fixed
                && unit.tile().is_some()
                && ui.add(Push::icon("icon_move", "Move")).clicked()
            {
                desk.pick_up(Tool::Move(unit.id));
            }
            if refund_for(&unit.design).is_some() {
                let is_asking = is_asking_to_sell(ui, unit);
                if ui.add(Push::icon("icon_sell", "Sell").chosen(is_asking)).clicked() {
                    ui.data_mut(|data| data.insert_temp(selling(), Some(unit.id).filter(|_| !is_asking)));
                }
            }
        });
    });
    if let Some(refund) = refund_for(&unit.design).filter(|_| is_asking_to_sell(ui, unit)) {
        list_item(ui, |ui| {
            ui.label(if refund.is_empty() { " Take it down?" } else { " Sell it for" });
            amounts(ui, &refund, None);
            from_the_right(ui, |ui| {
                if desk.offer(ui, Push::text("Yes"), Command::Sell(unit.id)) {
                    ui.data_mut(|data| data.remove::<Option<u32>>(selling()));
                }
            });
        });
    }
}

fn selling() -> egui::Id {
    egui::Id::new("selling")
}

fn is_asking_to_sell(ui: &Ui, unit: &Unit) -> bool {
    ui.data(|data| data.get_temp(selling())) == Some(Some(unit.id))
}

fn show_actions(ui: &mut Ui, farm: &Farm, Seen { unit, status, .. }: Seen, desk: &mut Desk) {
    let (id, estate) = (unit.id, farm.estate());
    if unit.design.kind == Kind::Machine {
        show_slots(ui, farm, unit, desk);
    }
    if unit.design.kind == Kind::Machine || (unit.design.kind == Kind::Fish && unit.job().is_none()) {
        let (known, locked): (Vec<_>, Vec<_>) =
            unit.design.products().partition(|good| good.level <= estate.level);
        known.iter().for_each(|&good| show_recipe(ui, farm, id, good, desk));
        show_sources(ui, known.iter().flat_map(|good| &good.made).map(|recipe| &recipe.needs), &estate.stock);
        if let Some(next) = locked.into_iter().min_by_key(|good| good.level) {
            ui.label(RichText::new(format!("{} comes at level {}.", next.label, next.level)).small().weak());
        }
    }
    if unit.is(Role::Stall) && unit.job().is_none() {
        show_stall(ui, farm, id, desk);
    }
    ui.horizontal_wrapped(|ui| {
        if let Some(cost) = tending_cost(unit, status.stage) {
            let verb = match (unit.design.kind, unit.design.role) {
                (Kind::Fruit, _) => "Revive",
                (Kind::Consumer, _) => "Serve",
                (_, Some(Role::Lure)) => "Reseed",
                _ if cost.is_empty() => "Open",
                _ => "Clear",
            };
            if desk.offer(
                ui,
                Push::new("icon_check", verb).inviting(estate.can_afford(&cost)),
                Command::Tend(id),
            ) && estate.can_afford(&cost)
            {
                desk.selection.0 = None;
            }
        }
        if !unit.wants.is_empty() && desk.offer(ui, Push::text("No, thanks"), Command::RefuseBuyer(id)) {
            desk.selection.0 = None;
        }
        if unit.is(Role::Bell)
            && desk.offer(ui, Push::new("icon_bell", "Ring").inviting(true), Command::RingBell)
        {
            desk.selection.0 = None;
        }
        if unit.is(Role::Station) {
            desk.offer(ui, Push::new("icon_friend", "Find a penned rabbit a home"), Command::Adopt(id));
        }
        if let Some(store) =
            unit.design.store().filter(|_| ui.add(Push::new("icon_barn", "Open").inviting(true)).clicked())
        {
            (*desk.panel, desk.selection.0) = (Panel::Store(store), None);
        }
    });
}

fn show_slots(ui: &mut Ui, farm: &Farm, unit: &Unit, desk: &mut Desk) {
    let picture_of = |job: &Job| job.good.map_or("icon_friend".into(), |good| good.picture());
    ui.horizontal_wrapped(|ui| {
        for job in &unit.ready {
            desk.offer(ui, Push::icon(&picture_of(job), "Collect").chosen(true), Command::Collect(unit.id));
        }
        for slot in 0..(unit.slots as usize).saturating_sub(unit.ready.len()) {
            let area = ui.allocate_space(egui::Vec2::splat(TARGET)).1;
            ui.painter().rect(area, 10, SAND, (1.5, TAN), egui::StrokeKind::Inside);
            if let Some(job) = unit.queue.get(slot) {
                paint_picture(
                    ui.painter(),
                    Picture::named(&picture_of(job)),
                    area.shrink(6.0),
                    egui::Color32::WHITE,
                );
            }
        }
        if let Ok(cost) = slot_cost(unit) {
            desk.offer(
                ui,
                Push::new("icon_plus", "Slot").dimmed(!farm.estate().can_afford(&cost)),
                Command::AddSlot(unit.id),
            );
            amounts(ui, &cost, Some(&farm.estate().stock));
        }
    });
}

fn show_recipe(ui: &mut Ui, farm: &Farm, unit: u32, good: Id<Good>, desk: &mut Desk) {
    let Some(recipe) = &good.made else { return };
    let (stock, can_make) = (&farm.estate().stock, farm.estate().can_afford(&recipe.needs));
    list_item(ui, |ui| {
        let tip = format!("Make {}", good.label.to_lowercase());
        desk.offer(
            ui,
            Push::icon(&good.picture(), &tip).inviting(can_make).badge(format!("×{}", recipe.count)),
            Command::Start { unit, good },
        );
        let about = format!(
            "{}\n{} · have {}",
            good.label,
            duration(ticks(recipe.seconds).into()),
            stock.count(good)
        );
        let about = ui.add(egui::Label::new(RichText::new(about).small()).extend());
        ui.add_space((104.0 - about.rect.width()).max(0.0));
        amounts(ui, &recipe.needs, Some(stock));
    });
}

fn show_stall(ui: &mut Ui, farm: &Farm, stall: u32, desk: &mut Desk) {
    let (trade, memory) = (&economy().trade, egui::Id::new("markup"));
    let mut markup = ui.data(|data| data.get_temp(memory)).unwrap_or(1.5_f32);
    ui.spacing_mut().slider_width = ui.available_width() - 20.0;
    ui.add(egui::Slider::new(&mut markup, 1.0..=trade.stall_markup).step_by(0.1).show_value(false));
    ui.data_mut(|data| data.insert_temp(memory, markup));
    ui.small(format!(
        "{markup:.1} times the barn's price, sold in {}",
        duration(ticks(stall_seconds(100, (markup * 100.0) as u32)).into())
    ));
    ui.horizontal_wrapped(|ui| {
        for (good, owned) in farm.estate().stock.iter().filter(|(good, _)| good.price > 0) {
            let count = owned.min(trade.stall_count);
            let price = ((good.price * count) as f32 * markup.min(trade.stall_markup)) as u32;
            let (picture, text) = (good.picture(), format!("{count} for {price}¢"));
            let button = Push::new(&picture, &text).at_least(WIDTH / 2.0 - 12.0, TARGET);
            desk.offer(ui, button, Command::List { stall, good, count, price });
        }
    });
}
