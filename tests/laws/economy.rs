//! What holds on any farm, whatever is done to it.

use burrowfield::{
    bots::{Bot, Session, Style},
    sim::{
        Simulation,
        base::{Refusal, Tile},
        content::{Deed, Goal, Good, Goods, Id, Stage, Store},
        fair::exhibits::entry_fee,
        farm::{Farm, FarmCommand},
        units::{
            cost_of, price_of, refund_for,
            requests::reward_for,
            roles::{Bunny, LayBy},
            slot_cost,
        },
    },
};
use proptest::prelude::*;

use crate::{saves::mid_game, workbench::*};

/// A new farm for an even seed, and a well-grown one for an odd seed.
fn some_farm(seed: u64) -> Farm {
    let mut grown = mid_game().farm;
    grown.clock.seed = seed;
    if seed.is_multiple_of(2) { Farm::new(seed) } else { Farm::restore(grown) }
}

/// Lets the chaos bot play, and calls `obey` to carry out each of its commands.
fn chaos(farm: &mut Farm, seconds: u32, mut obey: impl FnMut(&mut Farm, FarmCommand)) {
    for _ in 0..seconds * 60 {
        Bot::from(Style::Chaos).play(farm).into_iter().for_each(|command| obey(farm, command));
        farm.tick();
        farm.take_reports();
    }
}

/// What is in the stores, and what is finished and waiting to go there.
fn holdings(farm: &Farm) -> Goods {
    farm.units()
        .flat_map(|seen| &seen.unit.ready)
        .flat_map(|job| job.gives.iter())
        .chain(farm.estate().stock.iter())
        .collect()
}

/// What a command should cost and give. `panels.rs` checks that the screen says the same.
fn quote(farm: &Farm, command: FarmCommand) -> Option<(Goods, Goods)> {
    let (estate, none) = (farm.estate(), Goods::default);
    Some(match command {
        FarmCommand::Start { good, .. } => (cost_of(good, estate), none()),
        FarmCommand::Tend(id) => {
            let seen = farm.unit(id)?;
            let pay = seen.unit.queue.first().filter(|_| seen.is::<LayBy>()).map(|job| job.gives.clone());
            (seen.tending_cost()?, pay.unwrap_or_default())
        }
        FarmCommand::Collect(id) if farm.unit(id)?.is::<Bunny>() && farm.unit(id)?.unit.harvests == 2 => {
            (none(), Goods::of(Good::friend(), 1))
        }
        FarmCommand::Fertilise(_) => (Goods::of(Good::fertiliser(), 1), none()),
        FarmCommand::Buy { design, .. } => (price_of(&design, farm.owned(design), estate).ok()?, none()),
        FarmCommand::Sell(id) => (none(), refund_for(&farm.unit(id)?.unit.design)?),
        FarmCommand::AddSlot(id) => (slot_cost(farm.unit(id)?.unit).ok()?, none()),
        FarmCommand::CareFor(care) => (care.cost(), none()),
        FarmCommand::Expand(store) => (estate.expansion_cost(store), none()),
        FarmCommand::SellGoods { good, count } => {
            (Goods::of(good, count), Goods::of(Good::coins(), good.price.checked_mul(count)?))
        }
        FarmCommand::Deliver(index) => (farm.board().orders.get(index)?.wants.clone(), none()),
        FarmCommand::DeliverAll => {
            let ready = farm.board().ready(farm.clock().now, &estate.stock);
            (ready.into_iter().flat_map(|index| farm.board().orders[index].wants.iter()).collect(), none())
        }
        FarmCommand::Grant(request) => {
            (request.wants.clone(), Goods::of(Good::coins(), reward_for(&request).coins))
        }
        FarmCommand::Build(project) => (estate.next_stage(project)?.clone(), none()),
        FarmCommand::Exhibit(good) => (entry_fee(good), none()),
        FarmCommand::Rehome(_) => (none(), Goods::of(Good::friend(), 1)),
        FarmCommand::Withdraw(id) => (
            none(),
            farm.unit(id)?.unit.queue.first().and_then(|job| Some(Goods::of(job.good?, job.on_sale)))?,
        ),
        FarmCommand::List { good, count, .. } => (Goods::of(good, count), none()),
        _ => (none(), none()),
    })
}

