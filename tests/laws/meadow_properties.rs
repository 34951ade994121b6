//! What holds in every meadow, whatever its rules and whatever the player does.

use bevy::math::Vec2;
use burrowfield::{
    fsm::StateEnum,
    sim::{
        Simulation,
        field::Field,
        meadow::{Ecology, Meadow, MeadowCommand, Pasture, Scenario, WARREN, Workload, scenario::Scatter},
        rabbit::RabbitState,
        rules::Rules,
    },
};
use proptest::prelude::*;

fn any_rules() -> impl Strategy<Value = Rules> {
    let speed = || prop_oneof![0.001_f32..300.0, 300.0_f32..=10_000.0];
    (0.0_f32..60.0, 0.0_f32..3000.0, 0.0_f32..400.0, 1.0_f32..700.0, speed(), speed(), speed(), 1_u32..60)
        .prop_map(
            |(reach, sight, doom_radius, safe_distance, wander_speed, seek_speed, flee_speed, bites)| Rules {
                reach,
                sight,
                doom_radius,
                safe_distance,
                wander_speed,
                seek_speed,
                flee_speed,
                bites,
                ..Rules::default()
            },
        )
}

fn any_point() -> impl Strategy<Value = Vec2> {
    (-100.0_f32..3000.0, -100.0_f32..3000.0).prop_map(Vec2::from)
}

fn any_field() -> impl Strategy<Value = Field> {
    (20.0_f32..3000.0, 20.0_f32..3000.0).prop_map(|(width, height)| Field { width, height })
}

fn any_scenario() -> impl Strategy<Value = Scenario> {
    (any::<u64>(), any_field(), any_rules(), 1_u64..40, 0_u64..200, any::<bool>()).prop_map(
        |(seed, field, rules, rabbits, carrots, regrow)| Scenario {
            seed,
            field,
            rules: rules.fitted(field),
            scatter: Scatter { rabbits, carrots, regrow },
            ..Scenario::default()
        },
    )
}

fn any_command() -> impl Strategy<Value = MeadowCommand> {
    prop_oneof![
        4 => proptest::option::of(any_point()).prop_map(MeadowCommand::Circle),
        2 => any_point().prop_map(MeadowCommand::DropCarrot),
        1 => any_point().prop_map(MeadowCommand::DropRabbit),
        1 => (1_u32..60, 0_u32..300).prop_map(|(rabbits, carrots)| MeadowCommand::Crowd { rabbits, carrots }),
        1 => any_field().prop_map(MeadowCommand::Resize),
        1 => any_rules().prop_map(|rules| MeadowCommand::Tune(rules, Ecology::default())),
    ]
}

