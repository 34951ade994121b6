//! Every edge of the seven farm machines, taken by playing.

use bevy::math::Vec2;
use burrowfield::{
    fsm,
    sim::{
        Simulation,
        base::{Refusal, Report},
        content::{Id, Stage::*, Store},
        farm::FarmCommand::*,
        gallery::Gallery,
        units::Site,
    },
};

use crate::workbench::*;

/// Puts a rabbit on the plot, and waits for it to eat what is there.
fn let_a_rabbit_eat(bench: &mut Bench, plot: u32) {
    let (at, eaten) = (bench.unit(plot).unit.area().center(), |bench: &Bench| {
        bench.count(|report| matches!(report, Report::CropEaten { .. }))
    });
    let before = eaten(bench);
    bench.edit(|farm| {
        add_rabbit(farm, "common", at, Vec2::X);
    });
    bench.until(|bench| eaten(bench) > before);
    bench.wait(0.05);
}

#[test]
fn a_plot_gives_two_for_one_unless_a_rabbit_gets_there_first() {
    let mut bench = Bench::rich();
    let plot = bench.buy("plot");
    bench.order(Start { unit: plot, good: id("wheat") });
    assert_eq!((bench.stock("wheat"), bench.refusal(Collect(plot))), (29, Refusal::NotReady));
    assert_eq!(bench.refusal(Start { unit: plot, good: id("corn") }), Refusal::Busy);
    assert_eq!(bench.until_stage(plot, Gain).round(), 20.0);
    bench.wait(600.0);
    assert_eq!((bench.collect(plot, "wheat"), bench.stage(plot)), (2, Free));

    for (crop, stage, left) in [("carrot", Mature, Free), ("carrot", Gain, Free), ("pumpkin", Gain, Mature)] {
        bench.order(Start { unit: plot, good: id(crop) });
        bench.until_stage(plot, stage);
        let_a_rabbit_eat(&mut bench, plot);
        assert_eq!(bench.stage(plot), left);
    }
    assert_eq!(bench.until_stage(plot, Gain).round(), 90.0, "a slow crop loses one stage of three");
    bench.assert_took_every_edge_of("plant");
}

#[test]
fn fertiliser_hurries_a_crop_by_ninety_seconds() {
    let mut bench = Bench::rich();
    bench.order(Start { unit: 0, good: id("pumpkin") });
    bench.order(Fertilise(0));
    assert_eq!((bench.until_stage(0, Gain).round(), bench.stock("fertiliser")), (180.0, 29));
}

#[test]
fn animals_turn_feed_into_produce_and_a_penned_rabbit_leaves_as_a_friend() {
    let mut bench = Bench::with(|farm| farm.place(id("bunny"), Site::Seat(0)));
    for (animal, good, feed) in [
        ("hen", "egg", "hen_feed"),
        ("cow", "milk", "cow_feed"),
        ("sheep", "wool", "sheep_feed"),
        ("duck", "feather", "duck_feed"),
    ] {
        let unit = bench.buy(animal);
        for _ in 0..2 {
            bench.order(Start { unit, good: id(good) });
            bench.until_stage(unit, Gain);
            assert_eq!((bench.collect(unit, good), bench.stage(unit)), (2, Hungry));
        }
        assert_eq!(bench.stock(feed), 28);
    }
    let bunny = bench.first("bunny");
    for after in [Hungry, Hungry, Disable] {
        bench.order(Start { unit: bunny, good: id("fluff") });
        bench.until_stage(bunny, Gain);
        assert_eq!((bench.collect(bunny, "fluff"), bench.stage(bunny)), (1, after));
    }
    bench.until(|bench| bench.farm.unit(bunny).is_none());
    assert_eq!(["carrot", "fertiliser", "friend"].map(|good| bench.stock(good)), [27, 33, 31]);
    bench.assert_took_every_edge_of("animal");
}

