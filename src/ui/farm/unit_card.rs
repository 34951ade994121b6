//! The card of the chosen unit, and what can be done with it.

use bevy::prelude::*;

use super::{
    PanelActions, projects, stall,
    unit_facts::{show_facts, title_of},
    workshop, yard,
};
use crate::{
    art,
    play::{Action, Lens, Panel, Tool, Viewport},
    sim::{
        base::Refusal,
        content::{Goods, Kind, Project},
        farm::{Farm, FarmCommand},
        raid::Care,
        units::{
            UnitRef,
            building::check_sale,
            kinds::{Fish, Workshop},
            projects::{check_stage, ground_of},
            roles::{Bell, Bunny, Hutch, Lure, PaysItself, Prize, Stall, Station, Storehouse},
        },
    },
    ui::widgets::*,
};

const WIDTH: f32 = 350.0;
const NARROWEST: f32 = 270.0;
/// Between the card and its unit.
const GAP: f32 = 12.0;

pub(in crate::ui) fn show(
    mut contexts: EguiContexts,
    (farm, viewport, lens): (Res<Farm>, Res<Viewport>, Res<Lens>),
    mut actions: PanelActions,
    mut asked_to_sell: Local<Option<u32>>,
) -> Result {
    let context = contexts.ctx_mut()?;
    let is_hidden = *actions.panel != Panel::None
        || (farm.is_being_raided() && *actions.tool != Tool::Arrange)
        || (lens.is_open && is_small(context));
    let found = actions.selection.on_farm().and_then(|entity| farm.as_unit(entity)).filter(|_| !is_hidden);
    // The question lasts only as long as the card that asked it.
    asked_to_sell.take_if(|&mut asked| found.is_none_or(|found| found.unit.id != asked));
    let Some(found) = found else { return Ok(()) };

    let (id, home) = (
        egui::Id::new(("card", found.unit.id)),
        found.unit.tile().map_or(farm.hutch(), |_| found.unit.area()),
    );
    let body = |ui: &mut Ui, asked_to_sell: &mut Option<u32>, actions: &mut PanelActions| match check_sale(
        found,
        farm.land(),
        farm.estate(),
    )
    .ok()
    .filter(|_| asked_to_sell.is_some())
    {
        Some(refund) => ask_before_selling(ui, found, &refund, asked_to_sell, actions),
        None => {
            *asked_to_sell = None;
            show_facts(ui, &farm, found);
            show_work(ui, &farm, found, actions);
            ui.horizontal_wrapped(|ui| show_actions(ui, &farm, found, actions));
        }
    };
    if is_cramped(context) {
        let closed =
            Dialog::new(found.unit.design.portrait().into(), &title_of(found), WIDTH).show(context, |ui| {
                body(ui, &mut asked_to_sell, &mut actions);
                ui.horizontal(|ui| show_dealings(ui, &farm, found, &mut asked_to_sell, &mut actions));
            });
        actions.selection.0.take_if(|_| closed);
        return Ok(());
    }
    let home = egui::Rect::from_min_max(
        on_screen(context, &viewport, home.min),
        on_screen(context, &viewport, home.max),
    );
    docked(context, id, place_beside(context, home), |ui| {
        card().show(ui, |ui| {
            both_ends(
                ui,
                0.0,
                |ui| drop(ui.label(RichText::new(title_of(found)).size(19.0))),
                |ui| {
                    let closed = ui.add(Button::icon(art::ICON_CLOSE, "Close").key(Action::Back)).clicked();
                    actions.selection.0.take_if(|_| closed);
                    show_dealings(ui, &farm, found, &mut asked_to_sell, &mut actions);
                },
            );
            scrolling(ui, 0.0, |ui| body(ui, &mut asked_to_sell, &mut actions));
        });
    });
    Ok(())
}

/// On whichever side of the unit has more room, and never over it.
fn place_beside(context: &egui::Context, unit: egui::Rect) -> egui::Rect {
    let window = room::window(context);
    // Zoomed right in, a unit may leave no room, so it is its middle that counts.
    let unit = egui::Rect::from_center_size(unit.center(), unit.size().min(window.size() / 4.0));
    room::keep_clear(context, unit);
    let (left, right) = (unit.left() - window.left() - GAP, window.right() - unit.right() - GAP);
    let width = if is_upright(context) { WIDTH } else { left.max(right).clamp(NARROWEST, WIDTH) };
    let x = if right > left { unit.right() + GAP } else { unit.left() - GAP - width };
    egui::Rect::from_min_size(egui::pos2(x, unit.top() - 70.0), points(width, window.height()))
}

