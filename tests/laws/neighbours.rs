//! The neighbours: their tastes, their stories and their gifts. And the chores that trading takes.

use burrowfield::bots::{Session, Style};
use burrowfield::sim::{
    base::{Refusal, Report},
    content::{Good, Goods, Id, Neighbour, Project, Request, Stage, Upgrade},
    farm::{Farm, FarmCommand},
    helper::yard::most_helpers,
    units::{Job, Order},
};

use crate::{
    game::{DESKTOP, Game},
    workbench::*,
};

#[test]
fn each_good_is_to_one_neighbours_taste_and_each_has_a_story_and_a_gift_that_nobody_else_gives() {
    for good in Id::<Good>::all().filter(|good| good.is_ordered()) {
        assert_eq!(
            Id::<Neighbour>::all().filter(|neighbour| neighbour.likes.contains(&good)).count(),
            1,
            "{good:?}"
        );
    }
    for neighbour in Id::<Neighbour>::all() {
        let others = Id::<Neighbour>::all()
            .filter(|&other| other != neighbour)
            .flat_map(|other| other.get().perks.keys().copied());
        let mut others = others.chain(Id::<Upgrade>::all().map(|upgrade| upgrade.perk));
        assert!(
            neighbour.requests().count() >= 4 && others.all(|perk| !neighbour.perks.contains_key(&perk)),
            "{neighbour:?}"
        );
    }
    assert!(Id::<Neighbour>::all().len() == 5 && Project::all().count() >= 10);
}

#[test]
fn requests_come_one_at_a_time_in_order_and_the_last_of_a_story_brings_the_gift() {
    let mut bench = Bench::with(|farm| {
        set_time(farm, 31, 1.0);
        farm.estate.stock = Id::all().map(|good| (good, 40)).collect();
    });
    assert_eq!(bench.refusal(FarmCommand::Grant(Id::all().next().unwrap())), Refusal::Gone);
    for _ in Id::<Request>::all() {
        bench.until(|bench| bench.farm.estate().open_requests().count() > 0);
        let open: Vec<_> = bench.farm.estate().open_requests().collect();
        let (request, coins) = (open[0], bench.stock("coins"));
        assert!(open.len() == 1 && !bench.farm.estate().gifts.contains(&request.from));
        bench.order(FarmCommand::Grant(request));
        assert_eq!(bench.stock("coins") - coins, request.wants.worth() * 3);
        assert_eq!(bench.refusal(FarmCommand::Grant(request)), Refusal::Gone);
    }
    for neighbour in Id::<Neighbour>::all() {
        let told = bench
            .reports
            .iter()
            .filter_map(|report| if let Report::Asked(request) = report { Some(*request) } else { None });
        assert!(
            told.filter(|request| request.from == neighbour).eq(neighbour.requests())
                && bench.farm.estate().gifts.contains(&neighbour)
        );
    }
}

#[test]
fn the_first_five_minutes_bring_no_neighbour_project_job_or_rare_coat() {
    let mut session = Session::new(Farm::new(1), Style::Herder);
    session.play(300);
    let estate = session.farm.estate();
    assert!(estate.requests.is_empty() && estate.records.coats_penned.is_empty());
    assert!(Project::all().all(|(design, _)| design.level() > estate.level) && most_helpers(estate) == 0);
}

#[test]
fn the_truck_takes_every_order_that_the_stock_can_fill_and_pays_for_them_all() {
    let orders = [("wheat", 20), ("egg", 5), ("wheat", 25), ("bread", 31)];
    let mut bench = Bench::with(|farm| {
        farm.board.orders =
            orders.map(|(good, count)| Order::for_goods(Goods::of(id(good), count), 2.0)).into()
    });
    bench.order(FarmCommand::DeliverAll);
    bench.wait(30.0);
    assert_eq!(
        ["wheat", "egg", "bread", "coins"].map(|good| bench.stock(good)),
        [5, 25, 30, 50_000 + 100 + 70]
    );
}

#[test]
fn the_stall_gives_back_what_it_has_not_sold_and_starts_its_timer_afresh() {
    let mut bench = Bench::rich();
    let stall = bench.buy("stall");
    bench.order(FarmCommand::List { stall, good: id("egg"), count: 3, price: 21 });
    bench.wait(10.0);
    bench.order(FarmCommand::Withdraw(stall));
    assert_eq!((bench.stock("egg"), bench.refusal(FarmCommand::Withdraw(stall))), (30, Refusal::Gone));
    bench.order(FarmCommand::List { stall, good: id("egg"), count: 3, price: 21 });
    assert!(bench.until_stage(stall, Stage::Gain) > 14.0);
    assert_eq!(bench.refusal(FarmCommand::Withdraw(stall)), Refusal::WrongUnit);
}

#[test]
fn a_swipe_repeats_each_machines_last_job_and_a_tap_does_not() {
    let mut farm = rich_farm();
    for (design, column, last) in [("mill", 22, "flour"), ("bakery", 25, "bread")] {
        place(&mut farm, design, column, 9);
        farm.units.last_mut().unwrap().0.last_made = Some(id(last));
    }
    let (bakery, status) = farm.units.last_mut().unwrap();
    (bakery.ready, status.stage) = (vec![Job::making(id("bread")); 2], Stage::Gain);
    farm.board.orders[0] = Order::for_goods(Goods::of(id("flour"), 34), 2.0);
    let mut game = Game::on(farm, DESKTOP);
    game.click_at(game.tile(22, 9));
    assert!(game.stock("wheat") == 30 && game.shows("4 more wanted") && game.shows("5¢"));
    game.key("Esc");
    game.swipe(&[(21, 10), (27, 10)]);
    assert_eq!(["wheat", "flour", "bread"].map(|good| game.stock(good)), [27, 28, 32]);
}

#[test]
fn a_swipe_that_feeds_animals_sets_no_machine_going() {
    let mut farm = rich_farm();
    place(&mut farm, "cow", 22, 9);
    place(&mut farm, "mill", 26, 9);
    farm.units.last_mut().unwrap().0.last_made = Some(id("flour"));
    let mut game = Game::on(farm, DESKTOP);
    game.swipe(&[(22, 10), (28, 10)]);
    assert!(game.stock("cow_feed") < 30 && game.stock("wheat") == 30);
}

#[test]
fn a_level_has_a_card_that_names_what_is_new() {
    let mut farm = rich_farm();
    ripen(&mut farm, "wheat");
    (farm.estate.level, farm.estate.xp) = (6, 759);
    let mut game = Game::on(farm, DESKTOP);
    game.swipe(&[(12, 8), (14, 8)]);
    assert!(
        ["Level 7!", "Dairy", "Butter", "A job for a tame rabbit"].into_iter().all(|text| game.shows(text))
    );
}
