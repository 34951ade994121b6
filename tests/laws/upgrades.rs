//! Every dawn upgrade moves the thing that it names, in the player's favour, and further with each pick.

use bevy::math::Vec2;

use crate::{
    tools::{WEST, herd_with},
    workbench::*,
};
use burrowfield::{
    fsm::StateEnum,
    sim::{
        base::Tile,
        content::{Deed, Id, Perk, Stage, Store, Upgrade},
        farm::{FarmCommand, Snapshot},
        raid::Care,
        units::Site,
    },
};

const BY_THE_CROPS: Vec2 = Vec2::new(880.0, 480.0);

/// A figure that is better for the player when it is higher.
fn benefit(upgrade: Id<Upgrade>, picks: u32) -> f32 {
    let farm_with = |set_up: &dyn Fn(&mut Snapshot)| {
        Bench::with(|farm| {
            farm.estate.upgrades = [(upgrade, picks)].into();
            set_up(farm);
        })
    };
    let with_rabbit = |at: Vec2, set_up: &dyn Fn(&mut Snapshot)| {
        farm_with(&|farm| {
            add_rabbit(farm, "common", at, Vec2::X);
            set_up(farm);
        })
    };
    let is = |state: &'static str| move |bench: &Bench| bench.rabbits()[0].1.name() == state;
    let dog = |bench: &Bench| bench.farm.snapshot().dog.unwrap();
    let chasing = || {
        let mut bench = with_rabbit(Vec2::new(640.0, 480.0), &|farm| {
            ripen(farm, "wheat");
            place(farm, "kennel", 28, 12);
        });
        bench.wait(1.0);
        bench
    };
    let speed_of = |design: &str, good: &str| {
        let mut bench = farm_with(&|_| {});
        let unit = bench.buy(design);
        bench.order(FarmCommand::Start { unit, good: id(good) });
        -bench.until_stage(unit, Stage::Gain)
    };
    let yield_of = |design: &str, good: &str, site: Site| {
        let batch = |seed| {
            let mut bench = farm_with(&|farm| {
                farm.clock.seed = seed;
                farm.place(id(design), site);
            });
            let unit = bench.farm.estate().units_built - 1;
            bench.order(FarmCommand::Start { unit, good: id(good) });
            bench.unit(unit).unit.queue[0].gives.count(id(good))
        };
        (0..40).map(batch).sum::<u32>() as f32
    };
    let scared = |places: &[Vec2], circle: Vec2| {
        let mut bench = farm_with(&|farm| {
            places.iter().for_each(|&at| add_rabbit(farm, "common", at, Vec2::X).pace = 0.0)
        });
        bench.order(FarmCommand::Circle(Some(circle)));
        bench
    };
    let (open, behind) = (Vec2::new(450.0, 600.0), Vec2::new(400.0, 600.0));
    match upgrade.perk {
        Perk::Trail => {
            let mut bench = scared(&[], behind);
            bench.wait(2.0);
            bench.farm.grounds().threats.len() as f32
        }
        Perk::WideCircle => {
            (70..110).filter(|&gap| is("Flee")(&scared(&[open], open - Vec2::X * gap as f32))).count() as f32
        }
        Perk::LongShadow => scared(&[open], behind).until(is("Wander")),
        Perk::Flocking => {
            let mut bench = scared(&[open - Vec2::Y * 30.0, open + Vec2::Y * 30.0], behind);
            bench.wait(0.3);
            -bench.rabbits()[0].0.at.distance(bench.rabbits()[1].0.at)
        }
        Perk::WideHutch => farm_with(&|_| {}).farm.grounds().hutch_pull,
        Perk::Bounty => {
            let mut bench = scared(&[Vec2::new(1030.0, 480.0)], Vec2::new(990.0, 480.0));
            bench.until(|bench| bench.rabbits().is_empty());
            bench.stock("coins") as f32
        }
        Perk::FastDog => dog(&chasing()).0.step.length(),
        Perk::DogStamina => dog(&chasing()).0.stamina,
        Perk::DogNose => {
            let mut bench = farm_with(&|farm| place(farm, "kennel", 12, 10));
            bench.until(|bench| bench.stock("coins") > 50_000);
            bench.stock("coins") as f32
        }
        Perk::ToughCrops => with_rabbit(BY_THE_CROPS, &|farm| ripen(farm, "wheat"))
            .until(|bench| bench.farm.estate().records.count(Deed::LoseCrop) > 0),
        Perk::Mud => with_rabbit(Vec2::new(620.0, 450.0), &|farm| ripen(farm, "wheat")).until(is("Eat")),
        Perk::ScaryScarecrow => {
            farm_with(&|farm| place(farm, "scarecrow", 7, 9)).farm.grounds().threats[0].radius
        }
        Perk::SweetClover => {
            let mut bench = with_rabbit(open, &|farm| place(farm, "lure", 7, 9));
            bench.until_stage(bench.first("lure"), Stage::Gain)
        }
        Perk::RichSoil => speed_of("plot", "corn"),
        Perk::HotOvens => speed_of("mill", "flour"),
        Perk::HappyAnimals => speed_of("hen", "egg"),
        Perk::BumperCrop => yield_of("plot", "corn", Site::Tile(Tile::new(2, 9))),
        Perk::SoftFluff => yield_of("bunny", "fluff", Site::Seat(0)),
        Perk::Haggler => {
            let mut bench = farm_with(&|_| {});
            bench.order(FarmCommand::Discard(0));
            bench.farm.board().orders[0].coins as f32
        }
        Perk::CarrotCake | Perk::WideTunnel | Perk::TwinMoons | Perk::ShortFuse | Perk::LoneLantern => {
            let tool = upgrade.tool.unwrap();
            let mut bench =
                herd_with(&format!("{tool:?}"), &|farm| farm.estate.upgrades = [(upgrade, picks)].into());
            bench.order(FarmCommand::Use { tool, at: WEST });
            let belt = |bench: &Bench| bench.farm.raid_state().tools.clone();
            match upgrade.perk {
                Perk::TwinMoons => bench.farm.grounds().threats[0].radius,
                Perk::CarrotCake | Perk::WideTunnel => bench.until(|bench| belt(bench).at_work.is_empty()),
                _ => -bench.until(|bench| belt(bench).readiness(tool, bench.farm.clock().daylight) >= 1.0),
            }
        }
        Perk::OpenHouse | Perk::PiedPiper => {
            let mut places = [Vec2::new(1070.0, 480.0); 13];
            // Out of the circle's reach, but in the hutch's ring.
            places[12] = Vec2::new(1170.0, 390.0);
            let mut bench = scared(&places, Vec2::new(1000.0, 480.0));
            bench.wait(if upgrade.perk == Perk::OpenHouse { 0.4 } else { 3.0 });
            -(bench.rabbits().len() as f32)
        }
        Perk::SheepdogTrials => {
            let mut bench = farm_with(&|farm| {
                ripen(farm, "wheat");
                place(farm, "kennel", 11, 7);
                (0..60).for_each(|_| {
                    add_rabbit(farm, "common", BY_THE_CROPS - Vec2::X * 150.0, Vec2::X).pace = 0.0
                });
            });
            bench.wait(0.5);
            f32::from(dog(&bench).1.name() == "Chase")
        }
        Perk::BitterRind => {
            let mut bench = farm_with(&add_pumpkin);
            bench.start_raid();
            bench.until(|bench| bench.raid().tally.bites > 0)
        }
        Perk::RichCompost => {
            let mut bench = farm_with(&add_pumpkin);
            bench.order(FarmCommand::CareFor(Care::Water));
            bench.farm.raid_state().pumpkin.grams as f32
        }
        Perk::BigShelves => farm_with(&|_| {}).farm.estate().room(Store::Barn) as f32,
        perk => panic!("no test measures {perk:?} as an upgrade"),
    }
}

#[test]
fn every_upgrade_helps_and_a_second_pick_helps_more() {
    for upgrade in Id::<Upgrade>::all() {
        let figures: Vec<_> = (0..=upgrade.most.min(2)).map(|picks| benefit(upgrade, picks)).collect();
        assert!(figures.is_sorted_by(|less, more| less < more), "{upgrade:?}: {figures:?}");
    }
}
