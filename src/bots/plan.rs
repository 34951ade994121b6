//! What a sensible farmer would like to have in stock, given the orders and the fair.

use super::ambition;
use crate::sim::{
    base::Estate,
    content::{Design, Good, Goods, Id, Kind, Store},
    farm::Farm,
    units::{UnitRef, can_make},
};

pub struct Plan<'a> {
    pub farm: &'a Farm,
    pub estate: &'a Estate,
    pub units: Vec<UnitRef<'a>>,
    pub projects: Vec<Id<Design>>,
    /// What it is collecting for projects, requests and exhibits.
    pub put_by: Goods,
    pub exhibit: Option<Id<Good>>,
    wanted: Vec<u32>,
    coming: Vec<u32>,
}

impl<'a> Plan<'a> {
    pub fn of(farm: &'a Farm, wishes: &[&str]) -> Self {
        let (estate, units) = (farm.estate(), farm.units().collect::<Vec<_>>());
        let none_of_each = || vec![0; Id::<Good>::all().len()];
        let (projects, exhibit) = (ambition::projects(farm, wishes), ambition::exhibit(farm));
        let put_by = ambition::wants(farm, &projects, exhibit);
        let mut plan = Self {
            farm,
            estate,
            units: Vec::new(),
            projects,
            put_by: put_by.clone(),
            exhibit,
            wanted: none_of_each(),
            coming: none_of_each(),
        };
        for seen @ UnitRef { unit, .. } in &units {
            seen.wants().into_iter().for_each(|wants| plan.want(wants));
            for (good, count) in unit.queue.iter().chain(&unit.ready).flat_map(|job| job.gives.iter()) {
                plan.coming[good.index()] += count;
            }
        }
        farm.board().orders.iter().for_each(|order| plan.want(&order.wants));

        plan.want(&put_by);
        for (good, short) in estate.stock.shortfalls(&put_by).filter(|(good, _)| !good.is_crop()) {
            good.get().made.iter().for_each(|recipe| plan.want(&recipe.needs.times(short.min(3))));
        }
        let makeable: Vec<_> = Id::<Good>::all().filter(|&good| plan.can_make(good)).collect();
        for &good in &makeable {
            plan.wanted[good.index()] += if good.is_crop() { 4 } else { 1 };
        }
        for offer in Id::<Design>::all().filter(|design| design.level() <= estate.level).map(Id::get) {
            if let Some(offer) = offer.shop.as_ref().filter(|offer| offer.cost.total_in(Store::Barn) > 0) {
                plan.want(&offer.cost);
            }
        }
        // Later goods are made from earlier ones, more or less, so one pass backwards finds most ingredients.
        for &good in makeable.iter().rev().filter(|good| !good.is_crop()) {
            if let Some(recipe) = good.get().made.as_ref().filter(|_| plan.shortfall(good) > 0) {
                plan.want(&recipe.needs);
            }
        }
        for seen in units.iter().filter(|seen| seen.unit.design.kind == Kind::Animal) {
            seen.unit
                .design
                .products()
                .filter_map(|good| good.get().made.as_ref())
                .for_each(|recipe| plan.want(&recipe.needs));
        }
        Self { units, ..plan }
    }

    fn want(&mut self, goods: &Goods) {
        goods.iter().for_each(|(good, count)| self.wanted[good.index()] += count);
    }

    pub fn owned(&self, design: Id<Design>) -> u32 {
        self.farm.owned(design)
    }

    pub fn can_make(&self, good: Id<Good>) -> bool {
        can_make(good, self.estate.level, &|design| self.owned(design) > 0)
    }

    pub fn coming(&self, good: Id<Good>) -> u32 {
        self.coming[good.index()]
    }

    /// How many more are wanted than are in stock or on the way. Below zero, there are some to spare.
    pub fn shortfall(&self, good: Id<Good>) -> i64 {
        i64::from(self.wanted[good.index()])
            - i64::from(self.estate.stock.count(good))
            - i64::from(self.coming(good))
    }

    /// The stock, less the goods that are put by.
    pub fn free_stock(&self) -> Goods {
        let kept = |good: Id<Good>| if good.store == Store::Purse { 0 } else { self.put_by.count(good) };
        self.estate.stock.iter().map(|(good, count)| (good, count.saturating_sub(kept(good)))).collect()
    }

    /// Whether more of it has to be made for what is put by, or for making that.
    pub fn is_urgent(&self, good: Id<Good>) -> bool {
        let held = |good| self.estate.stock.count(good) + self.coming(good);
        self.put_by.iter().filter(|&(wanted, count)| held(wanted) < count).any(|(wanted, _)| {
            wanted == good || wanted.made.as_ref().is_some_and(|recipe| held(good) < recipe.needs.count(good))
        })
    }

    pub fn spare(&self, good: Id<Good>) -> u32 {
        self.estate.stock.count(good).saturating_sub(self.wanted[good.index()])
    }
}
