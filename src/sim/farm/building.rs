//! Buying, moving, selling and enlarging.

use super::{Estate, Hands, Refusal, Report, Site, Tile, Unit, land::footprint};
use crate::sim::content::{Deed, Design, Goods, Id, Kind, Role, Store, economy};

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

impl Hands<'_, '_> {
    pub(super) fn buy(&mut self, design: Id<Design>, tile: Tile) -> Result<(), Refusal> {
        let price = price_of(&design, self.owned(design), &self.estate)?;
        self.estate.check_stock(&price)?;
        self.land.check_site(&design, tile, None)?;
        self.estate.pay(&price)?;
        self.build(design, Site::Tile(tile));
        if matches!(design.role, Some(Role::Fence | Role::Lure | Role::Scarecrow | Role::Kennel)) {
            self.estate.records.note(Deed::Defend);
        }
        self.report(Report::Placed { at: footprint(tile, design.size).center() });
        Ok(())
    }

    pub(super) fn relocate(&mut self, id: u32, tile: Tile) -> Result<(), Refusal> {
        let before = self.unit(id)?.0.clone();
        if before.design.fixed || before.tile().is_none() {
            return Err(Refusal::Fixed);
        }
        self.land.check_site(&before.design, tile, Some(id))?;
        let entity = self.land.entity(id).ok_or(Refusal::Gone)?;
        let unit = self.unit_mut(id)?;
        unit.site = Site::Tile(tile);
        if unit.is(Role::Scarecrow) && unit.site != before.site {
            (unit.wear, unit.worn_out) = (0, false);
        }
        if unit.design.kind == Kind::Plant || unit.is(Role::Lure) {
            // To a rabbit that is eating it, it is gone.
            unit.harvests = unit.harvests.wrapping_add(1);
        }
        let after = unit.clone();
        self.land.leave(&before);
        self.land.enter(&after, entity);
        self.report(Report::Placed { at: after.area().center() });
        Ok(())
    }

    pub(super) fn sell(&mut self, id: u32) -> Result<(), Refusal> {
        let (unit, _) = self.unit(id)?;
        let refund = refund_for(&unit.design).ok_or(Refusal::Fixed)?;
        // Trees and ornaments always have a job, but it cost the player nothing.
        let works_unpaid = unit.design.kind == Kind::Fruit || unit.is(Role::Ornament);
        if !unit.ready.is_empty() || !(unit.queue.is_empty() || works_unpaid) {
            return Err(Refusal::NotEmpty);
        }
        if unit.design.kind == Kind::Plant && self.owned(unit.design) <= economy().crops.fewest_plots {
            return Err(Refusal::LastPlots);
        }
        self.estate.stock.add_all(&refund);
        self.remove(id)
    }

    pub(super) fn add_slot(&mut self, id: u32) -> Result<(), Refusal> {
        let cost = slot_cost(self.unit(id)?.0)?;
        self.estate.pay(&cost)?;
        self.unit_mut(id)?.slots += 1;
        Ok(())
    }

    pub(super) fn expand(&mut self, store: Store) -> Result<(), Refusal> {
        if store == Store::Purse {
            return Err(Refusal::WrongUnit);
        }
        let cost = self.estate.expansion_cost(store);
        self.estate.pay(&cost)?;
        *self.estate.expansions.entry(store).or_default() += 1;
        Ok(())
    }
}
