//! Random commands, valid or not.

use rand::{RngExt, seq::IteratorRandom};

use super::Intent;
use crate::sim::{
    chance::{Dice, Purpose},
    content::{Entry, Id, Store},
    farm::{Command, FIELD, Farm, Tile},
};

fn any<T: Entry>(dice: &mut Dice) -> Id<T> {
    Id::all().choose(dice).expect("no table is empty")
}

pub fn intent(farm: &Farm) -> Intent {
    let dice = &mut farm.clock().dice(Purpose::Bot, 1);
    if !farm.clock().tick.is_multiple_of(super::ACTION_TICKS) {
        return Intent { at: Some(FIELD.anywhere(dice)), command: None };
    }
    // Mostly things that exist and might fit, or nearly everything would be refused for the same reason.
    let real = farm.units().choose(dice).filter(|_| dice.random_bool(0.95));
    let unit = real.map_or_else(|| dice.random_range(0..1000), |seen| seen.unit.id);
    let stocked = farm.estate().stock.iter().choose(dice).map(|(good, _)| good);
    let good = stocked.filter(|_| dice.random_bool(0.8)).unwrap_or_else(|| any(dice));
    let product = real.and_then(|seen| seen.unit.design.products().choose(dice)).unwrap_or(good);
    let tile = Tile::new(dice.random_range(-2..34), dice.random_range(-2..20));
    let count = if dice.random_bool(0.05) { u32::MAX } else { dice.random_range(0..6) };
    let command = match dice.random_range(0..32) {
        0..6 => Command::Start { unit, good: product },
        6..12 => Command::Collect(unit),
        12..14 => Command::Tend(unit),
        14..16 => Command::Buy { design: any(dice), tile },
        16 => Command::Fertilise(unit),
        17 => Command::Move { unit, tile },
        18 => Command::Sell(unit),
        19 => Command::AddSlot(unit),
        20 => Command::Expand([Store::Silo, Store::Barn, Store::Purse][dice.random_range(0..3)]),
        21 => Command::SellGoods { good, count },
        22 => Command::Deliver(dice.random_range(0..6)),
        23 => Command::Discard(dice.random_range(0..6)),
        24 => Command::RefuseBuyer(unit),
        25 => Command::List { stall: unit, good, count, price: dice.random_range(0..60) },
        26 => Command::Adopt(unit),
        27 => Command::Pick(any(dice)),
        28 => Command::RingBell,
        29 => Command::Calm(dice.random_bool(0.2)),
        30 => Command::Away { ticks: dice.random_range(0..2000) },
        _ => Command::Dismiss,
    };
    Intent { at: None, command: Some(command) }
}
