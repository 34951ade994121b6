//! Fences, lures, scarecrows and traffic: each helps, and none is enough.

use bevy::math::Vec2;
use burrowfield::{
    bots::{Session, Style},
    sim::{
        base::{Map, Report, Tile, map::tile_at},
        content::{Deed, Stage},
        farm::{FarmCommand, Snapshot},
    },
};
use proptest::prelude::*;

use crate::{
    raids::{sit_through_raid, state, stray},
    workbench::*,
};

const CROPS: Vec2 = Vec2::new(810.0, 480.0);

fn fence_in_the_crops(farm: &mut Snapshot) {
    let ring = (11..=15)
        .flat_map(|column| (6..=9).map(move |row| (column, row)))
        .filter(|&(column, row)| column % 4 == 3 || row % 3 == 0);
    ring.for_each(|(column, row)| place(farm, "fence", column, row));
}

#[test]
fn a_scarecrow_scares_until_rabbits_are_used_to_it_and_again_once_moved() {
    let near = Vec2::new(450.0, 600.0);
    let mut bench = stray(near, |farm| place(farm, "scarecrow", 7, 9));
    let (scarecrow, come_back) = (bench.first("scarecrow"), |bench: &mut Bench| {
        bench.edit(|farm| {
            farm.rabbits.clear();
            add_rabbit(farm, "common", near, Vec2::X);
        });
        bench.wait(0.2);
        state(bench)
    });
    let scares = std::iter::repeat_with(|| come_back(&mut bench))
        .take(200)
        .take_while(|&state| state == "Flee")
        .count();
    assert_eq!((scares / 5, bench.stage(scarecrow)), (20, Stage::Gain));
    bench.order(FarmCommand::Move { unit: scarecrow, tile: Tile::new(8, 9) });
    assert_eq!(come_back(&mut bench), "Flee");
}

#[test]
fn a_lure_keeps_rabbits_off_the_crops_until_it_is_eaten_bare() {
    let mut bench = Bench::with(|farm| {
        ripen(farm, "wheat");
        place(farm, "lure", 10, 7);
        (0..4).for_each(|_| add_rabbit(farm, "common", Vec2::new(680.0, 450.0), Vec2::Y).pace = 0.0);
    });
    let lure = bench.first("lure");
    assert!(bench.until_stage(lure, Stage::Gain) > 20.0);
    assert_eq!(bench.farm.estate().records.count(Deed::LoseCrop), 0);
    bench.order(FarmCommand::Tend(lure));
    assert_eq!((bench.stage(lure), bench.stock("clover")), (Stage::Free, 29));
}

#[test]
fn a_passing_truck_scatters_rabbits() {
    let mut bench = Bench::rich();
    bench.order(FarmCommand::Deliver(0));
    bench.wait(4.0);
    bench.edit(|farm| {
        add_rabbit(farm, "common", Vec2::new(farm.vehicles[0].0.x + 150.0, 930.0), Vec2::NEG_X).pace = 0.0
    });
    assert!(bench.until(|bench| state(bench) == "Flee") < 1.0);
}

#[test]
fn fences_block_sight_and_a_fenced_in_crop_draws_burrowers() {
    let mut bench = stray(CROPS - Vec2::Y * 130.0, |farm| {
        ripen(farm, "carrot");
        fence_in_the_crops(farm);
    });
    bench.wait(30.0);
    assert!(bench.edges.iter().all(|edge| edge.to != "Seek"));
    bench.edit(|farm| farm.rabbits.clear());
    assert!(sit_through_raid(&mut bench).eaten > 0);
    assert!(bench.reports.contains(&Report::NewBreed(id("burrower"))));
}

#[test]
fn not_even_every_defence_at_once_makes_a_farm_immune() {
    for seed in 0..20 {
        let mut bench = Bench::with(|farm| {
            // Six plots can be held through a small raid, but these four nights end with a great one.
            set_time(farm, 2, 1.0);
            farm.clock.seed = seed;
            on_usual(farm);
            ripen(farm, "carrot");
            fence_in_the_crops(farm);
            let defences = [
                ("scarecrow", 13, 5),
                ("scarecrow", 13, 10),
                ("lure", 17, 7),
                ("lure", 17, 8),
                ("kennel", 10, 7),
            ];
            defences.into_iter().for_each(|(design, column, row)| place(farm, design, column, row));
        });
        assert!(
            bench.until(|bench| bench.farm.estate().records.count(Deed::LoseCrop) > 0) < 4.0 * 240.0,
            "seed {seed}"
        );
    }
}

