//! Raids, the hutch and the calendar.

use bevy::math::Vec2;
use burrowfield::{
    fsm::StateEnum,
    sim::{
        base::{Refusal, Report, Summary, Tile},
        content::{Breed, Deed, Difficulty, Goods, Id, Night, Stage, Store},
        farm::{FarmCommand, Snapshot},
        rabbit::RabbitState,
        units::{Job, kinds::Plant},
    },
};

use crate::workbench::*;

pub const HUTCH: Vec2 = Vec2::new(1170.0, 480.0);

pub fn stray(at: Vec2, set_up: impl FnOnce(&mut Snapshot)) -> Bench {
    Bench::with(|farm| {
        add_rabbit(farm, "common", at, Vec2::Y);
        set_up(farm);
    })
}

pub fn state(bench: &Bench) -> &'static str {
    bench.rabbits()[0].1.name()
}

pub fn sit_through_raid(bench: &mut Bench) -> Summary {
    bench.order(FarmCommand::RingBell);
    bench.until(|bench| bench.farm.raid_state().summary.is_some());
    bench.farm.raid_state().summary.clone().unwrap()
}

fn raid_size(day: u32, set_up: impl FnOnce(&mut Snapshot)) -> u32 {
    let mut bench = Bench::with(|farm| {
        set_time(farm, day, 1.0);
        set_up(farm);
    });
    bench.order(FarmCommand::RingBell);
    bench.farm.raid_state().raid.as_ref().unwrap().tally.rabbits
}

#[test]
fn burrows_are_marked_from_dawn_and_the_raid_comes_out_of_them_at_dusk_and_ends_in_one_summary() {
    let mut bench = Bench::with(on_usual);
    bench.tick();
    let marked = bench.farm.raid_state().plan.burrows.clone();
    bench.until(|bench| bench.reports.contains(&Report::RaidWarned));
    assert_eq!(bench.farm.clock().daylight, 130 * 60);
    let gaps = marked.into_iter().map(|at| bench.until(|bench| bench.reports.contains(&Report::Wave { at })));
    assert!(gaps.eq([10.0, 9.0, 9.0]));
    bench.until(|bench| bench.farm.raid_state().raid.is_none());
    let summary = bench.farm.raid_state().summary.clone().unwrap();
    assert!(bench.rabbits().is_empty() && summary.penned + summary.escaped == summary.rabbits);
    assert_eq!(bench.count(|report| matches!(report, Report::RaidEnded(_))), 1);
}

#[test]
fn a_stray_that_is_still_about_is_counted_and_waited_for() {
    let mut bench = stray(Vec2::new(400.0, 500.0), |farm| farm.rabbits[0].0.nature.leaves_at = 150 * 60);
    let summary = sit_through_raid(&mut bench);
    assert_eq!(summary.rabbits, bench.farm.raid_state().rabbits_seen);
    assert!(bench.farm.clock().daylight >= 150 * 60);
}

#[test]
fn nights_grow_through_the_month_whatever_is_sown_and_there_are_many_kinds() {
    let size = |day| raid_size(day, on_usual);
    assert!(size(1) == 8 && size(29).max(size(28)) > 100 && size(5) > 2 * size(6) && size(30) >= 2000);
    assert_eq!(raid_size(2, |_| {}), raid_size(2, |farm| ripen(farm, "carrot")));
    let kinds: std::collections::BTreeSet<_> = (1..=30).map(Night::on).collect();
    assert!(kinds.len() == Id::<Night>::all().len() && kinds.len() >= 8);
    assert!(Id::<Breed>::all().any(|breed| breed.day > 23));
    let by_difficulty =
        Difficulty::ALL.map(|difficulty| raid_size(9, |farm| farm.raid_state.difficulty = difficulty));
    assert!(by_difficulty.is_sorted_by(|less, more| less < more));
}

