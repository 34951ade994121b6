//! Buying, moving, selling and enlarging.

use bevy::prelude::*;

use super::{
    Disable, Land, Moved, SavedUnit, Site, Status, Unit, UnitRef, UnitRefs,
    kinds::{Fruit, Plant},
    orders::OrderBook,
    roles::Ornament,
    states::has_waited,
    undo::{Receipt, ReceiptBook},
};
use crate::{
    fsm::{Check, Countdown},
    sim::{
        base::{Clock, Estate, Refusal, Report, Reports, Somebody, Tile, map::footprint},
        content::{Deed, Design, Goods, Id, Kind, Stage, Store, economy},
        tick::ticks,
    },
};

/// What the next one costs a farm that has `owned` already.
pub fn price_of(design: &Design, owned: u32, estate: &Estate) -> Result<Goods, Refusal> {
    let offer = design.shop.as_ref().ok_or(Refusal::Unsaleable)?;
    if let Some(day) = offer.day.filter(|&day| day > estate.pedlar_day) {
        return Err(Refusal::NotUntil(day));
    }
    if owned >= offer.allowed_at(estate.level) {
        return Err(offer.next_level(owned).map_or(Refusal::SoldOut, Refusal::Locked));
    }
    Ok(offer.cost_after(owned))
}

/// Part of the coins and fluff that the first one cost, or `None` if it cannot be sold.
pub fn refund_for(design: &Design) -> Option<Goods> {
    let purse = design.shop.as_ref()?.cost.iter().filter(|(good, _)| good.store == Store::Purse);
    Some(purse.map(|(good, count)| (good, (count as f32 * economy().trade.refund) as u32)).collect())
}

pub fn slot_cost(unit: &Unit) -> Result<Goods, Refusal> {
    let machines = &economy().machines;
    match unit.design.kind {
        Kind::Machine if unit.slots < machines.most_slots => Ok(machines.slot_cost.times(unit.slots)),
        Kind::Machine => Err(Refusal::MostSlots),
        _ => Err(Refusal::WrongUnit),
    }
}

/// Why the shop would not sell one now, if it would not. Otherwise, its price.
pub fn check_purchase(design: Id<Design>, land: &Land, estate: &Estate) -> Result<Goods, Refusal> {
    let price = price_of(&design, land.owned(design), estate)?;
    estate.check_stock(&price).map(|()| price)
}

/// Why the unit could not be sold now, if it could not. Otherwise, its refund.
pub fn check_sale(found: UnitRef, land: &Land, estate: &Estate) -> Result<Goods, Refusal> {
    let unit = found.unit;
    let refund =
        refund_for(&unit.design).filter(|_| estate.stages_built(unit.design) == 0).ok_or(Refusal::Fixed)?;
    // Trees and ornaments always have a job, but it cost the player nothing.
    let works_unpaid = found.is::<Fruit>() || found.is::<Ornament>();
    if !unit.ready.is_empty() || !(unit.queue.is_empty() || works_unpaid) {
        return Err(Refusal::NotEmpty);
    }
    if found.is::<Plant>() && land.owned(unit.design) <= economy().crops.fewest_plots {
        return Err(Refusal::LastPlots);
    }
    Ok(refund)
}

/// Adds a new unit, still packed. Queue it.
pub fn build(design: Id<Design>, site: Site) -> impl FnOnce(&mut World) + Send {
    build_as(design, site, None)
}

pub(super) fn build_as(
    design: Id<Design>,
    site: Site,
    somebody: Option<Somebody>,
) -> impl FnOnce(&mut World) + Send {
    move |world| {
        let id = world.resource::<Estate>().units_built;
        world.resource_mut::<Estate>().units_built += 1;
        let unpacking =
            Countdown::new(world.resource::<Clock>().now, ticks(design.seconds_in(Stage::Disable)));
        SavedUnit { somebody, ..SavedUnit::new(id, design, site) }
            .spawn(Status { stage: Stage::Disable, countdown: Some(unpacking) }, world);
    }
}

