//! Taking back a purchase, a move or a sale. Receipts last only seconds, so they are not saved.

use std::collections::BTreeMap;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Board, Land, Order, SavedUnit, Status, Unit, UnitRef, UnitRefs, building, price_of};
use crate::{
    fsm::Countdown,
    sim::{
        base::{Clock, Dealing, Estate, Refusal, Report, Reports, Tile},
        content::{Design, Goods, Id},
        tick::ticks,
    },
};

const VALID_SECONDS: f32 = 12.0;

#[derive(Resource, Default)]
pub struct Receipts(BTreeMap<u32, (Receipt, Countdown)>);

#[derive(Clone)]
pub(super) enum Receipt {
    Purchase { price: Goods },
    Move { from: Tile },
    Sale { unit: SavedUnit, status: Status, refund: Goods, orders_withdrawn: Vec<(usize, Order)> },
}

impl Receipts {
    pub fn is_valid(&self, unit: u32, clock: &Clock) -> bool {
        self.0.get(&unit).is_some_and(|(_, time)| !time.is_over(clock.now))
    }
}

#[derive(SystemParam)]
pub struct ReceiptBook<'w> {
    receipts: ResMut<'w, Receipts>,
    clock: Res<'w, Clock>,
    pub(super) reports: ResMut<'w, Reports>,
}

impl ReceiptBook<'_> {
    pub(super) fn write(&mut self, unit: u32, design: Id<Design>, receipt: Receipt) {
        let for_a = match receipt {
            Receipt::Purchase { .. } => Dealing::Purchase,
            Receipt::Move { .. } => Dealing::Move,
            Receipt::Sale { .. } => Dealing::Sale,
        };
        let now = self.clock.now;
        self.receipts.0.retain(|_, (_, time)| !time.is_over(now));
        self.receipts.0.insert(unit, (receipt, Countdown::new(now, ticks(VALID_SECONDS))));
        self.reports.push(Report::Receipt { unit, design, for_a });
    }
}

pub fn undo(
    In(id): In<u32>,
    units: UnitRefs,
    (land, clock): (Res<Land>, Res<Clock>),
    (mut receipts, mut estate, mut board): (ResMut<Receipts>, ResMut<Estate>, ResMut<Board>),
    mut commands: Commands,
) -> Result<(), Refusal> {
    let (receipt, _) =
        receipts.0.get(&id).filter(|_| receipts.is_valid(id, &clock)).ok_or(Refusal::TooLate)?;
    let standing =
        || land.entity(id).and_then(|entity| UnitRef::new(units.get(entity).ok()?)).ok_or(Refusal::Gone);
    match receipt.clone() {
        Receipt::Purchase { price } => {
            let found = standing()?;
            building::check_sale(found, &land, &estate)?;
            estate.stock.add_all(&price);
            commands.queue(building::remove(found.entity));
        }
        Receipt::Move { from } => {
            let UnitRef { entity, unit: &Unit { design, .. }, .. } = standing()?;
            land.check_site(&design, from, Some(id))?;
            commands.queue(building::put_down(entity, from));
        }
        Receipt::Sale { unit, status, refund, orders_withdrawn } => {
            // Another may have been bought since, or something built in its place.
            price_of(&unit.design, land.owned(unit.design), &estate)?;
            land.check_site(&unit.design, unit.body().tile().ok_or(Refusal::Fixed)?, None)?;
            estate.pay(&refund)?;
            for (index, order) in orders_withdrawn {
                if board.orders[index].opens_at > clock.now {
                    board.orders[index] = order;
                }
            }
            commands.queue(move |world: &mut World| unit.spawn(status, world));
        }
    }
    receipts.0.remove(&id);
    Ok(())
}