#[test]
fn no_night_runs_for_ever_even_with_a_circle_that_keeps_them_running() {
    for day in [3, 9, 10, 14] {
        let mut bench = Bench::with(|farm| {
            set_time(farm, day, 235.0);
            ripen(farm, "carrot");
        });
        bench.start_raid();
        let mut ticks = 0;
        while bench.farm.raid_state().raid.is_some() {
            // Always away from the hutch.
            let chased =
                bench.rabbits().first().map(|(rabbit, _)| rabbit.at + (HUTCH - rabbit.at).normalize() * 40.0);
            bench.order(FarmCommand::Circle(chased));
            assert!(
                bench.farm.raid_state().raid.is_none() || bench.farm.raid_state().offer.is_empty(),
                "dawn waits"
            );
            ticks += 1;
            assert!(ticks < 130 * 60, "day {day}");
        }
        bench.tick();
        assert!(bench.rabbits().is_empty() && !bench.farm.raid_state().offer.is_empty());
    }
}

#[test]
fn a_wave_at_the_edge_comes_over_it() {
    let mut bench = Bench::with(|farm| set_time(farm, 9, 1.0));
    bench.start_raid();
    bench.wait(3.9);
    let side = |x: f32| x < 960.0;
    let over =
        bench.rabbits().iter().filter(|(rabbit, _)| side(rabbit.at.x) != side(rabbit.nature.home.x)).count();
    assert!(over * 4 >= bench.rabbits().len() * 3, "{over} of {}", bench.rabbits().len());
}

#[test]
fn the_worst_night_costs_the_crops_and_a_dent_in_the_pumpkin_and_nothing_else() {
    let mut bench = Bench::with(|farm| {
        set_time(farm, 15, 1.0);
        ripen(farm, "carrot");
        add_pumpkin(farm);
    });
    let before = bench.farm.snapshot();
    let summary = sit_through_raid(&mut bench);
    let after = bench.farm.snapshot();
    assert_eq!((summary.eaten, summary.crops, summary.stars), (6, 6, 0));
    assert!((37_000..42_000).contains(&after.raid_state.pumpkin.grams));
    assert!(
        after.estate.stock.lacks(&before.estate.stock).is_none() && after.units.len() >= before.units.len()
    );
}

#[test]
fn in_calm_mode_only_the_bell_brings_rabbits_and_only_once_a_day() {
    let mut bench = Bench::with(|farm| ripen(farm, "carrot"));
    bench.wait(241.0);
    assert_eq!(bench.farm.raid_state().rabbits_seen, 0);
    assert!(sit_through_raid(&mut bench).rabbits > 0);
    assert_eq!(bench.refusal(FarmCommand::RingBell), Refusal::AlreadyRaided);
}

#[test]
fn the_first_stray_comes_within_a_minute() {
    assert!(Bench::with(on_usual).until(|bench| bench.farm.has_rabbits()) < 60.0);
}

#[test]
fn a_crop_has_one_eater_takes_four_seconds_at_first_and_does_not_heal() {
    let mut bench = Bench::with(|farm| {
        ripen(farm, "carrot");
        farm.units.retain(|(unit, _)| unit.id == 0 || unit.body().crop().is_none());
        (0..10).for_each(|_| add_rabbit(farm, "common", Vec2::new(750.0, 450.0), Vec2::X).pace = 0.0);
    });
    let bites = |bench: &Bench| bench.unit(0).get::<Plant>().unwrap().bites;
    bench.until(|bench| bites(bench) == 120);
    assert_eq!(bench.rabbits().iter().filter(|(_, state)| state.name() == "Eat").count(), 1);
    bench.edit(|farm| farm.rabbits.clear());
    bench.wait(30.0);
    assert_eq!((bench.stage(0), bites(&bench)), (Stage::Gain, 120));

    bench.edit(|farm| add_rabbit(farm, "common", Vec2::new(750.0, 450.0), Vec2::X).nature.home = Vec2::ZERO);
    bench.until(|bench| state(bench) == "Eat");
    assert_eq!(bench.until(|bench| bench.stage(0) == Stage::Free), 2.0);
    assert_eq!(bench.rabbits()[0].0.nature.loot, Goods::of(id("carrot"), 2));
}

