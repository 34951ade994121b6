//! Trade: the order board, buyers, the stall and the train's adoptions.

use bevy::prelude::*;
use rand::{RngExt, seq::IndexedRandom};
use serde::{Deserialize, Serialize};

use super::{Hands, Job, Refusal, Report, produce::check_open_for_work};
use crate::sim::{
    chance::Purpose,
    content::{Deed, Design, Good, Goods, Id, Perk, Role, Stage, Store, economy},
    tick::ticks,
};

#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Board {
    pub orders: Vec<Order>,
    pub posted: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Order {
    pub wants: Goods,
    pub coins: u32,
    pub xp: u32,
    /// When it goes up, on the farm clock.
    pub opens_at: u64,
}

impl Order {
    pub(super) fn for_goods(wants: Goods, markup: f32) -> Self {
        let worth = wants.worth() as f32;
        let xp = (worth * economy().trade.xp_for_each_coin).ceil() as u32;
        Self { wants, coins: (worth * markup).round() as u32, xp, opens_at: 0 }
    }

    fn pay(&self) -> Job {
        Job { gives: Goods::of(Good::coins(), self.coins), xp: self.xp, ..Job::default() }
    }
}

/// Whether a farm at `level` can make the good from scratch with the units that it owns.
pub fn can_make(good: Id<Good>, level: u32, owns: &impl Fn(Id<Design>) -> bool) -> bool {
    good.made.as_ref().is_some_and(|recipe| {
        good.level <= level
            && owns(recipe.at)
            && recipe.needs.iter().all(|(need, _)| need == good || can_make(need, level, owns))
    })
}

/// How long a stall takes to sell goods worth `worth` for `price`.
pub fn stall_seconds(worth: u32, price: u32) -> f32 {
    let markup = (price as f32 / worth as f32).max(1.0);
    economy().trade.stall_seconds * markup * markup * markup
}

impl Hands<'_, '_> {
    fn draw_order(&mut self, most_kinds: usize, markup: f32) -> Order {
        let (trade, level) = (&economy().trade, self.estate.level);
        self.board.posted = self.board.posted.wrapping_add(1);
        let mut dice = self.clock.dice(Purpose::Order, self.board.posted);
        let makeable: Vec<_> = Id::<Good>::all()
            .filter(|&good| good.is_ordered() && can_make(good, level, &|design| self.owned(design) > 0))
            .collect();
        let kinds = dice.random_range(1..=most_kinds.min(1 + level as usize / 2));
        let worth_of_each = (trade.worth + trade.worth_each_level * level) as f32 / kinds as f32;
        let mut wants = Goods::default();
        for _ in 0..kinds {
            // Newer goods are asked for more often, so that what was just built is worth running.
            let Ok(&good) = makeable.choose_weighted(&mut dice, |good| 2 + good.level) else { break };
            let count = worth_of_each * dice.random_range(0.7..1.4) / good.price as f32;
            if wants.count(good) == 0 {
                wants.add(good, (count.round() as u32).clamp(1, 8));
            }
        }
        Order::for_goods(wants, markup * (1.0 + self.estate.perk(Perk::Haggler)))
    }

    fn open_order(&self, index: usize) -> Result<Order, Refusal> {
        let order = self.board.orders.get(index).ok_or(Refusal::Gone)?;
        if order.opens_at > self.clock.now { Err(Refusal::NotReady) } else { Ok(order.clone()) }
    }

    fn replace_order(&mut self, index: usize, after_seconds: f32) {
        let opens_at = self.clock.now + u64::from(ticks(after_seconds));
        self.board.orders[index] = Order { opens_at, ..self.draw_order(3, economy().trade.order_pay) };
    }

