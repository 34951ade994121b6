//! What the player owns that does not stand on the land: stock, experience, upgrades and records.

use std::collections::{BTreeMap, BTreeSet};

use bevy::{ecs::system::SystemParam, prelude::*};
use serde::{Deserialize, Serialize};

use super::{Refusal, Report, Reports};
use crate::sim::content::{
    Breed, Coat, Deed, Design, Good, Goods, Id, Neighbour, Perk, Request, Store, Upgrade, economy,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(|earned: On<Earned>, mut earnings: Earnings| {
        earnings.add(earned.at, earned.goods.clone(), earned.xp)
    });
}

#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Estate {
    pub stock: Goods,
    pub xp: u32,
    /// Kept apart from `xp`, so that retuning the levels never takes one away.
    pub level: u32,
    pub expansions: BTreeMap<Store, u32>,
    pub upgrades: BTreeMap<Id<Upgrade>, u32>,
    /// How many stages of each project are built.
    pub projects: BTreeMap<Id<Design>, u32>,
    /// Each request that has been made, and whether it has been granted.
    pub requests: BTreeMap<Id<Request>, bool>,
    pub gifts: BTreeSet<Id<Neighbour>>,
    pub units_built: u32,
    /// The last day on which the pedlar has called.
    pub pedlar_day: u32,
    pub records: Records,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Records {
    pub coins_earned: u32,
    /// The part of those that was for rabbits.
    pub bounties: u32,
    pub made: Goods,
    pub deeds: BTreeMap<Deed, u32>,
    pub breeds_met: BTreeSet<Id<Breed>>,
    pub coats_penned: BTreeSet<Id<Coat>>,
    /// How many goals have been met or skipped, counted from the first.
    #[serde(rename = "goals_skipped")]
    pub goals_passed: u32,
}

impl Records {
    pub fn count(&self, deed: Deed) -> u32 {
        self.deeds.get(&deed).copied().unwrap_or(0)
    }

    pub(in crate::sim) fn note(&mut self, deed: Deed) {
        self.deeds.insert(deed, self.count(deed).saturating_add(1));
    }
}

impl Estate {
    pub fn coins(&self) -> u32 {
        self.stock.count(Good::coins())
    }

    /// The crops that can be sown at this level.
    pub fn seeds(&self) -> impl Iterator<Item = Id<Good>> {
        Id::<Good>::all().filter(|good| good.is_crop() && good.level <= self.level)
    }

    /// The sum of this effect over the upgrades, the finished projects and the gifts.
    pub fn perk(&self, perk: Perk) -> f32 {
        let projects = self.projects.keys().filter_map(|&project| self.perk_of(project, perk));
        let gifts = self.gifts.iter().filter_map(|giver| giver.perks.get(&perk).copied());
        self.sum_of_picks(perk, |upgrade| upgrade.amount) + projects.chain(gifts).sum::<f32>()
    }

    /// What one project adds to this effect, if it is finished.
    pub fn perk_of(&self, design: Id<Design>, perk: Perk) -> Option<f32> {
        design.project.as_ref()?.perks.get(&perk).copied().filter(|_| self.has_finished(design))
    }

    pub fn stages_built(&self, project: Id<Design>) -> u32 {
        self.projects.get(&project).copied().unwrap_or(0)
    }

