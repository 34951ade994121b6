//! Rabbits are somebody, and tame ones work.

use bevy::math::Vec2;
use burrowfield::sim::{
    base::{Refusal, Report},
    content::{Goods, Stage, yard},
    farm::{FarmCommand, Snapshot},
    helper::Chore,
    units::{Site, roles::Bunny},
};

use crate::workbench::*;

fn pen(bench: &mut Bench, breed: &str, coat: Option<&str>) {
    bench.edit(|farm| add_rabbit(farm, breed, Vec2::new(1040.0, 480.0), Vec2::X).nature.coat = coat.map(id));
    bench.order(FarmCommand::Circle(Some(Vec2::new(1000.0, 480.0))));
    bench.until(|bench| bench.rabbits().is_empty());
}

fn tame(bench: &mut Bench, bunny: u32) {
    bench.wait(1.5);
    for _ in 0..3 {
        bench.order(FarmCommand::Start { unit: bunny, good: id("fluff") });
        bench.until_stage(bunny, Stage::Gain);
        bench.order(FarmCommand::Collect(bunny));
    }
    bench.wait(2.0);
}

fn working(chore: Chore, set_up: impl FnOnce(&mut Snapshot)) -> Bench {
    Bench::with(|farm| {
        add_helper(farm, None).chore = Some(chore);
        set_up(farm);
    })
}

#[test]
fn a_penned_rabbit_keeps_its_looks_and_its_name_all_the_way_to_the_yard() {
    let mut bench = Bench::rich();
    pen(&mut bench, "angora", None);
    let somebody = bench.farm.own_rabbits()[0].clone();
    assert!(somebody.looks.breed == id("angora") && yard().names.contains(&somebody.name));
    let bunny = bench.first("bunny");
    tame(&mut bench, bunny);
    bench.wait(10.0);
    let helper = bench.farm.helpers()[0];
    assert!(
        helper.somebody == somebody
            && helper.is_favourite
            && bench.farm.map().yard().area.contains(helper.at)
    );
}

#[test]
fn no_two_rabbits_share_a_name_and_a_rare_coat_is_never_turned_away() {
    let mut bench = Bench::with(|farm| (0..yard().room).for_each(|_| _ = add_helper(farm, None)));
    (0..7).for_each(|_| pen(&mut bench, "common", None));
    pen(&mut bench, "common", Some("moon"));
    let names: std::collections::BTreeSet<_> =
        bench.farm.own_rabbits().iter().map(|somebody| somebody.name.clone()).collect();
    assert_eq!(
        (names.len(), bench.count(|report| *report == Report::NewCoat(id("moon")))),
        (yard().room + 6, 1)
    );

    for is_rare in [false, true] {
        let bunny = bench
            .farm
            .units()
            .find(|found| found.get::<Bunny>().is_some_and(|bunny| bunny.0.looks.coat.is_some() == is_rare));
        let bunny = bunny.unwrap().unit.id;
        tame(&mut bench, bunny);
        assert_eq!(bench.farm.helpers().len(), yard().room + usize::from(is_rare));
    }
}

#[test]
fn in_a_full_paddock_each_rabbit_can_be_seen() {
    let map = rich_farm().map;
    for (paddock, tick) in [map.run(), map.yard()]
        .into_iter()
        .flat_map(|paddock| (0..400).map(move |step| (paddock, f64::from(step) * 37.0)))
    {
        let spots: Vec<_> = (0..paddock.places).map(|place| paddock.spot(place, tick)).collect();
        let is_apart = |at: &Vec2| spots.iter().filter(|other| other.distance(*at) < 15.0).count() == 1;
        assert!(
            spots.iter().all(|at| paddock.area.contains(*at) && is_apart(at))
                && paddock.area.intersect(map.land()).is_empty()
        );
    }
}

