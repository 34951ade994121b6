//! Farming: the next thing worth doing, most urgent first.

use bevy::math::Vec2;
use rand::seq::IndexedRandom;

use super::{Bot, Intent, ambition, plan::Plan, shopping};
use crate::sim::{
    chance::{Purpose, dice},
    content::{Good, Goods, Id, Kind, Stage, Store, economy},
    farm::{Farm, FarmCommand},
    raid::Care,
    tick::ticks,
    units::{
        Unit, UnitRef, check_open_for_work, cost_of,
        roles::{LayBy, OrderBoard, PaysItself, Prize, Stall},
    },
};

/// It sells something when a store has less room than this.
const LOW_ROOM: u32 = 6;

pub fn next(farm: &Farm, bot: Bot) -> Intent {
    let plan = Plan::of(farm, bot.wishes);
    let on_a_panel = |command| Intent { at: None, command: Some(command) };
    let urgent = answer_cards(farm)
        .or_else(|| ambition::next(&plan))
        .or_else(|| shopping::build(&plan))
        .or_else(|| deliver(&plan))
        .or_else(|| make_room(&plan));
    urgent
        .map(on_a_panel)
        .or_else(|| shopping::next(&plan, bot.style))
        .or_else(|| nearest_chore(&plan))
        .or_else(|| discard_hopeless_order(&plan).map(on_a_panel))
        .unwrap_or_default()
}

/// Whether anything can be sown, collected, fed, queued or delivered.
pub fn any_left(farm: &Farm, bot: Bot) -> bool {
    let plan = Plan::of(farm, bot.wishes);
    deliver(&plan).is_some() || nearest_chore(&plan).is_some()
}

fn answer_cards(farm: &Farm) -> Option<FarmCommand> {
    let nights = farm.raid_state();
    if nights.summary.is_some() || farm.fair().verdict.is_some() {
        return Some(FarmCommand::Dismiss);
    }
    let mut dice = dice(farm.clock().seed, Purpose::Bot, 0, farm.clock().day().into());
    nights.offer.choose(&mut dice).copied().map(FarmCommand::Pick)
}

fn deliver(plan: &Plan) -> Option<FarmCommand> {
    plan.units.iter().find(|seen| {
        seen.is::<OrderBoard>() && seen.status.stage == Stage::Free && seen.unit.job().is_none()
    })?;
    let ready_from = |stock: &Goods| plan.farm.board().ready(plan.farm.clock().now, stock);
    let ready = ready_from(&plan.free_stock());
    let &best = ready.first()?;
    Some(if ready == ready_from(&plan.estate.stock) {
        FarmCommand::DeliverAll
    } else {
        FarmCommand::Deliver(best)
    })
}

fn discard_hopeless_order(plan: &Plan) -> Option<FarmCommand> {
    let now = plan.farm.clock().now;
    let patience = u64::from(ticks(420.0));
    plan.farm
        .board()
        .orders
        .iter()
        .position(|order| order.opens_at + patience < now)
        .map(FarmCommand::Discard)
}

fn make_room(plan: &Plan) -> Option<FarmCommand> {
    let store = [Store::Silo, Store::Barn].into_iter().find(|&store| plan.estate.room(store) < LOW_ROOM)?;
    if plan.estate.can_afford(&plan.estate.expansion_cost(store)) {
        return Some(FarmCommand::Expand(store));
    }
    let stock = plan.estate.stock.iter().filter(|(good, _)| good.store == store);
    let (good, _) = stock.max_by_key(|&(good, count)| (plan.spare(good), count))?;
    Some(FarmCommand::SellGoods { good, count: plan.spare(good).max(1) })
}

fn nearest_chore(plan: &Plan) -> Option<Intent> {
    let hand = plan.farm.raid_state().circle.unwrap_or(Vec2::ZERO);
    let mut by_distance: Vec<_> =
        plan.units.iter().map(|seen| (plan.farm.spot(seen.unit, 0.0), seen)).collect();
    by_distance.sort_by_key(|(at, _)| at.distance_squared(hand) as u32);
    by_distance
        .into_iter()
        .find_map(|(at, seen)| Some(Intent { at: Some(at), command: Some(chore_at(plan, seen)?) }))
}