#[test]
fn a_duck_roams_and_can_be_pointed_at_where_it_is() {
    let mut bench = Bench::rich();
    let duck = bench.buy("duck");
    let start = bench.farm.spot(bench.unit(duck).unit, 0.0);
    bench.wait(20.0);
    let now = bench.farm.spot(bench.unit(duck).unit, 0.0);
    assert!(start.distance(now) > 60.0);
    assert_eq!(bench.farm.unit_at(now).unwrap().unit.id, duck);
}

#[test]
fn the_pond_gives_each_fish_for_bait() {
    let mut bench = Bench::rich();
    let pond = bench.buy("pond");
    for fish in ["perch", "trout", "salmon"] {
        bench.order(Start { unit: pond, good: id(fish) });
        bench.until_stage(pond, Gain);
        assert_eq!(bench.collect(pond, fish), 1);
    }
    assert_eq!(bench.stock("bait"), 26);
    bench.assert_took_every_edge_of("fish");
}

#[test]
fn a_machine_works_until_every_slot_is_done() {
    let mut bench = Bench::rich();
    let mill = bench.buy("mill");
    let grind = Start { unit: mill, good: id("flour") };
    bench.order(grind);
    bench.order(grind);
    assert_eq!(bench.refusal(grind), Refusal::NoSlot);
    bench.wait(16.0);
    assert_eq!((bench.collect(mill, "flour"), bench.stage(mill)), (2, Baking));
    assert_eq!(bench.until_stage(mill, Gain).round(), 14.0);
    bench.order(grind);
    assert_eq!(bench.stage(mill), Baking);
    bench.until_stage(mill, Gain);
    assert_eq!((bench.collect(mill, "flour"), bench.stage(mill)), (4, Free));
    bench.assert_took_every_edge_of("machine");

    (2..6).for_each(|_| bench.order(AddSlot(mill)));
    assert_eq!(bench.refusal(AddSlot(mill)), Refusal::MostSlots);
    (0..6).for_each(|_| bench.order(grind));
}

#[test]
fn an_order_pays_what_it_showed_and_a_buyer_can_be_refused_for_nothing() {
    let mut bench = Bench::with(|farm| {
        farm.units
            .iter_mut()
            .filter(|(unit, _)| unit.design == id("board"))
            .for_each(|(_, status)| status.stage = Disable)
    });
    let (board, lay_by, order) =
        (bench.first("board"), bench.first("buyer"), bench.farm.board().orders[0].clone());
    bench.until_stage(board, Free);
    bench.order(Deliver(0));
    assert_eq!(bench.refusal(Deliver(1)), Refusal::TruckOut);
    bench.until_stage(board, Free);
    assert_eq!(
        (bench.stock("coins"), bench.stock("wheat")),
        (50_000 + order.coins, 30 - order.wants.count(id("wheat")))
    );

    bench.until_stage(lay_by, Hungry);
    let stock = bench.farm.estate().stock.clone();
    bench.order(RefuseBuyer(lay_by));
    assert_eq!((bench.stage(lay_by), &bench.farm.estate().stock), (Free, &stock));
    bench.until_stage(lay_by, Hungry);
    let pay = bench.unit(lay_by).unit.queue[0].gives.count(id("coins"));
    bench.order(Tend(lay_by));
    bench.until_stage(lay_by, Free);
    assert_eq!((bench.stock("coins"), bench.stock("friend")), (stock.count(id("coins")) + pay, 31));
    bench.assert_took_every_edge_of("consumer");
}

