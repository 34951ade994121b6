//! Orders: writing them, sending them off and throwing them away.

use bevy::{ecs::system::SystemParam, prelude::*};
use rand::{RngExt, seq::IndexedRandom};
use serde::{Deserialize, Serialize};

use super::{Free, Job, Land, Unit, kinds::Consumer, roles::OrderBoard};
use crate::sim::{
    base::{Clock, Estate, Refusal, Report, Reports},
    chance::Purpose,
    content::{Deed, Design, Good, Goods, Id, Perk, economy},
    tick::ticks,
};

#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Board {
    pub orders: Vec<Order>,
    pub posted: u32,
}

impl Board {
    pub const MOST: usize = 20;

    /// The orders that the stock can fill together. Where two want the same goods, the better paid has them.
    pub fn ready(&self, now: u64, stock: &Goods) -> Vec<usize> {
        let mut open: Vec<_> =
            (0..self.orders.len()).filter(|&index| self.orders[index].opens_at <= now).collect();
        open.sort_by_key(|&index| std::cmp::Reverse(self.orders[index].coins));
        let mut left = stock.clone();
        open.retain(|&index| left.take(&self.orders[index].wants).is_ok());
        open
    }

    /// Everything that the open orders ask for.
    pub fn wants(&self, now: u64) -> Goods {
        self.orders
            .iter()
            .filter(|order| order.opens_at <= now)
            .flat_map(|order| order.wants.iter())
            .collect()
    }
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
    pub fn for_goods(wants: Goods, markup: f32) -> Self {
        let worth = wants.worth() as f32;
        let xp = (worth * economy().trade.xp_for_each_coin).ceil() as u32;
        Self { wants, coins: (worth * markup).round() as u32, xp, opens_at: 0 }
    }

    fn along_with(mut self, other: Self) -> Self {
        self.wants.add_all(&other.wants);
        Self { coins: self.coins.saturating_add(other.coins), xp: self.xp.saturating_add(other.xp), ..self }
    }

    pub(super) fn pay(&self) -> Job {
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

/// The board, and what it takes to write a new order.
#[derive(SystemParam)]
pub struct OrderBook<'w> {
    board: ResMut<'w, Board>,
    clock: Res<'w, Clock>,
    land: Res<'w, Land>,
}

impl OrderBook<'_> {
    /// Whether the farm could make a good if it had one fewer of the design `sold`.
    fn can_make_without(&self, sold: Option<Id<Design>>, good: Id<Good>, estate: &Estate) -> bool {
        can_make(good, estate.level, &|design| self.land.owned(design) > u32::from(sold == Some(design)))
    }

    pub(super) fn draw_order(
        &mut self,
        sold: Option<Id<Design>>,
        most_kinds: usize,
        markup: f32,
        estate: &Estate,
    ) -> Order {
        let (trade, level) = (&economy().trade, estate.level);
        self.board.posted = self.board.posted.wrapping_add(1);
        let mut dice = self.clock.dice(Purpose::Order, self.board.posted);
        let makeable: Vec<_> = Id::<Good>::all()
            .filter(|&good| good.is_ordered() && self.can_make_without(sold, good, estate))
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
        Order::for_goods(wants, markup * (1.0 + estate.perk(Perk::Haggler)))
    }

    /// Puts up as many orders as the board has room for.
    pub(super) fn fill_the_board(&mut self, estate: &Estate) {
        let trade = &economy().trade;
        while self.board.orders.len()
            < (trade.orders + estate.perk(Perk::MoreOrders) as usize).min(Board::MOST)
        {
            let order = self.draw_order(None, 3, trade.order_pay, estate);
            self.board.orders.push(Order { opens_at: self.clock.now, ..order });
        }
    }

    fn open_order(&self, index: usize) -> Result<Order, Refusal> {
        let order = self.board.orders.get(index).ok_or(Refusal::Gone)?;
        if order.opens_at > self.clock.now { Err(Refusal::NotReady) } else { Ok(order.clone()) }
    }

    fn replace_order(&mut self, index: usize, after_seconds: f32, sold: Option<Id<Design>>, estate: &Estate) {
        let opens_at = self.clock.now + u64::from(ticks(after_seconds));
        self.board.orders[index] =
            Order { opens_at, ..self.draw_order(sold, 3, economy().trade.order_pay, estate) };
    }

    /// Replaces the orders that cannot be filled once a unit of this design is sold, and returns them.
    pub(super) fn withdraw_those_needing(
        &mut self,
        sold: Id<Design>,
        estate: &Estate,
    ) -> Vec<(usize, Order)> {
        let is_hopeless = |order: &Order| {
            estate
                .stock
                .shortfalls(&order.wants)
                .any(|(good, _)| !self.can_make_without(Some(sold), good, estate))
        };
        let hopeless: Vec<_> =
            self.board.orders.iter().cloned().enumerate().filter(|(_, order)| is_hopeless(order)).collect();
        for &(index, _) in &hopeless {
            self.replace_order(index, economy().trade.discard_seconds, Some(sold), estate);
        }
        hopeless
    }
}

/// Sends one order, or with none named every one that is ready.
pub fn deliver(
    In(only): In<Option<usize>>,
    mut idle_boards: Query<(&mut Unit, &mut Consumer), (With<OrderBoard>, With<Free>)>,
    mut book: OrderBook,
    mut estate: ResMut<Estate>,
    mut reports: ResMut<Reports>,
) -> Result<(), Refusal> {
    let load = only.map_or_else(|| book.board.ready(book.clock.now, &estate.stock), |index| vec![index]);
    let orders = load.iter().map(|&index| book.open_order(index)).collect::<Result<Vec<_>, _>>()?;
    let order = orders.into_iter().reduce(Order::along_with).ok_or(Refusal::NoOrder)?;
    let (mut board, mut consumer) =
        idle_boards.iter_mut().find(|(board, _)| board.job().is_none()).ok_or(Refusal::TruckOut)?;
    estate.pay(&order.wants)?;
    board.queue.push(order.pay());
    consumer.expecting = true;
    for index in load {
        estate.records.note(Deed::Deliver);
        book.replace_order(index, 0.0, None, &estate);
    }
    reports.push(Report::Started { at: board.area().center(), design: board.design, good: None });
    Ok(())
}

pub fn discard(In(index): In<usize>, mut book: OrderBook, estate: Res<Estate>) -> Result<(), Refusal> {
    book.open_order(index)?;
    book.replace_order(index, economy().trade.discard_seconds, None, &estate);
    Ok(())
}