fn chore_at(plan: &Plan, seen: &UnitRef) -> Option<FarmCommand> {
    let (&UnitRef { unit, status, .. }, estate) = (seen, plan.estate);

    if seen.is::<Prize>() {
        let is_due = |care: &Care| {
            plan.farm.raid_state().pumpkin.wants(*care, plan.farm.clock().day())
                && estate.can_afford(&care.cost())
        };
        return [Care::Water, Care::Fertiliser].into_iter().find(is_due).map(FarmCommand::CareFor);
    }
    let fits = unit.ready.iter().any(|job| estate.check_room(&job.gives).is_ok());
    if fits && !seen.is::<PaysItself>() && matches!(status.stage, Stage::Gain | Stage::Baking) {
        return Some(FarmCommand::Collect(unit.id));
    }
    if let Some(cost) = seen.tending_cost() {
        // Clearing land can wait until coins are to spare.
        let can_spare = estate.coins() >= cost.count(Good::coins()) * 12;
        let hopeless = cost.iter().any(|(good, count)| {
            estate.stock.count(good) + plan.coming(good) < count + plan.put_by.count(good)
        });
        if plan.free_stock().lacks(&cost).is_none() && can_spare {
            return Some(FarmCommand::Tend(unit.id));
        }
        return (hopeless && seen.is::<LayBy>()).then_some(FarmCommand::RefuseBuyer(unit.id));
    }
    if check_open_for_work(unit, status.stage).is_err() {
        let slow = status.countdown.is_some_and(|timer| timer.left(plan.farm.clock().now) > 5400);
        let feeds = slow && unit.crop().is_some() && estate.stock.count(Good::fertiliser()) > 0;
        return feeds.then_some(FarmCommand::Fertilise(unit.id));
    }
    match unit.design.kind {
        Kind::Fruit | Kind::Consumer => None,
        Kind::Decoration => seen.is::<Stall>().then(|| stock_stall(plan, unit.id))?,
        _ => best_product(plan, unit).map(|good| FarmCommand::Start { unit: unit.id, good }),
    }
}

fn best_product(plan: &Plan, unit: &Unit) -> Option<Id<Good>> {
    let estate = plan.estate;
    let possible = unit
        .design
        .products()
        .filter(|&good| good.level <= estate.level && estate.can_afford(&cost_of(good, estate)));
    let never_made = |good: Id<Good>| estate.records.made.count(good) + plan.coming(good) == 0;
    if unit.design.kind == Kind::Plant {
        // One plot in three grows something quick, so that there is always a harvest near.
        let quick = |good: &Id<Good>| !unit.id.is_multiple_of(3) || good.level <= 1;
        return possible.filter(quick).max_by_key(|&good| {
            (plan.is_urgent(good), plan.shortfall(good).max(-6), std::cmp::Reverse(good.price))
        });
    }
    let is_worth_making = |&good: &Id<Good>| {
        let uses_spares = good
            .made
            .as_ref()
            .is_some_and(|recipe| recipe.needs.iter().all(|(need, count)| plan.spare(need) >= count));
        let is_free = || plan.is_urgent(good) || plan.free_stock().lacks(&cost_of(good, estate)).is_none();
        (plan.shortfall(good) > 0 && is_free())
            || unit.design.kind == Kind::Animal
            || (good.is_ordered() && uses_spares)
    };
    possible
        .filter(is_worth_making)
        .max_by_key(|&good| (plan.is_urgent(good), never_made(good), plan.shortfall(good).max(0), good.price))
}

fn stock_stall(plan: &Plan, stall: u32) -> Option<FarmCommand> {
    let trade = &economy().trade;
    let count_of = |good| plan.spare(good).min(trade.stall_count);
    let (good, _) = plan.estate.stock.iter().max_by_key(|&(good, _)| good.price * count_of(good))?;
    let worth = good.price * count_of(good);
    (worth >= 20).then(|| FarmCommand::List { stall, good, count: count_of(good), price: worth * 3 / 2 })
}