#[test]
fn a_seeker_gives_up_when_it_is_fenced_off() {
    let mut bench = stray(Vec2::new(610.0, 450.0), |farm| ripen(farm, "carrot"));
    bench.until(|bench| state(bench) == "Seek");
    bench.order(FarmCommand::Buy { design: id("fence"), tile: Tile::new(11, 7) });
    assert_eq!(state(&bench), "Wander");
}

#[test]
fn a_cornered_rabbit_stops_fleeing_after_three_seconds() {
    let mut bench = stray(Vec2::new(725.0, 425.0), fence_in_the_crops);
    bench.order(FarmCommand::Circle(Some(Vec2::new(760.0, 460.0))));
    assert_eq!(bench.until(|bench| state(bench) == "Wander").round(), 3.0);
}

proptest! {
    #![proptest_config(crate::seeded(48))]

    /// The pen is a diamond, so its fences touch only at their corners, and it lies across the wrap.
    #[test]
    fn no_rabbit_passes_a_fence_or_sticks_on_one(speed in 30.0_f32..10_000.0, turns in prop::collection::vec(0.0_f32..6.3, 40)) {
        use burrowfield::sim::rabbit::Habitat;
        let is_inside = |tile: Tile| tile.x.min(32 - tile.x) + (tile.y - 9).abs() < 3;
        let bench = Bench::with(|farm| {
            add_rabbit(farm, "common", Vec2::new(10.0, 570.0), Vec2::X);
            let rim = (-3_i32..=3).flat_map(|across| [1, -1].map(|side| (across.rem_euclid(32), 9 + side * (3 - across.abs()))));
            rim.collect::<std::collections::BTreeSet<_>>().into_iter().for_each(|(column, row)| place(farm, "fence", column, row));
        });
        let mut rabbit = bench.rabbits()[0].0.clone();
        for turn in turns {
            rabbit.heading = Vec2::from_angle(turn);
            for _ in 0..30 {
                bench.farm.grounds().walk(&mut rabbit, speed / 60.0);
                prop_assert!(is_inside(tile_at(rabbit.at)), "{rabbit:?}");
                prop_assert!((rabbit.pace - speed / 60.0).abs() < 0.01, "{rabbit:?}");
            }
        }
    }
}

#[test]
fn on_a_map_of_another_size_rabbits_wrap_meet_walls_eat_and_are_penned() {
    let map =
        Map { tiles: Tile::new(50, 26), farmland: bevy::math::IRect::new(0, 2, 50, 22), road_y: 1400.0 };
    let mut bench = Bench::with(|farm| {
        farm.map = map;
        (2..22).for_each(|row| place(farm, "fence", 40, row));
        add_rabbit(farm, "common", Vec2::new(2380.0, 1200.0), Vec2::X);
        add_rabbit(farm, "common", Vec2::new(2990.0, 1550.0), Vec2::ONE.normalize());
    });
    bench.wait(1.0);
    let [walled, wrapped] = [0, 1].map(|rabbit| bench.rabbits()[rabbit].0.at);
    assert!((2380.0..2400.0).contains(&walled.x) && wrapped.max_element() < 80.0, "{walled} {wrapped}");
    bench.edit(|farm| {
        ripen(farm, "carrot");
        farm.rabbits.clear();
    });
    assert!(sit_through_raid(&mut bench).eaten > 0);

    bench.edit(|farm| farm.raid_state.raided_on = 0);
    bench.order(FarmCommand::RingBell);
    let mut session = Session::new(bench.farm, Style::Herder);
    session.play(60);
    assert!(session.outcome().rabbits_penned > 0);
    assert_eq!((session.farm.snapshot().check(), *session.farm.map()), (Ok(()), map));
}