/// The buttons that move it and sell it.
fn show_dealings(
    ui: &mut Ui,
    farm: &Farm,
    found: UnitRef,
    asked_to_sell: &mut Option<u32>,
    actions: &mut PanelActions,
) {
    let unit = found.unit;
    if !unit.design.fixed && unit.tile().is_some() && ui.add(Button::icon(art::ICON_MOVE, "Move")).clicked() {
        actions.pick_up(Tool::Move(unit.id), farm);
    }
    let sale = check_sale(found, farm.land(), farm.estate());
    let tag = Button::icon(art::ICON_SELL, "Sell").chosen(asked_to_sell.is_some()).dimmed(sale.is_err());
    if sale != Err(Refusal::Fixed) && ui.add(tag).clicked() {
        *asked_to_sell = asked_to_sell.xor(sale.is_ok().then_some(unit.id));
        actions.refusals.write_batch(sale.err());
    }
}

/// It takes the place of the card's body, so that the buttons of the heading stay where they are.
fn ask_before_selling(
    ui: &mut Ui,
    found: UnitRef,
    refund: &Goods,
    asked_to_sell: &mut Option<u32>,
    actions: &mut PanelActions,
) {
    row(ui, 34.0, |ui| {
        ui.label(if refund.is_empty() { "Take it down?" } else { "Sell it for" });
        amounts(ui, refund, None);
    });
    beside(ui, |ui| {
        actions.offer(ui, Button::text("Yes, sell it"), FarmCommand::Sell(found.unit.id));
        if ui.add(Button::text("No, keep it").inviting(true).filling(ui)).clicked() {
            *asked_to_sell = None;
        }
    });
}

fn show_work(ui: &mut Ui, farm: &Farm, found: UnitRef, actions: &mut PanelActions) {
    let (unit, is_idle) = (found.unit, found.unit.job().is_none());
    if found.is::<Workshop>() {
        workshop::show_slots(ui, farm, unit, actions);
    }
    if found.is::<Workshop>() || (found.is::<Fish>() && is_idle) {
        workshop::show_recipes(ui, farm, unit, actions);
    }
    if found.is::<Stall>() {
        stall::show(ui, farm, unit, actions);
    }
}

fn show_actions(ui: &mut Ui, farm: &Farm, found: UnitRef, actions: &mut PanelActions) {
    let (id, estate) = (found.unit.id, farm.estate());
    let mut is_done = false;
    if !found.unit.ready.is_empty() && !found.is::<Workshop>() && !found.is::<PaysItself>() {
        let verb = if found.is::<Fish>() { "Reel in" } else { "Collect" };
        actions.offer(ui, Button::new(art::ICON_CHECK, verb).inviting(true), FarmCommand::Collect(id));
    }
    if let Some(cost) = found.tending_cost() {
        let verb = match found.unit.design.kind {
            Kind::Fruit => "Revive",
            Kind::Consumer => "Serve",
            _ if found.is::<Lure>() => "Reseed",
            _ if cost.is_empty() => "Open",
            _ => "Clear",
        };
        let can_pay = estate.can_afford(&cost);
        is_done |=
            actions.offer(ui, Button::new(art::ICON_CHECK, verb).inviting(can_pay), FarmCommand::Tend(id))
                && can_pay;
    }
    is_done |= found.wants().is_some()
        && actions.offer(ui, Button::text("No, thanks"), FarmCommand::RefuseBuyer(id));
    is_done |= found.is::<Bell>()
        && actions.offer(ui, Button::new(art::ICON_BELL, "Ring").inviting(true), FarmCommand::RingBell);
    for (care, icon, verb) in
        [(Care::Water, art::ICON_WATER, "Water"), (Care::Fertiliser, art::GOOD_FERTILISER, "Fertilise")]
    {
        if found.is::<Prize>() && farm.raid_state().pumpkin.wants(care, farm.clock().day()) {
            let text = format!("{verb}: +{}", kilos(care.grams(estate)));
            actions.offer(
                ui,
                Button::new(icon, &text).inviting(estate.can_afford(&care.cost())),
                FarmCommand::CareFor(care),
            );
        }
    }
    if found.is::<Station>() {
        actions.offer(
            ui,
            Button::new(art::ICON_FRIEND, "Find a penned rabbit a home"),
            FarmCommand::Adopt(id),
        );
    }
    if let Some(&Storehouse(store)) = found.get()
        && ui.add(Button::new(art::ICON_BARN, "Open").inviting(true)).clicked()
    {
        (*actions.panel, is_done) = (Panel::Store(store), true);
    }
    if (found.is::<Hutch>() || found.is::<Bunny>())
        && ui.add(Button::new(art::ICON_YARD, "Your rabbits")).clicked()
    {
        (*actions.panel, is_done) = (Panel::Yard, true);
    }
    let is_built_here = |&(design, _): &_| {
        ground_of(design) == found.unit.design && check_stage(design, farm.land(), estate).is_ok()
    };
    for (project, _) in Project::all()
        .filter(is_built_here)
        .filter(|&(design, _)| design == found.unit.design || estate.stages_built(design) > 0)
    {
        if project != found.unit.design {
            ui.label(&project.label);
        }
        projects::show_next_stage(ui, farm, project, actions);
    }
    yard::show_helper_of(ui, farm, found, actions);
    if is_done {
        actions.selection.0 = None;
    }
}