proptest! {
    #![proptest_config(crate::seeded(8))]

    #[test]
    fn a_refused_command_changes_nothing_and_any_other_conserves_goods(seed: u64) {
        let (mut refused, mut obeyed) = (0, 0);
        chaos(&mut some_farm(seed), 400, |farm, command| {
            if matches!(command, FarmCommand::Circle(_) | FarmCommand::Away { .. }) {
                return farm.command(command).unwrap();
            }
            let (hash, mut before, quote) = (farm.snapshot().hash(), holdings(farm), quote(farm, command));
            if farm.command(command).is_err() {
                refused += 1;
                return assert_eq!(farm.snapshot().hash(), hash, "{command:?}");
            }
            let ((cost, gain), mut after) = (quote.unwrap(), holdings(farm));
            after.add_all(&cost);
            before.add_all(&gain);
            assert_eq!(after, before, "{command:?}");
            obeyed += 1;
        });
        prop_assert!(refused > 100 && obeyed > 100);
    }

    #[test]
    fn no_store_overflows_and_every_farm_reached_can_be_saved(seed: u64) {
        chaos(&mut some_farm(seed), 900, |farm, command| {
            let _ = farm.command(command);
            let estate = farm.estate();
            assert!([Store::Silo, Store::Barn].into_iter().all(|store| estate.stock.total_in(store) <= estate.capacity(store)));
            if farm.clock().tick % 60 == 0 {
                assert_eq!(farm.snapshot().check(), Ok(()));
            }
        });
    }

    #[test]
    fn from_whatever_chaos_leaves_a_farmer_earns_again(seed: u64, minutes in 1_u32..20) {
        let mut farm = some_farm(seed);
        chaos(&mut farm, minutes * 60, |farm, command| farm.command(command).unwrap_or_default());
        let (earned, harvested) = (farm.estate().records.coins_earned, farm.estate().records.made.worth());
        let mut session = Session::new(farm, Style::Farmer);
        session.play(300);
        prop_assert!(session.outcome().coins_earned > earned && session.outcome().goods_made.worth() > harvested);
    }
}

#[test]
fn with_no_coins_no_seed_and_full_stores_a_player_is_harvesting_again_within_30_seconds() {
    let mut bench = Bench::with(|farm| {
        farm.estate.expansions.clear();
        farm.estate.stock = [
            (id("apple"), farm.estate.capacity(Store::Silo)),
            (id("bait"), farm.estate.capacity(Store::Barn)),
        ]
        .into_iter()
        .collect();
    });
    assert_eq!(
        bench.refusal(FarmCommand::Start { unit: 0, good: id("carrot") }),
        Refusal::Missing(id("coins"), 6)
    );
    bench.order(FarmCommand::Start { unit: 0, good: id("wheat") });
    assert!(bench.until_stage(0, Stage::Gain) < 30.0);
    bench.order(FarmCommand::SellGoods { good: id("apple"), count: 2 });
    assert_eq!((bench.collect(0, "wheat"), bench.refusal(FarmCommand::Sell(0))), (2, Refusal::LastPlots));
}

#[test]
fn orders_ask_only_for_what_the_farm_can_make() {
    let mut bench = Bench::rich();
    bench.buy("bakery");
    let mut asked = std::collections::BTreeSet::new();
    for _ in 0..60 {
        bench.order(FarmCommand::Discard(0));
        assert_eq!(bench.refusal(FarmCommand::Deliver(0)), Refusal::NotReady);
        bench.order(FarmCommand::Away { ticks: 900 });
        asked.extend(bench.farm.board().orders[0].wants.iter().map(|(good, _)| good));
    }
    // With no mill there is no flour, so the bakery is no use yet.
    assert!(asked.into_iter().eq(Id::<Good>::all().filter(|good| good.is_crop())));
}

#[test]
fn building_is_refused_with_the_reason() {
    let mut bench = Bench::with(|farm| farm.estate.level = 2);
    let buy = |design, column, row| FarmCommand::Buy { design: id(design), tile: Tile::new(column, row) };
    assert_eq!(bench.refusal(buy("bakery", 24, 4)), Refusal::Locked(3));
    assert_eq!(bench.refusal(buy("mill", 11, 6)), Refusal::Occupied);
    assert_eq!(bench.refusal(buy("mill", 24, 13)), Refusal::OffTheLand);
    assert_eq!(
        bench.refusal(FarmCommand::Move { unit: bench.first("hutch"), tile: Tile::new(0, 8) }),
        Refusal::HutchNearEdge
    );
    let said = Refusal::Missing(id("flour"), 2).to_string();
    assert_eq!(said, "You need 2 more flour. From the feed mill.");
}

