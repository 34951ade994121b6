//! Projects are built in stages, and each of them, like each gift, changes play only once it is whole.

use bevy::math::Vec2;
use burrowfield::sim::{
    base::{Refusal, Tile},
    content::{Design, Good, Id, Neighbour, Perk, Perks, Project, Store, Upgrade},
    farm::{Farm, FarmCommand, Snapshot},
    helper::yard::most_helpers,
    raid::Care,
    units::{Site, can_make},
};

use crate::workbench::*;

const SITE: Tile = Tile::new(24, 9);

/// A figure that is better for the player when it is higher. `give` hands a farm the project or the gift.
fn benefit(perk: Perk, give: &dyn Fn(&mut Snapshot)) -> f32 {
    let farm_with = |set_up: &dyn Fn(&mut Snapshot)| {
        Bench::with(|farm| {
            add_pumpkin(farm);
            give(farm);
            set_up(farm);
        })
    };
    let yield_of = |design: &str, good: &str| {
        let batch = |seed| {
            let mut bench = farm_with(&|farm| {
                farm.clock.seed = seed;
                place(farm, design, 2, 9);
            });
            let unit = bench.first(design);
            bench.order(FarmCommand::Start { unit, good: id(good) });
            bench.unit(unit).unit.queue[0].gives.count(id(good))
        };
        (0..30).map(batch).sum::<u32>() as f32
    };
    let after_dawn = || {
        let mut bench = farm_with(&|farm| set_time(farm, 3, 239.9));
        bench.wait(0.3);
        bench
    };
    let exhibited = |goods: &[&str]| {
        let mut bench = farm_with(&|_| {});
        goods.iter().for_each(|good| bench.farm.command(FarmCommand::Exhibit(id(good))).unwrap_or_default());
        bench
    };
    match perk {
        Perk::ExtraBatch => yield_of("mill", "flour"),
        Perk::DoubleCatch => yield_of("pond", "perch"),
        Perk::RareCoats => {
            let coats = (0..12).map(|seed| {
                let mut night = farm_with(&|farm| {
                    set_time(farm, 15, 1.0);
                    farm.clock.seed = seed;
                });
                night.start_raid();
                night.wait(16.0);
                night.rabbits().iter().filter(|(rabbit, _)| rabbit.nature.coat.is_some()).count()
            });
            coats.sum::<usize>() as f32
        }
        Perk::Grooming => {
            farm_with(&|farm| add_helper(farm, None).is_favourite = true).farm.standings().own.favourite
                as f32
        }
        Perk::PumpkinGrowth => after_dawn().farm.raid_state().pumpkin.grams as f32,
        Perk::Watering => f32::from(!after_dawn().farm.raid_state().pumpkin.wants(Care::Water, 4)),
        Perk::Compost => after_dawn().stock("fertiliser") as f32,
        Perk::Willow => {
            let mut bench = farm_with(&|_| {});
            bench.start_raid();
            bench.until(|bench| bench.raid().tally.bites > 0);
            bench.farm.raid_state().pumpkin.grams as f32
        }
        Perk::SecondHutch => {
            let mut bench =
                farm_with(&|farm| _ = add_rabbit(farm, "common", Vec2::new(1500.0, 720.0), Vec2::NEG_Y));
            bench.order(FarmCommand::Circle(Some(Vec2::new(1510.0, 750.0))));
            bench.wait(1.0);
            -(bench.rabbits().len() as f32)
        }
        Perk::Lantern => {
            let mut bench = farm_with(&|_| {});
            bench.start_raid();
            bench.farm.grounds().threats.len() as f32
        }
        Perk::ThirdHand => {
            let bench = farm_with(&|farm| carry(farm, &["gate", "carrot", "circle", "tunnel"]));
            bench.farm.raid_state().tools.carried(bench.farm.estate()).len() as f32
        }
        Perk::Helpers => most_helpers(farm_with(&|_| {}).farm.estate()) as f32,
        Perk::Tables => exhibited(&["bread", "cream", "yarn", "gold"]).farm.fair().exhibits.len() as f32,
        Perk::Polish => exhibited(&["bread"]).farm.standings().own.exhibits as f32,
        // `upgrades.rs` shows that more of each of these is better.
        perk if Id::<Upgrade>::all().any(|upgrade| upgrade.perk == perk) => {
            farm_with(&|_| {}).farm.estate().perk(perk)
        }
        perk => panic!("no test measures {perk:?}"),
    }
}

fn assert_helps(perks: &Perks, before: &dyn Fn(&mut Snapshot), after: &dyn Fn(&mut Snapshot)) {
    // More orders go up as the last stage is paid for, which has a test of its own.
    for &perk in perks.keys().filter(|&&perk| perk != Perk::MoreOrders) {
        let (less, more) = (benefit(perk, before), benefit(perk, after));
        assert!(less < more, "{perk:?}: {less} against {more}");
    }
}

#[test]
fn every_project_helps_once_its_last_stage_is_built_and_so_does_every_gift() {
    for (design, project) in Project::all() {
        let built = |stages: usize| {
            move |farm: &mut Snapshot| {
                farm.estate.projects = [(design, stages as u32)].into();
                design.shop.iter().for_each(|_| farm.place(design, Site::Tile(SITE)));
            }
        };
        assert_helps(&project.perks, &built(project.stages.len() - 1), &built(project.stages.len()));
    }
    for giver in Id::<Neighbour>::all() {
        assert_helps(&giver.perks, &|_| {}, &|farm| farm.estate.gifts = [giver].into());
    }
}

#[test]
fn a_project_is_paid_for_stage_by_stage_on_a_site_that_can_then_be_moved_but_not_sold() {
    let (mut bench, shop) = (Bench::rich(), id::<Design>("farm_shop"));
    assert_eq!(bench.refusal(FarmCommand::Build(shop)), Refusal::NoSite);
    let site = bench.buy("farm_shop");
    for cost in &shop.project.as_ref().unwrap().stages {
        let mut stock = bench.farm.estate().stock.clone();
        stock.take(cost).unwrap();
        assert_eq!(bench.farm.board().orders.len(), 4);
        bench.order(FarmCommand::Build(shop));
        assert_eq!(bench.farm.estate().stock, stock);
        assert_eq!(
            [FarmCommand::Sell(site), FarmCommand::Undo(site)].map(|command| bench.refusal(command)),
            [Refusal::Fixed; 2]
        );
    }
    assert_eq!(
        (bench.refusal(FarmCommand::Build(shop)), bench.farm.board().orders.len()),
        (Refusal::Finished, 6)
    );
    bench.order(FarmCommand::Move { unit: site, tile: SITE });
}

#[test]
fn every_stage_asks_only_for_what_can_be_made_when_its_project_comes_and_fits_the_first_stores() {
    let empty = Farm::new(0).snapshot().estate;
    for (design, cost) in
        Project::all().flat_map(|(design, project)| project.stages.iter().map(move |cost| (design, cost)))
    {
        let can_be_had = |good: Id<Good>| {
            good.store == Store::Purse
                || can_make(good, design.level(), &|maker| maker.level() <= design.level())
        };
        assert!(
            cost.iter().all(|(good, _)| can_be_had(good)) && empty.check_room(cost).is_ok(),
            "{design:?}"
        );
    }
}

#[test]
fn paths_flowers_and_lamps_can_fill_the_farm() {
    for design in ["path", "flowers", "lamp"].map(id::<Design>) {
        assert!(
            design.shop.as_ref().unwrap().allowed_at(1)
                >= rich_farm().map.farmland.size().element_product() as u32
        );
    }
}
