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
    pub project: Option<Id<Design>>,
    pub exhibit: Option<Id<Good>>,
    wanted: Vec<u32>,
    coming: Vec<u32>,
}

impl<'a> Plan<'a> {
    pub fn of(farm: &'a Farm, wishes: &[&str]) -> Self {
        let (estate, units) = (farm.estate(), farm.units().collect::<Vec<_>>());
        let none_of_each = || vec![0; Id::<Good>::all().len()];
        let (project, exhibit) = (ambition::project(farm, wishes), ambition::exhibit(farm));
        let mut plan =
            Self { farm, estate, units: Vec::new(), project, exhibit, wanted: none_of_each(), coming: none_of_each() };
        for seen @ UnitRef { unit, .. } in &units {
            seen.wants().into_iter().for_each(|wants| plan.want(wants));
            for (good, count) in unit.queue.iter().chain(&unit.ready).flat_map(|job| job.gives.iter()) {
                plan.coming[good.index()] += count;
            }
        }
        farm.board().orders.iter().for_each(|order| plan.want(&order.wants));

        plan.want(&ambition::wants(farm, project, exhibit));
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

    pub fn spare(&self, good: Id<Good>) -> u32 {
        self.estate.stock.count(good).saturating_sub(self.wanted[good.index()])
    }
}
