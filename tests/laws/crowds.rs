//! Rabbits take up room.

use bevy::math::Vec2;
use burrowfield::{
    fsm::StateEnum,
    sim::{
        base::{Report, map::tile_at},
        content::Deed,
        farm::{FarmCommand, Snapshot},
    },
};
use proptest::prelude::*;

use crate::{raids::HUTCH, workbench::*};

fn heap(farm: &mut Snapshot, breed: &str, at: Vec2, count: usize) {
    (0..count).for_each(|_| add_rabbit(farm, breed, at, Vec2::X).pace = 0.0);
}

fn places(bench: &Bench) -> Vec<Vec2> {
    bench.rabbits().iter().map(|(rabbit, _)| rabbit.at).collect()
}

/// How many are within one radius of another.
fn crowded(bench: &Bench) -> usize {
    let all = places(bench);
    all.iter().filter(|&at| all.iter().filter(|other| other.distance(*at) < 12.0).count() > 1).count()
}

#[test]
fn a_heap_on_one_point_spreads_out_across_the_wrap_too() {
    for at in [Vec2::new(1500.0, 700.0), Vec2::ZERO] {
        let mut bench = Bench::with(|farm| heap(farm, "common", at, 300));
        bench.wait(3.0);
        assert!(crowded(&bench) < 15, "{} at {at}", crowded(&bench));
    }
}

#[test]
fn a_resting_crowd_is_still() {
    let mut bench = Bench::with(|farm| {
        place(farm, "lure", 25, 9);
        heap(farm, "common", Vec2::new(1500.0, 540.0), 5);
    });
    bench.until(|bench| bench.rabbits().iter().all(|(_, state)| state.name() == "Eat"));
    bench.wait(2.0);
    let settled = places(&bench);
    for _ in 0..120 {
        bench.tick();
        assert_eq!((places(&bench), crowded(&bench)), (settled.clone(), 0));
    }
}

#[test]
fn a_jam_at_a_gap_clears_and_a_herd_finds_its_way_round_a_wall() {
    // A box with one gap, on the side away from the crops.
    let is_wall =
        |column, row| (column == 23 || column == 30 || row == 3 || row == 11) && (column, row) != (30, 7);
    let mut bench = Bench::with(|farm| {
        ripen(farm, "carrot");
        let rim = (23..=30).flat_map(|column| (3..=11).map(move |row| (column, row)));
        rim.filter(|&(column, row)| is_wall(column, row))
            .for_each(|(column, row)| place(farm, "fence", column, row));
        place(farm, "lure", 14, 12);
        heap(farm, "common", Vec2::new(1600.0, 450.0), 60);
    });
    let is_inside = |at: &Vec2| (24..30).contains(&tile_at(*at).x) && (4..11).contains(&tile_at(*at).y);
    let seconds = bench.until(|bench| !places(bench).iter().any(is_inside));
    assert!((4.0..25.0).contains(&seconds), "{seconds}");
    assert!(bench.until(|bench| bench.farm.estate().records.count(Deed::LoseCrop) > 0) < 40.0);
}

#[test]
fn a_herd_queues_at_the_hutch_and_is_cheered_once_it_is_in() {
    let seconds_for = |breed| {
        let mut bench = Bench::with(|farm| {
            (0..16)
                .for_each(|place| heap(farm, breed, HUTCH + Vec2::new(-100.0, place as f32 * 6.0 - 45.0), 1));
        });
        bench.order(FarmCommand::Circle(Some(HUTCH - Vec2::X * 165.0)));
        let seconds = bench.until(|bench| bench.rabbits().is_empty());
        bench.wait(1.0);
        assert_eq!(bench.count(|report| *report == Report::HerdPenned(16)), 1, "{breed}");
        seconds
    };
    let times = ["kit", "common"].map(seconds_for);
    assert!(times[1] > 1.0 && times[0] < times[1] / 2.0, "{times:?}");
}

#[test]
fn fright_spreads_through_a_herd_and_a_circle_in_its_midst_splits_it() {
    let after = |circle: Vec2| {
        let mut bench = Bench::with(|farm| {
            let grid = (0..16).map(|place| Vec2::new((place % 4) as f32, (place / 4) as f32) * 24.0);
            grid.for_each(|offset| heap(farm, "common", Vec2::new(1500.0, 640.0) + offset, 1));
        });
        bench.order(FarmCommand::Circle(Some(circle)));
        bench.wait(0.15);
        assert!(bench.rabbits().iter().all(|(_, state)| state.name() == "Flee"));
        bench.rabbits().iter().map(|(rabbit, _)| rabbit.heading).sum::<Vec2>().length() / 16.0
    };
    assert!(after(Vec2::new(1460.0, 676.0)) > 0.8 && after(Vec2::new(1536.0, 676.0)) < 0.3);
}

proptest! {
    #![proptest_config(crate::seeded(12))]

    /// The pen's fences touch only at their corners, and it lies across the wrap.
    #[test]
    fn no_crush_pushes_a_rabbit_through_a_wall(count in 50_usize..400, circle in (-90.0_f32..90.0, -90.0_f32..90.0)) {
        let mut bench = Bench::with(|farm| {
            let rim = (-3_i32..=3).flat_map(|across| [1, -1].map(|side| (across.rem_euclid(32), 9 + side * (3 - across.abs()))));
            rim.collect::<std::collections::BTreeSet<_>>().into_iter().for_each(|(column, row)| place(farm, "fence", column, row));
            ["common", "angora", "kit"].into_iter().for_each(|breed| heap(farm, breed, Vec2::new(10.0, 570.0), count / 3));
        });
        bench.order(FarmCommand::Circle(Some(Vec2::new(30.0, 570.0) + Vec2::from(circle))));
        for _ in 0..200 {
            bench.tick();
            prop_assert!(places(&bench).into_iter().map(tile_at).all(|tile| tile.x.min(32 - tile.x) + (tile.y - 9).abs() < 3));
        }
    }
}