#[test]
fn a_unit_keeps_its_work_when_moved_and_frees_its_land_when_sold() {
    let mut bench = Bench::rich();
    let (mill, tile) = (bench.buy("mill"), Tile::new(2, 8));
    bench.order(FarmCommand::Start { unit: mill, good: id("flour") });
    bench.order(FarmCommand::Move { unit: mill, tile });
    assert_eq!(
        (bench.farm.land().occupant(tile + 1), bench.refusal(FarmCommand::Sell(mill))),
        (Some(mill), Refusal::NotEmpty)
    );
    bench.until_stage(mill, Stage::Gain);
    assert_eq!(bench.collect(mill, "flour"), 2);
    bench.order(FarmCommand::Sell(mill));
    assert_eq!((bench.farm.land().occupant(tile), bench.farm.land().walls.has(tile)), (None, false));
}

/// All but the counters that only ever go up.
fn holdings_and_places(farm: &Farm) -> serde_json::Value {
    let farm = farm.snapshot();
    serde_json::json!([farm.estate.stock, farm.units, farm.board.orders])
}

#[test]
fn undoing_a_purchase_a_move_or_a_sale_puts_everything_back_but_only_once_and_only_soon() {
    let mut bench = Bench::rich();
    let (mill, tile) = (bench.buy("mill"), Tile::new(2, 8));
    bench.order(FarmCommand::AddSlot(mill));
    bench.edit(|farm| farm.board.orders[0].wants = Goods::of(id("flour"), 99));
    let next = bench.farm.estate().units_built;
    for (command, unit) in [
        (FarmCommand::Buy { design: id("bakery"), tile }, next),
        (FarmCommand::Move { unit: mill, tile }, mill),
        (FarmCommand::Sell(mill), mill),
    ] {
        let before = holdings_and_places(&bench.farm);
        bench.order(command);
        assert_ne!(holdings_and_places(&bench.farm), before);
        bench.order(FarmCommand::Undo(unit));
        assert_eq!(holdings_and_places(&bench.farm), before, "{command:?}");
        assert_eq!(
            (bench.refusal(FarmCommand::Undo(unit)), bench.farm.snapshot().check()),
            (Refusal::TooLate, Ok(()))
        );
    }
    bench.order(FarmCommand::Sell(mill));
    bench.wait(13.0);
    assert_eq!(bench.refusal(FarmCommand::Undo(mill)), Refusal::TooLate);
}

#[test]
fn a_sale_is_not_undone_onto_something_else_or_past_the_limit() {
    let mut bench = Bench::rich();
    let bakery = bench.buy("bakery");
    let tile = bench.unit(bakery).unit.tile().unwrap();
    bench.order(FarmCommand::Sell(bakery));
    bench.order(FarmCommand::Buy { design: id("fence"), tile });
    assert_eq!(bench.refusal(FarmCommand::Undo(bakery)), Refusal::Occupied);
    let free = (0..8).map(|place| Tile::new(place * 2, 10));
    free.for_each(|tile| {
        bench.farm.command(FarmCommand::Buy { design: id("bakery"), tile }).unwrap_or_default()
    });
    assert_eq!(bench.refusal(FarmCommand::Undo(bakery)), Refusal::SoldOut);
}

#[test]
fn selling_a_machine_withdraws_the_orders_that_can_no_longer_be_filled() {
    let mut bench = Bench::rich();
    let (mill, _) = (bench.buy("mill"), bench.buy("bakery"));
    let wants = [("bread", 31), ("flour", 30), ("wheat", 99)].map(|(good, count)| Goods::of(id(good), count));
    bench.edit(|farm| {
        farm.board.orders.iter_mut().zip(wants.clone()).for_each(|(order, wants)| order.wants = wants)
    });
    bench.order(FarmCommand::Sell(mill));
    let orders = &bench.farm.board().orders;
    assert!(orders[0].wants.iter().all(|(good, _)| good.is_crop()), "bread needs the mill's flour");
    assert_eq!([&orders[1].wants, &orders[2].wants], [&wants[1], &wants[2]]);
}

#[test]
fn no_goal_waits_for_a_crop_that_a_rabbit_ate_or_comes_back_after_a_sale() {
    let goal = |farm: &Farm| farm.next_goal().unwrap().get().name.as_str();
    let mut farm = Farm::new(1);
    while farm.estate().records.count(Deed::LoseCrop) == 0 {
        farm.tick();
        assert!(farm.clock().day() < 3 && goal(&farm) == "harvest");
    }
    (0..6).for_each(|plot| farm.command(FarmCommand::Collect(plot)).unwrap_or_default());
    farm.tick();
    assert_eq!((farm.estate().records.made.count(id("wheat")), goal(&farm)), (10, "sow"));

    let mut bench = Bench::with(|farm| farm.estate.records.goals_passed = id::<Goal>("mill").index() as u32);
    let mill = bench.buy("mill");
    bench.order(FarmCommand::Sell(mill));
    assert_eq!(goal(&bench.farm), "hen_feed");
}