#[test]
fn a_rabbit_prefers_carrots_to_nearer_wheat() {
    let mut bench = stray(Vec2::new(690.0, 450.0), |farm| {
        ripen(farm, "wheat");
        farm.units[1].0.ready = vec![Job::making(id("carrot"))];
    });
    bench.until(|bench| state(bench) == "Seek");
    assert!(matches!(bench.rabbits()[0].1, RabbitState::Seek(seek) if seek.food.slot == 1));
}

#[test]
fn a_full_rabbit_that_gets_home_brings_a_friend_up_to_a_cap() {
    let mut bench = Bench::with(|farm| {
        for _ in 0..20 {
            let nature = &mut add_rabbit(farm, "common", Vec2::new(400.0, 500.0), Vec2::X).nature;
            (nature.meals_eaten, nature.leaves_at) = (1, 0);
        }
    });
    bench.wait(1.0);
    assert_eq!((bench.rabbits().len(), bench.farm.raid_state().friends), (0, 6));
    assert_eq!(raid_size(2, |farm| farm.raid_state.friends = 8), raid_size(2, |_| {}) + 8);
}

/// Rabbits beside the hutch, heading past it, with the circle behind them.
fn herd(count: usize, set_up: impl FnOnce(&mut Snapshot)) -> Bench {
    let mut bench = Bench::with(|farm| {
        (0..count).for_each(|_| {
            add_rabbit(farm, "common", HUTCH + Vec2::new(-150.0, -40.0), Vec2::X).nature.loot =
                Goods::of(id("corn"), 2)
        });
        set_up(farm);
    });
    bench.order(FarmCommand::Circle(Some(HUTCH + Vec2::new(-215.0, -40.0))));
    bench.wait(3.0);
    bench
}

#[test]
fn a_rabbit_fleeing_past_the_hutch_veers_in_and_gives_back_its_loot() {
    let bench = herd(1, |_| {});
    assert_eq!(
        (bench.rabbits().len(), bench.farm.owned(id("bunny")), bench.stock("corn"), bench.stock("coins")),
        (0, 1, 32, 50_020)
    );
}

#[test]
fn a_group_pays_a_bonus_and_a_full_hutch_refuses_nobody() {
    let bench = herd(10, |_| {});
    assert_eq!((bench.farm.estate().records.count(Deed::Pen), bench.farm.owned(id("bunny"))), (10, 6));
    assert!(bench.stock("coins") > 50_000 + 10 * 20);
}

#[test]
fn loot_that_the_silo_cannot_take_waits_in_the_hutch() {
    let mut bench = herd(3, |farm| farm.estate.expansions.clear());
    assert_eq!(bench.stock("corn"), 30);
    let hutch = bench.first("hutch");
    assert_eq!(
        (bench.unit(hutch).unit.ready.len(), bench.refusal(FarmCommand::Collect(hutch))),
        (1, Refusal::Full { store: Store::Silo, room: 0, needed: 6 })
    );
    bench.edit(|farm| farm.estate.stock = Goods::of(id("wheat"), farm.estate.capacity(Store::Silo) - 1));
    assert_eq!(bench.collect(hutch, "corn"), 1);
    bench.edit(|farm| farm.estate.expansions = rich_farm().estate.expansions);
    assert_eq!(bench.collect(hutch, "corn"), 5);
}

#[test]
fn moving_a_plot_takes_it_from_the_rabbit_that_is_eating_it() {
    let mut bench = stray(Vec2::new(750.0, 450.0), |farm| ripen(farm, "carrot"));
    bench.until(|bench| state(bench) == "Eat");
    bench.order(FarmCommand::Move { unit: 0, tile: Tile::new(2, 9) });
    assert_eq!(state(&bench), "Wander");
}