    /// What a project's next stage costs, if it has one.
    pub fn next_stage(&self, design: Id<Design>) -> Option<&'static Goods> {
        design.get().project.as_ref()?.stages.get(self.stages_built(design) as usize)
    }

    pub fn has_finished(&self, project: Id<Design>) -> bool {
        self.stages_built(project) > 0 && self.next_stage(project).is_none()
    }

    pub fn open_requests(&self) -> impl Iterator<Item = Id<Request>> {
        self.requests.iter().filter(|&(_, granted)| !granted).map(|(&request, _)| request)
    }

    /// The drawback of the upgrade that has this effect.
    pub fn perk_cost(&self, perk: Perk) -> f32 {
        self.sum_of_picks(perk, |upgrade| upgrade.cost)
    }

    fn sum_of_picks(&self, perk: Perk, each: fn(&Upgrade) -> f32) -> f32 {
        let picked = self.upgrades.iter().find(|(upgrade, _)| upgrade.perk == perk);
        picked.map_or(0.0, |(upgrade, &picks)| each(upgrade) * picks.min(upgrade.most) as f32)
    }

    /// The way from this level to the next, from 0 to 1.
    pub fn level_progress(&self) -> f32 {
        let needed_for = |level: u32| economy().levels.get((level as usize).checked_sub(2)?).copied();
        let from = needed_for(self.level).unwrap_or(0);
        needed_for(self.level + 1).map_or(1.0, |to| self.xp.saturating_sub(from) as f32 / (to - from) as f32)
    }

    pub fn capacity(&self, store: Store) -> u32 {
        let stores = &economy().stores;
        let extra = self.expansions_of(store) * stores.expansion + self.perk(Perk::BigShelves) as u32;
        match store {
            Store::Silo => stores.silo + extra,
            Store::Barn => stores.barn + extra,
            Store::Purse => u32::MAX,
        }
    }

    pub fn room(&self, store: Store) -> u32 {
        self.capacity(store).saturating_sub(self.stock.total_in(store))
    }

    /// From 0 to 1.
    pub fn fullness(&self, store: Store) -> f32 {
        self.stock.total_in(store) as f32 / self.capacity(store) as f32
    }

    pub fn check_room(&self, goods: &Goods) -> Result<(), Refusal> {
        let full =
            [Store::Silo, Store::Barn].into_iter().find(|&store| goods.total_in(store) > self.room(store));
        full.map_or(Ok(()), |store| {
            Err(Refusal::Full { store, room: self.room(store), needed: goods.total_in(store) })
        })
    }

    pub fn expansion_cost(&self, store: Store) -> Goods {
        let stores = &economy().stores;
        stores.first_cost.iter().chain(stores.more_cost.times(self.expansions_of(store)).iter()).collect()
    }

    pub fn check_stock(&self, cost: &Goods) -> Result<(), Refusal> {
        self.stock.lacks(cost).map_or(Ok(()), |(good, count)| Err(Refusal::Missing(good, count)))
    }

    pub fn can_afford(&self, cost: &Goods) -> bool {
        self.stock.lacks(cost).is_none()
    }

    fn expansions_of(&self, store: Store) -> u32 {
        self.expansions.get(&store).copied().unwrap_or(0)
    }

    pub(in crate::sim) fn pay(&mut self, cost: &Goods) -> Result<(), Refusal> {
        self.stock.take(cost).map_err(|(good, count)| Refusal::Missing(good, count))
    }
}

/// Something for the purse, which always has room.
#[derive(Event)]
pub struct Earned {
    pub at: Vec2,
    pub goods: Goods,
    pub xp: u32,
}

/// For a system that has to see its earnings arrive, because the stores may fill up as it goes.
#[derive(SystemParam)]
pub struct Earnings<'w> {
    pub estate: ResMut<'w, Estate>,
    pub reports: ResMut<'w, Reports>,
}

impl Earnings<'_> {
    /// The caller has made sure that there is room.
    pub fn add(&mut self, at: Vec2, goods: Goods, xp: u32) {
        let estate = &mut *self.estate;
        estate.stock.add_all(&goods);
        estate.records.coins_earned = estate.records.coins_earned.saturating_add(goods.count(Good::coins()));
        estate.xp = estate.xp.saturating_add(xp);
        self.reports.push(Report::Gained { at, goods, xp });
        while economy().levels.get(estate.level as usize - 1).is_some_and(|&needed| estate.xp >= needed) {
            estate.level += 1;
            self.reports.push(Report::LevelUp(estate.level));
        }
    }
}
