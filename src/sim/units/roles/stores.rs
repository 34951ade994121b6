//! The silo and the barn: selling from them, and enlarging them.

use bevy::prelude::*;

use crate::sim::{
    base::{Earnings, Estate, Refusal},
    content::{Good, Goods, Id, Store},
    units::Unit,
};

/// The building that stands for a store.
#[derive(Component)]
pub struct Storehouse(pub Store);

pub fn sell_goods(
    In((good, count)): In<(Id<Good>, u32)>,
    storehouses: Query<(&Unit, &Storehouse)>,
    mut earnings: Earnings,
) -> Result<(), Refusal> {
    let goods = Goods::of(good, count);
    if goods.worth() == 0 {
        return Err(Refusal::Unsaleable);
    }
    earnings.estate.pay(&goods)?;
    let from = storehouses.iter().find(|(_, storehouse)| storehouse.0 == good.store);
    let at = from.map_or(Vec2::ZERO, |(unit, _)| unit.area().center());
    earnings.add(at, Goods::of(Good::coins(), goods.worth()), 0);
    Ok(())
}

pub fn expand(In(store): In<Store>, mut estate: ResMut<Estate>) -> Result<(), Refusal> {
    if store == Store::Purse {
        return Err(Refusal::WrongUnit);
    }
    let cost = estate.expansion_cost(store);
    estate.pay(&cost)?;
    *estate.expansions.entry(store).or_default() += 1;
    Ok(())
}