    pub(super) fn deliver(&mut self, index: usize) -> Result<(), Refusal> {
        let order = self.open_order(index)?;
        let (board, status) = self.with_role(Role::Board).ok_or(Refusal::Gone)?;
        if status.stage != Stage::Free || board.job().is_some() {
            return Err(Refusal::TruckOut);
        }
        let (id, design, at) = (board.id, board.design, board.area().center());
        self.estate.pay(&order.wants)?;
        let board = self.unit_mut(id)?;
        board.queue.push(order.pay());
        board.expecting = true;
        self.estate.records.note(Deed::Deliver);
        self.replace_order(index, 0.0);
        self.report(Report::Started { at, design, good: None });
        Ok(())
    }

    pub(super) fn discard(&mut self, index: usize) -> Result<(), Refusal> {
        self.open_order(index)?;
        self.replace_order(index, economy().trade.discard_seconds);
        Ok(())
    }

    /// The vehicle that this unit was expecting has done its errand.
    pub(crate) fn receive_vehicle(&mut self, role: Role) -> Result<(), Refusal> {
        let id = self.with_role(role).filter(|(unit, _)| unit.expecting).ok_or(Refusal::Gone)?.0.id;
        let order = (role == Role::LayBy).then(|| self.draw_order(1, economy().trade.buyer_pay));
        let unit = self.unit_mut(id)?;
        unit.expecting = false;
        let Some(order) = order else {
            unit.finish_job();
            return Ok(());
        };
        let mut pay = order.pay();
        pay.gives.add(Good::friend(), 1);
        (unit.queue, unit.wants) = (vec![pay], order.wants);
        Ok(())
    }

    pub(super) fn refuse_buyer(&mut self, id: u32) -> Result<(), Refusal> {
        let (unit, status) = self.unit(id)?;
        if status.stage != Stage::Hungry || unit.wants.is_empty() {
            return Err(Refusal::WrongUnit);
        }
        let unit = self.unit_mut(id)?;
        (unit.queue, unit.wants) = default();
        Ok(())
    }

    pub(super) fn sell_goods(&mut self, good: Id<Good>, count: u32) -> Result<(), Refusal> {
        let goods = Goods::of(good, count);
        if goods.worth() == 0 {
            return Err(Refusal::Unsaleable);
        }
        self.estate.pay(&goods)?;
        let at = self.place_of(if good.store == Store::Silo { Role::Silo } else { Role::Barn });
        self.gain(at, Goods::of(Good::coins(), goods.worth()), 0);
        Ok(())
    }

    pub(super) fn list(&mut self, id: u32, good: Id<Good>, count: u32, price: u32) -> Result<(), Refusal> {
        let (trade, goods) = (&economy().trade, Goods::of(good, count));
        if count > trade.stall_count || price == 0 || price as f32 > goods.worth() as f32 * trade.stall_markup
        {
            return Err(Refusal::Unsaleable);
        }
        let started = self.check_takes_work(id, Role::Stall, Some(good))?;
        self.estate.pay(&goods)?;
        let (gives, ticks) = (Goods::of(Good::coins(), price), ticks(stall_seconds(goods.worth(), price)));
        self.unit_mut(id)?.queue.push(Job { good: Some(good), gives, ticks, ..Job::default() });
        self.report(started);
        Ok(())
    }

    pub(super) fn adopt(&mut self, id: u32) -> Result<(), Refusal> {
        let started = self.check_takes_work(id, Role::Station, None)?;
        let idle =
            self.units().filter(|(unit, _)| unit.is(Role::Bunny) && unit.job().is_none() && !unit.is_spent());
        let passenger = idle.max_by_key(|(unit, _)| unit.harvests).ok_or(Refusal::NoRabbit)?.0.id;
        self.remove(passenger)?;
        self.unit_mut(id)?.queue.push(Job::doing(&economy().machines.adoption));
        self.report(started);
        Ok(())
    }

    /// The report to make, if the unit has this role and can take a job.
    fn check_takes_work(&self, id: u32, role: Role, good: Option<Id<Good>>) -> Result<Report, Refusal> {
        let (unit, status) = self.unit(id)?;
        if !unit.is(role) {
            return Err(Refusal::WrongUnit);
        }
        check_open_for_work(unit, status.stage)?;
        Ok(Report::Started { at: unit.area().center(), design: unit.design, good })
    }
}
