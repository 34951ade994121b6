//! The stall, which sells goods at the player's own price, in its own time.

use bevy::prelude::*;

use crate::sim::{
    base::{Earnings, Estate, Refusal, Report, Reports},
    content::{Good, Goods, Id, economy},
    tick::ticks,
    units::{AnyState, Free, Job, Status, Unit, check_open_for_work},
};

#[derive(Component)]
pub struct Stall;

/// How long a stall takes to sell goods worth `worth` for `price`.
pub fn ticks_to_sell(worth: u32, price: u32) -> u32 {
    let markup = (price as f32 / worth as f32).max(1.0);
    ticks(economy().trade.stall_seconds * markup * markup * markup)
}

pub fn list(
    In((entity, good, count, price)): In<(Entity, Id<Good>, u32, u32)>,
    mut stalls: Query<(&mut Unit, AnyState), With<Stall>>,
    mut estate: ResMut<Estate>,
    mut reports: ResMut<Reports>,
) -> Result<(), Refusal> {
    let (trade, goods) = (&economy().trade, Goods::of(good, count));
    if count > trade.stall_count || price == 0 || price as f32 > goods.worth() as f32 * trade.stall_markup {
        return Err(Refusal::Unsaleable);
    }
    let (mut stall, state) = stalls.get_mut(entity)?;
    check_open_for_work(&stall, Status::from(state).stage)?;
    estate.pay(&goods)?;
    let (gives, ticks) = (Goods::of(Good::coins(), price), ticks_to_sell(goods.worth(), price));
    stall.queue.push(Job { good: Some(good), gives, ticks, on_sale: count, ..Job::default() });
    reports.push(Report::Started { at: stall.area().center(), design: stall.design, good: Some(good) });
    Ok(())
}

/// Gives back what has not sold yet.
pub fn withdraw(
    In(entity): In<Entity>,
    mut stalls: Query<(&mut Unit, &mut Free), With<Stall>>,
    mut earnings: Earnings,
) -> Result<(), Refusal> {
    let (mut stall, mut selling) = stalls.get_mut(entity)?;
    let unsold =
        stall.queue.first().and_then(|job| Some(Goods::of(job.good?, job.on_sale))).ok_or(Refusal::Gone)?;
    earnings.estate.check_room(&unsold)?;
    (stall.queue, selling.0) = default();
    earnings.add(stall.area().center(), unsold, 0);
    Ok(())
}
