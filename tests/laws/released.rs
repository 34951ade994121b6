//! A released farm joins the year where it stands, with nothing moved or lost.

use bevy::math::IVec2;
use burrowfield::sim::{
    base::{Clock, map::tiles_in},
    content::{Goods, Stage},
    farm::{Farm, FarmCommand, Snapshot},
    units::roles::{Prize, Stall},
};
use serde_json::{Value, json};

use crate::{
    saves::{mid_game, reopened},
    workbench::*,
};

fn opened(farm: Snapshot) -> Bench {
    let mut bench = Bench::with(|rich| *rich = farm);
    bench.wait(0.1);
    bench
}

/// Noon of a day, with no raid on.
fn at_noon(farm: &mut Value, day: u64) {
    let daylight = (day - 1) * Clock::day_length() + 3600;
    farm["clock"] =
        json!({"seed": 1, "now": 90_000_000, "tick": daylight, "daylight": daylight, "held": false});
    (farm["nights"]["raid"], farm["nights"]["raided_on"], farm["rabbits"]) =
        (Value::Null, json!(day - 1), json!([]));
    farm["nights"]["combo"] = json!([0, 0]);
}

#[test]
fn a_released_farm_gets_a_pumpkin_a_standing_and_names_that_suit_its_day() {
    assert!(
        Farm::restore(mid_game().farm)
            .own_rabbits()
            .iter()
            .map(|somebody| &somebody.name)
            .collect::<std::collections::BTreeSet<_>>()
            .len()
            > 1
    );
    for day in [5, 12, 29] {
        let farm = opened(reopened(&|farm| at_noon(farm, day))).farm;
        let (standings, kilos) = (farm.standings(), u64::from(farm.raid_state().pumpkin.grams / 1000));
        assert!(
            farm.with::<Prize>().count() == 1 && (3 * day..5 * day).contains(&kilos),
            "day {day}: {kilos} kg"
        );
        assert!(standings.place() <= 2, "day {day}: {standings:?}");
    }
}

#[test]
fn a_released_farm_that_is_past_its_fair_is_in_its_second_year_and_one_that_never_saw_the_result_has_its_ending()
 {
    let after_the_fair = |day, card: Value| {
        let farm = reopened(&|farm| {
            at_noon(farm, day);
            (farm["estate"]["records"]["deeds"]["fair"], farm["nights"]["fair"]) = (json!(1), card.clone());
        });
        let farm = opened(farm).farm;
        (farm.fair().days(), farm.fair().verdict.is_some(), farm.standings().own.stars > 0)
    };
    assert_eq!(after_the_fair(45, Value::Null), (31..=60, false, true));
    assert_eq!(after_the_fair(200, Value::Null), (181..=210, false, true));
    let judged_tonight = reopened(&|farm| {
        at_noon(farm, 60);
        (farm["estate"]["records"]["deeds"]["fair"], farm["nights"]["raided_on"]) = (json!(1), json!(60));
    });
    assert_eq!(judged_tonight.fair.days(), 61..=90);
    let unread = json!({"coins_earned": 1, "rabbits_penned": 2, "goods_met": 3, "level": 4});
    assert_eq!(after_the_fair(31, unread), (31..=60, true, false));
}

#[test]
fn a_farm_with_no_free_tile_gets_its_pumpkin_beyond_the_land_and_can_move_it_in_later() {
    let mut full = reopened(&|farm| at_noon(farm, 12));
    let land = Farm::restore(full.clone());
    tiles_in(full.map.farmland)
        .filter(|&tile| land.land().occupant(tile).is_none())
        .for_each(|tile| place(&mut full, "fence", tile.x, tile.y));
    let sites = |farm: &Snapshot| farm.units.iter().map(|(unit, _)| (unit.id, unit.site)).collect::<Vec<_>>();
    let mut bench = opened(full.clone());
    let after = bench.farm.snapshot();
    assert!(
        sites(&after).starts_with(&sites(&full))
            && bench.farm.with::<Prize>().count() == 1
            && after.check().is_ok()
    );

    let is_fence = |tile| {
        bench
            .farm
            .unit(bench.farm.land().occupant(tile)?)
            .filter(|found| found.unit.design == id("fence"))
            .map(|found| found.unit.id)
    };
    let corner = |tile: IVec2| {
        [(0, 0), (1, 0), (0, 1), (1, 1)]
            .into_iter()
            .map(|step| is_fence(tile + IVec2::from(step)))
            .collect::<Option<Vec<_>>>()
    };
    let (tile, fences) = tiles_in(full.map.farmland).find_map(|tile| Some((tile, corner(tile)?))).unwrap();
    fences.into_iter().for_each(|fence| bench.order(FarmCommand::Sell(fence)));
    bench.order(FarmCommand::Move { unit: bench.first("prize"), tile });
}

#[test]
fn what_a_released_stall_was_selling_can_be_taken_back_in_full() {
    for (count, price, ticks) in [(10, 105, 3038), (3, 42, 7200), (7, 49, 900)] {
        let mut bench = opened(reopened(&|farm| {
            at_noon(farm, 12);
            let stall = farm["units"]
                .as_array_mut()
                .unwrap()
                .iter_mut()
                .find(|unit| unit[0]["design"] == "stall")
                .unwrap();
            stall[0]["queue"] =
                json!([{"good": "egg", "gives": {"coins": price}, "xp": 0, "ticks": ticks, "delay": 0}]);
            (stall[0]["ready"], stall[1]) = (json!([]), json!({"stage": Stage::Free, "countdown": null}));
        }));
        bench.edit(|farm| farm.estate.stock = Goods::default());
        let stall = bench.farm.with::<Stall>().next().unwrap().unit.id;
        bench.order(FarmCommand::Withdraw(stall));
        assert_eq!(bench.stock("egg"), count);
    }
}