/// Moves a unit to a site that has been checked. Queue it.
pub(super) fn put_down(entity: Entity, tile: Tile) -> impl FnOnce(&mut World) + Send {
    move |world| {
        let Some(mut unit) = world.get_mut::<Unit>(entity) else { return };
        let before = unit.clone();
        unit.site = Site::Tile(tile);
        let after = unit.clone();
        world.resource_mut::<Land>().leave(&before);
        world.resource_mut::<Land>().enter(&after, entity);
        world.resource_mut::<Reports>().push(Report::Placed { at: after.area().center() });
        world.trigger(Moved { entity, from: before.site });
    }
}

/// Takes a unit off the farm. Queue it.
pub(super) fn remove(entity: Entity) -> impl FnOnce(&mut World) + Send {
    move |world| {
        let Some(unit) = world.get::<Unit>(entity).cloned() else { return };
        let at = world.resource::<Land>().spot(&unit, world.resource::<Clock>().tick as f64);
        world.resource_mut::<Reports>().push(Report::Removed { at });
        world.resource_mut::<Land>().leave(&unit);
        world.despawn(entity);
    }
}

pub(super) fn clear_away_spent(
    packed: Query<(Entity, &Unit, &Disable)>,
    mut clock: ResMut<Clock>,
    mut commands: Commands,
) {
    for (entity, unit, disable) in &packed {
        if unit.is_spent() && has_waited(disable, unit, &clock).holds() {
            commands.queue(remove(entity));
            clock.stirred = true;
        }
    }
}

pub fn buy(
    In((design, tile)): In<(Id<Design>, Tile)>,
    land: Res<Land>,
    mut estate: ResMut<Estate>,
    mut receipts: ReceiptBook,
    mut commands: Commands,
) -> Result<(), Refusal> {
    let price = check_purchase(design, &land, &estate)?;
    land.check_site(&design, tile, None)?;
    estate.pay(&price)?;
    commands.queue(build(design, Site::Tile(tile)));
    if design.is_defence() {
        estate.records.note(Deed::Defend);
    }
    receipts.reports.push(Report::Placed { at: footprint(tile, design.size).center() });
    receipts.write(estate.units_built, design, Receipt::Purchase { price });
    Ok(())
}

pub fn relocate(
    In((entity, tile)): In<(Entity, Tile)>,
    units: Query<&Unit>,
    land: Res<Land>,
    mut receipts: ReceiptBook,
    mut commands: Commands,
) -> Result<(), Refusal> {
    let unit = units.get(entity)?;
    let from = unit.tile().filter(|_| !unit.design.fixed).ok_or(Refusal::Fixed)?;
    land.check_site(&unit.design, tile, Some(unit.id))?;
    commands.queue(put_down(entity, tile));
    receipts.write(unit.id, unit.design, Receipt::Move { from });
    Ok(())
}

pub fn sell(
    In(entity): In<Entity>,
    units: UnitRefs,
    land: Res<Land>,
    (mut orders, mut receipts): (OrderBook, ReceiptBook),
    mut estate: ResMut<Estate>,
    mut commands: Commands,
) -> Result<(), Refusal> {
    let found = UnitRef::new(units.get(entity)?).ok_or(Refusal::Gone)?;
    let (refund, design) = (check_sale(found, &land, &estate)?, found.unit.design);
    estate.stock.add_all(&refund);
    let orders_withdrawn = orders.withdraw_those_needing(design, &estate);
    commands.queue(remove(entity));
    let receipt =
        Receipt::Sale { unit: SavedUnit::of(found), status: found.status, refund, orders_withdrawn };
    receipts.write(found.unit.id, design, receipt);
    Ok(())
}

pub fn add_slot(
    In(entity): In<Entity>,
    mut units: Query<&mut Unit>,
    mut estate: ResMut<Estate>,
) -> Result<(), Refusal> {
    let mut unit = units.get_mut(entity)?;
    estate.pay(&slot_cost(&unit)?)?;
    unit.slots += 1;
    Ok(())
}