#[test]
fn a_calm_rabbit_does_not_walk_into_the_hutch() {
    let mut bench =
        Bench::with(|farm| add_rabbit(farm, "common", HUTCH - Vec2::X * 120.0, Vec2::X).pace = 0.0);
    bench.wait(20.0);
    assert_eq!(bench.rabbits().len(), 1);
}

#[test]
fn fleeing_rabbits_bunch() {
    let spread_of = |together: bool| {
        let places = [Vec2::new(450.0, 570.0), Vec2::new(450.0, 630.0)];
        let ends = places.map(|own| {
            let mut bench = Bench::with(|farm| {
                [own]
                    .into_iter()
                    .chain(places.into_iter().filter(|&other| together && other != own))
                    .for_each(|at| add_rabbit(farm, "common", at, Vec2::X).pace = 0.0);
            });
            bench.order(FarmCommand::Circle(Some(Vec2::new(400.0, 600.0))));
            bench.wait(0.5);
            bench.rabbits()[0].0.at
        });
        ends[0].distance(ends[1])
    };
    assert!(spread_of(true) < spread_of(false) * 0.7, "{} against {}", spread_of(true), spread_of(false));
}

#[test]
fn breeds_differ_in_speed_and_nerve() {
    let after_a_scare = |breed| {
        let mut bench =
            Bench::with(|farm| add_rabbit(farm, breed, Vec2::new(450.0, 600.0), Vec2::X).pace = 0.0);
        bench.order(FarmCommand::Circle(Some(Vec2::new(380.0, 600.0))));
        (state(&bench), bench.rabbits()[0].0.pace.round())
    };
    assert_eq!(
        ["common", "quick", "bold"].map(after_a_scare),
        [("Flee", 4.0), ("Flee", 5.0), ("Wander", 1.0)]
    );
}

#[test]
fn each_dawn_brings_other_weather_and_one_upgrade_of_several() {
    let mut bench = Bench::rich();
    for day in 1..=12 {
        let weather = bench.farm.raid_state().weather;
        bench.edit(|farm| set_time(farm, day, 239.9));
        bench.wait(0.2);
        let offer = bench.farm.raid_state().offer.clone();
        assert!(bench.farm.raid_state().weather != weather && offer.len() == 3);
        bench.order(FarmCommand::Pick(offer[0]));
        assert_eq!(bench.refusal(FarmCommand::Pick(offer[1])), Refusal::NotOffered);
    }
    assert_eq!(bench.farm.estate().upgrades.values().sum::<u32>(), 12);
}

#[test]
fn a_panel_holds_the_rabbits_and_the_day_but_not_the_crops() {
    let mut bench = stray(Vec2::new(400.0, 500.0), |_| {});
    bench.farm.command(FarmCommand::Hold(true)).unwrap();
    bench.order(FarmCommand::Start { unit: 0, good: id("wheat") });
    bench.wait(21.0);
    assert_eq!(
        (bench.rabbits()[0].0.at, bench.farm.clock().daylight, bench.stage(0)),
        (Vec2::new(400.0, 500.0), 0, Stage::Gain)
    );
}

#[test]
fn each_late_breed_changes_one_rule() {
    let left_alone = |breed| {
        let mut bench = stray(Vec2::new(700.0, 450.0), |farm| {
            ripen(farm, "wheat");
            farm.rabbits[0].0.nature.breed = id(breed);
        });
        [10.0, 20.0].map(|seconds| {
            bench.wait(seconds);
            bench.farm.estate().records.count(Deed::LoseCrop)
        })
    };
    assert_eq!(["common", "kit", "giant", "bandit"].map(left_alone), [[1, 1], [0, 1], [2, 3], [0, 0]]);

    let mut bench = Bench::with(|farm| add_rabbit(farm, "jack", Vec2::new(450.0, 600.0), Vec2::X).pace = 0.0);
    bench.order(FarmCommand::Circle(Some(Vec2::new(400.0, 600.0))));
    assert!(bench.rabbits()[0].0.heading.y.abs() > 0.7);
}