#[test]
fn a_helper_works_its_own_row_and_stops_at_plenty_with_the_crop_standing() {
    let mut bench =
        working(Chore::Row { row: 7, crop: id("wheat") }, |farm| farm.estate.stock = Default::default());
    bench.wait(600.0);
    assert!((30..=32).contains(&bench.stock("wheat")), "{}", bench.stock("wheat"));
    assert_eq!(
        [0, 1, 2, 3, 4, 5].map(|plot| bench.stage(plot) == Stage::Gain),
        [true, true, true, false, false, false]
    );
}

#[test]
fn a_helper_repeats_a_machines_last_job_and_takes_every_edge_of_its_machine() {
    let mut bench = Bench::with(|farm| {
        farm.estate.stock.take(&Goods::of(id("flour"), 30)).unwrap();
        add_helper(farm, None);
        (2..12)
            .flat_map(|column| [(column, 10), (column + 10, 10)])
            .for_each(|(column, row)| place(farm, "plot", column, row));
    });
    let mill = bench.buy("mill");
    bench.order(FarmCommand::Start { unit: mill, good: id("flour") });
    bench.order(FarmCommand::Assign { helper: 0, chore: Some(Chore::Unit(mill)) });
    bench.wait(300.0);
    assert_eq!((bench.stock("flour"), bench.stock("wheat")), (10, 15));
    bench.order(FarmCommand::Sell(mill));
    assert_eq!(bench.farm.helpers()[0].chore, None);

    let row = Some(Chore::Row { row: 10, crop: id("corn") });
    for (chore, seconds) in [(row, 1.0), (None, 10.0), (row, 40.0)] {
        bench.order(FarmCommand::Assign { helper: 0, chore });
        bench.wait(seconds);
    }
    bench.assert_took_every_edge_of("helper");
}

#[test]
fn helpers_keep_out_of_a_raid_and_do_nothing_while_the_player_is_away() {
    let mut bench = working(Chore::Row { row: 7, crop: id("wheat") }, |_| {});
    bench.farm.command(FarmCommand::Away { ticks: 100_000 }).unwrap();
    assert_eq!(bench.stage(0), Stage::Free);
    bench.edit(|farm| farm.helpers[0].0.chore = None);
    bench.start_raid();
    bench.order(FarmCommand::Assign { helper: 0, chore: Some(Chore::Row { row: 7, crop: id("wheat") }) });
    bench.until(|bench| !bench.farm.is_being_raided());
    assert_eq!(bench.stage(0), Stage::Free);
    bench.until_stage(0, Stage::Mature);
}

#[test]
fn jobs_come_with_levels_and_each_has_one_holder() {
    let mut bench = Bench::with(|farm| {
        farm.estate.level = yard().helpers.levels[0];
        farm.place(id("hen"), Site::Tile((24, 4).into()));
        (0..2).for_each(|_| _ = add_helper(farm, None));
    });
    let row = Some(Chore::Row { row: 7, crop: id("wheat") });
    bench.order(FarmCommand::Assign { helper: 0, chore: Some(Chore::Animals) });
    assert_eq!(bench.refusal(FarmCommand::Assign { helper: 1, chore: row }), Refusal::NoHelper);
    assert_eq!(
        bench.refusal(FarmCommand::Assign { helper: 0, chore: Some(Chore::Garden) }),
        Refusal::WrongUnit
    );
    bench.order(FarmCommand::Assign { helper: 1, chore: Some(Chore::Animals) });
    assert!(bench.farm.helpers().iter().map(|helper| helper.chore).eq([None, Some(Chore::Animals)]));
}

#[test]
fn the_favourite_gains_each_dawn_and_a_change_of_mind_loses_nothing() {
    let mut bench = Bench::with(|farm| {
        set_time(farm, 3, 239.0);
        add_helper(farm, None).is_favourite = true;
        add_helper(farm, Some("moon"));
    });
    bench.wait(2.0);
    let points = [0, 1, 0].map(|helper| {
        bench.order(FarmCommand::Favour(helper));
        bench.farm.standings().own.favourite
    });
    assert_eq!((points, bench.refusal(FarmCommand::Rehome(0))), ([225, 1300, 225], Refusal::Fixed));
}