#[test]
fn obstacles_are_cleared_for_good_and_stalls_and_ornaments_go_round_again() {
    let mut bench = Bench::with(|farm| {
        ["stone", "chest"].into_iter().zip(1..).for_each(|(design, column)| place(farm, design, column, 9))
    });
    for (design, coins) in [("stone", 49_988), ("chest", 50_018)] {
        let unit = bench.first(design);
        assert_eq!(bench.refusal(Sell(unit)), Refusal::Fixed);
        bench.order(Tend(unit));
        bench.until(|bench| bench.farm.unit(unit).is_none());
        assert_eq!(bench.stock("coins"), coins);
    }
    let stall = bench.buy("stall");
    assert_eq!(bench.refusal(List { stall, good: id("bread"), count: 2, price: 65 }), Refusal::Unsaleable);
    for (price, seconds) in [(32, 15.0), (64, 120.0)] {
        bench.order(List { stall, good: id("bread"), count: 2, price });
        assert_eq!(bench.until_stage(stall, Gain).round(), seconds);
        assert_eq!((bench.collect(stall, "coins"), bench.stage(stall)), (price, Free));
    }
    let bath = bench.buy("birdbath");
    for _ in 0..2 {
        bench.until_stage(bath, Gain);
        assert_eq!(bench.collect(bath, "fluff"), 1);
    }
    bench.assert_took_every_edge_of("decoration");
}

#[test]
fn a_tree_gives_2_3_and_4_withers_and_is_revived_only_once() {
    let mut bench = Bench::rich();
    let tree = bench.buy("apple_tree");
    for (apples, after) in [(2, Mature), (3, Mature), (4, Hungry), (4, Disable)] {
        bench.until_stage(tree, Gain);
        assert_eq!((bench.collect(tree, "apple"), bench.stage(tree)), (apples, after));
        if after == Hungry {
            bench.wait(300.0);
            bench.order(Tend(tree));
        }
    }
    assert_eq!((bench.refusal(Tend(tree)), bench.stock("friend")), (Refusal::NotReady, 29));
    bench.assert_took_every_edge_of("fruit");
}

#[test]
fn a_full_store_blocks_collecting_and_the_goods_wait() {
    let mut bench = Bench::with(|farm| {
        farm.estate.expansions.clear();
        ripen(farm, "corn");
    });
    assert_eq!(bench.refusal(Collect(0)), Refusal::Full { store: Store::Silo, room: 0, needed: 2 });
    assert_eq!(
        Refusal::Full { store: Store::Silo, room: 1, needed: 2 }.to_string(),
        "The silo has room for 1 more, and this needs 2"
    );
    while bench.farm.estate().room(Store::Silo) < 2 {
        bench.order(Expand(Store::Silo));
    }
    assert_eq!(bench.collect(0, "corn"), 2);
}

#[test]
fn the_train_finds_a_penned_rabbit_a_home_for_a_reward() {
    let mut bench = Bench::with(|farm| farm.place(id("bunny"), Site::Seat(0)));
    let station = bench.buy("station");
    bench.order(Adopt(station));
    assert_eq!((bench.farm.owned(id("bunny")), bench.refusal(Adopt(station))), (0, Refusal::NoRabbit));
    bench.until_stage(station, Gain);
    assert_eq!(bench.collect(station, "coins"), 120);
}

#[test]
fn the_gallery_has_one_of_everything_and_its_tour_takes_every_edge() {
    let (mut gallery, mut farm) = (Gallery::default(), Gallery::farm());
    assert!(Id::all().all(|design| farm.owned(design) > 0 || design.project.is_some()));
    let exhibits: Vec<_> = farm
        .world()
        .iter_entities()
        .map(|entity| entity.id())
        .filter(|&entity| fsm::read(farm.world(), entity).is_some())
        .collect();
    assert_eq!(exhibits.len(), farm.units().count() + 7);
    for exhibit in exhibits {
        let mut untaken: Vec<_> = fsm::read(farm.world(), exhibit).unwrap().diagram.edges.iter().collect();
        for _ in 0..60 {
            if gallery.step(&mut farm, exhibit).is_err() {
                gallery.drive(&mut farm, exhibit, "Run").unwrap();
            }
            for _ in 0..2000 {
                farm.tick();
                untaken.retain(|&edge| {
                    !farm.transitions().iter().any(|change| change.entity == exhibit && change.edge == edge)
                });
                gallery.keep_time(&mut farm);
                if !fsm::read(farm.world(), exhibit).unwrap().uninterruptible {
                    break;
                }
            }
        }
        assert!(untaken.is_empty(), "{untaken:?}");
    }
}