/// Plays the commands ten ticks apart, and calls `check` with the states before each tick.
fn play(scenario: &Scenario, commands: &[MeadowCommand], mut check: impl FnMut(&Meadow, Vec<&'static str>)) {
    let mut meadow = Meadow::new(scenario);
    for &command in commands {
        meadow.command(command);
        for _ in 0..10 {
            let before = meadow.rabbits().iter().map(|(_, _, state)| state.name()).collect();
            meadow.tick();
            check(&meadow, before);
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(64))]

    #[test]
    fn every_rabbit_has_exactly_one_state(scenario in any_scenario(), commands in prop::collection::vec(any_command(), 20)) {
        play(&scenario, &commands, |meadow, before| {
            assert_eq!(meadow.rabbits().len(), before.len(), "one has no state");
            assert_eq!(meadow.census().iter().sum::<usize>(), before.len(), "one has two");
        });
    }

    #[test]
    fn states_change_only_along_declared_and_reported_edges(scenario in any_scenario(), commands in prop::collection::vec(any_command(), 20)) {
        play(&scenario, &commands, |meadow, before| {
            let changed = meadow.rabbits().into_iter().zip(before).filter(|((_, _, now), was)| now.name() != *was);
            let seen: Vec<_> = changed.map(|((_, rabbit, now), was)| (rabbit.id, RabbitState::DIAGRAM.edge(was, now.name()))).collect();
            assert_eq!(seen, meadow.transitions().iter().map(|change| (change.id, Some(change.edge))).collect::<Vec<_>>());
        });
    }

    #[test]
    fn everything_stays_inside_the_field_and_the_rules_stay_lawful(scenario in any_scenario(), commands in prop::collection::vec(any_command(), 20)) {
        play(&scenario, &commands, |meadow, _| {
            let pasture = meadow.pasture();
            assert!(meadow.rabbits().iter().all(|(_, rabbit, _)| pasture.field.contains(rabbit.at)));
            assert!(pasture.carrots.iter().all(|(at, _)| pasture.field.contains(at)));
            assert_eq!(pasture.rules.check(pasture.field), Ok(()));
        });
    }

    #[test]
    fn the_nearest_carrot_is_the_one_that_brute_force_finds(scenario in any_scenario(), commands in prop::collection::vec(any_command(), 12)) {
        play(&scenario, &commands, |meadow, _| {
            let (field, sight, carrots) = (meadow.pasture().field, meadow.pasture().rules.sight, &meadow.pasture().carrots);
            for (_, rabbit, _) in meadow.rabbits().into_iter().take(8) {
                let distances = carrots.iter().map(|(at, _)| field.distance_squared(rabbit.at, at));
                let expected = distances.filter(|&distance| distance <= sight * sight).min_by(f32::total_cmp);
                assert_eq!(carrots.nearest(rabbit.at, sight, 0).map(|seek| field.distance_squared(rabbit.at, seek.at)), expected);
            }
        });
    }
}

#[test]
fn however_the_carrots_lie_and_are_eaten_the_nearest_is_the_one_that_brute_force_finds() {
    let shapes: [fn(f32) -> Vec2; 5] = [
        |_| Vec2::splat(5.0),
        |share| Vec2::from_angle(share * 9999.0) * share * 20.0,
        |share| Vec2::new(1280.0, 720.0) * share,
        |share| Vec2::from_angle(share * 7.0) * 200.0,
        |share| Vec2::new((share * 30.0).floor(), (share * 900.0).floor() % 30.0),
    ];
    for shape in shapes {
        let text = "[rules]\nbites = 2\nsight = 500\n[scatter]\nrabbits = 60";
        let mut meadow = Meadow::new(&Scenario::parse(text.as_bytes()).unwrap());
        for round in 0..900 {
            meadow.command(MeadowCommand::DropCarrot(shape(round as f32 / 900.0)));
            meadow.command(MeadowCommand::DropCarrot(shape((round * 7 % 900) as f32 / 900.0)));
            meadow.tick();
            let (Pasture { field, carrots, .. }, from) =
                (meadow.pasture(), meadow.rabbits()[round % 60].1.at);
            // The first of the nearest has the lowest slot.
            let distance = |at: Vec2| field.distance_squared(from, at);
            let in_sight = carrots.iter().map(|(at, _)| at).filter(|&at| distance(at) <= 500.0 * 500.0);
            assert_eq!(
                carrots.nearest(from, 500.0, 0).map(|seek| seek.at),
                in_sight.min_by_key(|&at| distance(at).to_bits())
            );
        }
        assert!(meadow.pasture().carrots_eaten > 20);
    }
}

#[test]
fn a_heap_of_carrots_on_one_spot_is_eaten_to_the_last() {
    let toml = format!(
        "[rules]\nbites = 1\nwander_speed = 0.01\n[[rabbit]]\nat = [5, 5]\n{}",
        "[[carrot]]\nat = [5, 5]\n".repeat(50)
    );
    let mut meadow = Meadow::new(&Scenario::parse(toml.as_bytes()).unwrap());
    (0..500).for_each(|_| meadow.tick());
    assert_eq!((meadow.pasture().carrots_eaten, meadow.pasture().carrots.count()), (50, 0));
}

#[test]
fn rabbits_in_different_warrens_share_one_carrot() {
    let crowd = WARREN * 2 + 5;
    let toml = format!(
        "[rules]\nsight = 9e3\nreach = 9e3\nbites = {}\n[scatter]\nrabbits = {crowd}\ncarrots = 1",
        crowd * 100
    );
    let mut meadow = Meadow::new(&Scenario::parse(toml.as_bytes()).unwrap());
    (0..20).for_each(|_| meadow.tick());
    let bites_taken = |meadow: &Meadow| meadow.pasture().carrots.iter().next().unwrap().1 as usize;
    let before = bites_taken(&meadow);
    meadow.tick();
    assert_eq!((meadow.engines().len(), bites_taken(&meadow) - before), (9, crowd));
}

#[test]
fn a_crowd_that_shrinks_keeps_its_eldest_and_gives_up_its_empty_warrens() {
    let mut meadow = Meadow::new(&Workload::scenario(WARREN as u32 * 3));
    for rabbits in [WARREN as u32 + 7, 5, WARREN as u32 * 2] {
        let eldest: Vec<_> =
            meadow.rabbits().iter().take(rabbits as usize).map(|(_, rabbit, _)| rabbit.id).collect();
        meadow.command(MeadowCommand::Crowd { rabbits, carrots: 5000 });
        (0..9).for_each(|_| meadow.tick());
        let now = meadow.rabbits();
        assert_eq!(
            (now.len(), meadow.engines().len()),
            (rabbits as usize, if rabbits > 1000 { 9 } else { 1 })
        );
        assert!(now.iter().zip(eldest).all(|((_, rabbit, _), id)| rabbit.id == id));
        assert!(now.iter().all(|(subject, rabbit, _)| meadow.read(*subject).unwrap().id == rabbit.id));
    }
}

#[test]
fn the_crowd_workload_eats_the_expected_share_of_carrots() {
    let timing = burrowfield::bench::time_crowd(20_000, 600, |ticks| 0..ticks);
    assert!((timing.carrots_eaten as f32 / (0.58 * 20_000.0) - 1.0).abs() < 0.05, "{timing:?}");
    assert_eq!(Workload::scenario(1).check(), Ok(()));
}

#[test]
fn with_ecology_on_the_population_swings_and_then_settles() {
    let settles = |&seed: &u64| {
        let toml = format!("seed = {seed}\n[scatter]\nrabbits = 30\ncarrots = 60\n[ecology]\non = true");
        let mut meadow = Meadow::new(&Scenario::parse(toml.as_bytes()).unwrap());
        let each_second = (0..600).map(|_| {
            (0..60).for_each(|_| meadow.tick());
            meadow.census().iter().sum::<usize>()
        });
        let counts: Vec<_> = each_second.collect();
        let span = |counts: &[usize]| counts.iter().max().unwrap() - counts.iter().min().unwrap();
        let (early, late) = (span(&counts[..300]), span(&counts[420..]));
        println!(
            "seed {seed}: early span {early}, late span {late}, {:?}",
            counts.iter().step_by(20).collect::<Vec<_>>()
        );
        counts.iter().all(|count| (5..200).contains(count)) && early >= 20 && late < early
    };
    assert!((0..20).filter(settles).count() >= 19);
}

#[test]
fn changing_the_crowd_leaves_the_carrots_that_the_player_dropped() {
    let mut meadow = Meadow::new(&Workload::scenario(300));
    let dropped: Vec<_> = (0..20).map(|step| Vec2::splat(step as f32)).collect();
    dropped.iter().for_each(|&at| meadow.command(MeadowCommand::DropCarrot(at)));
    for carrots in [3, 500, 0] {
        meadow.command(MeadowCommand::Crowd { rabbits: 5, carrots });
        let left: Vec<_> = meadow.pasture().carrots.iter().map(|(at, _)| at).collect();
        assert!(left.len() == carrots as usize + 20 && dropped.iter().all(|at| left.contains(at)));
    }
}
