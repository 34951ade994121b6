//! Random commands, valid or not.

use rand::{RngExt, seq::IteratorRandom};

use super::Intent;
use crate::sim::{
    Simulation,
    base::Tile,
    chance::{Dice, Purpose},
    content::{Difficulty, Entry, Id, Store},
    farm::{Farm, FarmCommand},
    helper::Chore,
    raid::Care,
};

fn any<T: Entry>(dice: &mut Dice) -> Id<T> {
    Id::all().choose(dice).expect("no table is empty")
}

pub fn intent(farm: &Farm) -> Intent {
    let dice = &mut farm.clock().dice(Purpose::Bot, 1);
    if !farm.clock().tick.is_multiple_of(super::ACTION_TICKS) {
        return Intent { at: Some(farm.field().anywhere(dice)), command: None };
    }
    // Mostly things that exist and might fit, or nearly everything would be refused for the same reason.
    let real = farm.units().choose(dice).filter(|_| dice.random_bool(0.95));
    let unit = real.map_or_else(|| dice.random_range(0..1000), |seen| seen.unit.id);
    let stocked = farm.estate().stock.iter().choose(dice).map(|(good, _)| good);
    let good = stocked.filter(|_| dice.random_bool(0.8)).unwrap_or_else(|| any(dice));
    let product = real.and_then(|seen| seen.unit.design.products().choose(dice)).unwrap_or(good);
    let tile = Tile::new(dice.random_range(-2..34), dice.random_range(-2..20));
    let count = if dice.random_bool(0.05) { u32::MAX } else { dice.random_range(0..6) };
    let helper = farm.helpers().into_iter().choose(dice).map_or(unit, |helper| helper.id);
    let command = match dice.random_range(0..44) {
        0..6 => FarmCommand::Start { unit, good: product },
        6..12 => FarmCommand::Collect(unit),
        12..14 => FarmCommand::Tend(unit),
        14..16 => FarmCommand::Buy { design: any(dice), tile },
        16 => FarmCommand::Fertilise(unit),
        17 => FarmCommand::Move { unit, tile },
        18 => FarmCommand::Sell(unit),
        19 => FarmCommand::AddSlot(unit),
        20 => FarmCommand::Expand([Store::Silo, Store::Barn, Store::Purse][dice.random_range(0..3)]),
        21 => FarmCommand::SellGoods { good, count },
        22 => FarmCommand::Deliver(dice.random_range(0..6)),
        23 => FarmCommand::Discard(dice.random_range(0..6)),
        24 => FarmCommand::RefuseBuyer(unit),
        25 => FarmCommand::List { stall: unit, good, count, price: dice.random_range(0..60) },
        26 => FarmCommand::Adopt(unit),
        27 => FarmCommand::Pick(any(dice)),
        28 => FarmCommand::RingBell,
        29 => FarmCommand::SetDifficulty(Difficulty::ALL[dice.random_range(0..4)]),
        30 => FarmCommand::Away { ticks: dice.random_range(0..2000) },
        31 => FarmCommand::CareFor(if dice.random() { Care::Water } else { Care::Fertiliser }),
        32 => FarmCommand::Carry(any(dice)),
        33..35 => FarmCommand::Use { tool: any(dice), at: farm.field().anywhere(dice) * 1.1 },
        35 => FarmCommand::DeliverAll,
        36 => FarmCommand::Grant(any(dice)),
        37 => FarmCommand::Build(any(dice)),
        38 => FarmCommand::Exhibit(good),
        39 => FarmCommand::Assign { helper, chore: real.and_then(|seen| Chore::for_unit(seen.unit)) },
        40 => FarmCommand::Favour(helper),
        41 => FarmCommand::Rehome(helper),
        42 => FarmCommand::Withdraw(unit),
        _ => FarmCommand::Dismiss,
    };
    Intent { at: None, command: Some(command) }
}
