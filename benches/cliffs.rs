//! Awkward meadows, each timed against the crowd workload in the same run: `cargo bench --bench cliffs`.

use std::time::Instant;

use bevy::math::Vec2;
use bevy::tasks::{ComputeTaskPool, TaskPoolBuilder};
use burrowfield::sim::{
    Simulation,
    chance::{Purpose, dice},
    farm::{Farm, FarmCommand},
    meadow::{Meadow, MeadowCommand, Scenario, Workload},
    rabbit::{RabbitState, Wander},
    raid::{Raider, Wild},
};
use rand::RngExt;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const RABBITS: u32 = 100_000;
const TICKS: u32 = 200;

fn main() {
    ComputeTaskPool::get_or_init(|| TaskPoolBuilder::new().num_threads(1).build());
    let cases: [(&str, fn(&mut Scenario)); 9] = [
        ("The crowd workload", |_| {}),
        ("Ten times the rabbits", |meadow| meadow.scatter.rabbits *= 10),
        ("Ten times the carrots", |meadow| meadow.scatter.carrots *= 10),
        ("No carrots", |meadow| meadow.scatter.carrots = 0),
        ("`sight` as wide as the field", |meadow| meadow.rules.sight = meadow.field.width),
        ("Every rabbit seeking one carrot", |meadow| {
            (meadow.scatter.carrots, meadow.rules.sight, meadow.rules.bites) =
                (1, meadow.field.width, u32::MAX);
        }),
        ("Every rabbit eating one carrot", |meadow| {
            (meadow.scatter.carrots, meadow.rules.bites) = (1, u32::MAX);
            (meadow.rules.sight, meadow.rules.reach) = (meadow.field.width, meadow.field.width);
        }),
        ("A circle over most of the crowd", |meadow| {
            (meadow.rules.doom_radius, meadow.rules.safe_distance) =
                (meadow.field.width * 0.48, meadow.field.width * 0.49);
        }),
        ("Ecology on", |meadow| meadow.ecology.on = true),
    ];
    println!(
        "| {RABBITS} rabbits | ms a tick | Against the workload | Transitions a tick |\n|---|---|---|---|"
    );
    let mut usual = None;
    for (name, change) in cases {
        let mut scenario = Workload::scenario(RABBITS);
        change(&mut scenario);
        let (ms, transitions) = time(Workload(Meadow::new(&scenario)));
        println!("| {name} | {ms:.2} | {:.1} | {transitions} |", ms / *usual.get_or_insert(ms));
    }

    time_shapes();

    let farm = burrowfield::storage::save::Save::decode(include_bytes!("../tests/fixtures/format-1.json"))
        .unwrap()
        .farm;
    println!("\n| Raiders that start on one point | Microseconds a tick, for each |\n|---|---|");
    for count in [250, 1000, 4000, 16_000] {
        let (mut heap, at) = (Farm::new(1).snapshot(), Vec2::new(1500.0, 700.0));
        let raider = |id| Raider::new(id, at, Vec2::X, Wild::new(heap.raid_state.featured, at));
        heap.rabbits = (0..count).map(|id| (raider(id), RabbitState::Wander(Wander::FRESH))).collect();
        let (mut heap, ticks) = (Farm::restore(heap), 60);
        heap.tick();
        let start = Instant::now();
        (0..ticks).for_each(|_| heap.tick());
        println!("| {count} | {:.2} |", start.elapsed().as_secs_f64() * 1e6 / f64::from(ticks * count));
    }

    println!("\n| Catching up on | ms |\n|---|---|");
    for (name, seconds) in [("A minute", 60), ("An hour", 3600), ("Ten years", 315_360_000)] {
        let mut farm = Farm::restore(farm.clone());
        farm.tick();
        let start = Instant::now();
        farm.command(FarmCommand::Away { ticks: seconds * 60 }).unwrap();
        println!("| {name} | {:.2} |", start.elapsed().as_secs_f64() * 1000.0);
    }
}

/// Each shape gives the place of a carrot from two numbers between 0 and 1.
fn time_shapes() {
    let shapes: [(&str, fn(Vec2) -> Vec2); 8] = [
        ("Spread evenly", |place| place * Vec2::new(1280.0, 720.0)),
        ("A heap 40 wide", |place| place * 40.0 + 300.0),
        ("One spot", |_| Vec2::splat(300.0)),
        ("A level line", |place| Vec2::new(place.x * 1280.0, 300.0)),
        ("A slanting line", |place| place.x * Vec2::new(1280.0, 720.0)),
        ("A ring", |place| Vec2::from_angle(place.x * std::f32::consts::TAU) * 250.0 + 360.0),
        ("Ten heaps", |place| {
            (place.x * 10.0).floor() * Vec2::new(120.0, 65.0) + (place * 97.0).fract() * 9.0
        }),
        ("Half in a heap", |place| place * if (place.x * 999.0).fract() < 0.5 { 20.0 } else { 720.0 }),
    ];
    println!("\n| Carrots | ms a tick, 2,000 of each | 20,000 | Ratio |\n|---|---|---|---|");
    for (name, shape) in shapes {
        let [few, many] = [2000, 20_000].map(|count| {
            let mut scenario = Scenario::default();
            scenario.scatter.rabbits = count;
            let (mut meadow, mut dice) = (Meadow::new(&scenario), dice(0, Purpose::Carrot, 0, 0));
            (0..count).for_each(|_| {
                meadow.command(MeadowCommand::DropCarrot(shape(Vec2::new(dice.random(), dice.random()))))
            });
            let start = Instant::now();
            (0..600).for_each(|_| meadow.tick());
            start.elapsed().as_secs_f64() * 1000.0 / 600.0
        });
        println!("| {name} | {few:.3} | {many:.3} | {:.1} |", many / few);
    }
}

fn time(mut workload: Workload) -> (f64, usize) {
    (0..TICKS).for_each(|_| workload.tick());
    let start = Instant::now();
    let transitions: usize = (0..TICKS)
        .map(|_| {
            workload.tick();
            workload.0.transitions().len()
        })
        .sum();
    (start.elapsed().as_secs_f64() * 1000.0 / f64::from(TICKS), transitions / TICKS as usize)
}
