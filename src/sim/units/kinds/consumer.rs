//! The order board and the lay-by: goods leave, coins come back.

use super::prelude::*;
use crate::sim::{
    base::Estate,
    content::{Good, Goods, economy},
    units::{
        orders::OrderBook,
        roles::{LayBy, PaysItself},
    },
};

#[derive(Component, Clone, Default)]
#[require(PaysItself)]
pub struct Consumer {
    /// A vehicle is on an errand for it.
    pub expecting: bool,
    /// What the buyer standing here asks for.
    pub wants: Goods,
}

/// A vehicle has set out for this consumer.
#[derive(EntityEvent)]
pub struct VehicleSetOut(pub Entity);

/// A vehicle has brought this consumer its pay, or its buyer.
#[derive(EntityEvent)]
pub struct VehicleArrived(pub Entity);

machine! {
    pub enum ConsumerState as "consumer";
    body: Unit, marked: Consumer, senses: Clock;

    Disable {
        enter: wait;
        => Free if is_unpacked, "opened";
    }
    Free {
        => Mature if is_expecting, "a vehicle set out";
    }
    Mature {
        => Hungry if has_buyer, "a buyer arrived";
        => Gain if is_finished, "the truck unloaded";
    }
    Hungry {
        => Gain if is_finished, "served";
        => Free if is_empty, "refused";
    }
    Gain {
        enter: wait;
        => Free if is_empty, "paid";
    }
}

fn is_expecting(_: &Free, _: &Unit, consumer: &Consumer, _: &Clock) -> impl Check {
    because!(consumer.expecting, "vehicles on the way {}", u8::from(consumer.expecting))
}

fn has_buyer(_: &Mature, _: &Unit, consumer: &Consumer, _: &Clock) -> impl Check {
    because!(
        !consumer.wants.is_empty(),
        "goods asked for {}",
        consumer.wants.iter().map(|(_, count)| u64::from(count)).sum::<u64>()
    )
}

pub(super) fn expect_vehicle(errand: On<VehicleSetOut>, mut consumers: Query<&mut Consumer>) {
    if let Ok(mut consumer) = consumers.get_mut(errand.0) {
        consumer.expecting = true;
    }
}

pub(super) fn receive_vehicle(
    arrival: On<VehicleArrived>,
    mut consumers: Query<(&mut Unit, &mut Consumer, Has<LayBy>)>,
    mut book: OrderBook,
    estate: Res<Estate>,
) {
    let Ok((mut unit, mut consumer, is_lay_by)) = consumers.get_mut(arrival.0) else { return };
    // If nobody is expecting it after all, it just drives on.
    if !std::mem::take(&mut consumer.expecting) {
        return;
    }
    if !is_lay_by {
        return unit.finish_job();
    }
    let order = book.draw_order(None, 1, economy().trade.buyer_pay, &estate);
    let mut pay = order.pay();
    pay.gives.add(Good::friend(), 1);
    (unit.queue, consumer.wants) = (vec![pay], order.wants);
}
