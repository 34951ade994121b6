//! The screen tells the truth.

use bevy::prelude::*;
use burrowfield::sim::{
    content::{Goods, Store},
    units::kinds::Workshop,
};

use crate::{
    game::{DESKTOP, Game, Shown},
    workbench::*,
};

/// The numbers that are written beside or under the first thing with this name.
fn figures_near(game: &mut Game, name: &str, reach: Vec2) -> Vec<u32> {
    let at = game.find(name);
    let is_near = |shown: &&Shown| {
        (Vec2::new(shown.area.center().x, shown.area.center().y) - at).abs().cmplt(reach).all()
    };
    game.shown().iter().filter(is_near).filter_map(|shown| shown.text.replace(',', "").parse().ok()).collect()
}

#[test]
fn what_a_panel_says_that_something_costs_pays_or_takes_is_what_happens() {
    let mut farm = rich_farm();
    farm.estate.upgrades = [(id("rich_soil"), 3), (id("hot_ovens"), 3), (id("haggler"), 3)].into();
    place(&mut farm, "mill", 9, 9);
    let mut game = Game::on(farm, DESKTOP);

    game.key("s");
    let price = figures_near(&mut game, "Bakery", Vec2::new(55.0, 63.0));
    game.click("Bakery");
    game.click_at(game.tile(25, 5));
    assert_eq!(price, [50_000 - game.stock("coins")]);

    game.click_at(game.tile(25, 5));
    game.wait(26.0);
    let before = game.stock("coins");
    game.click("Sell");
    let refund = figures_near(&mut game, "Sell it for", Vec2::new(150.0, 15.0));
    game.click("Yes");
    assert_eq!(refund, [game.stock("coins") - before]);

    let (before, wheat) = (game.stock("coins"), game.stock("wheat"));
    game.key("o");
    let order = figures_near(&mut game, "Send", Vec2::new(600.0, 15.0));
    game.click("Send");
    game.wait(30.0);
    assert!(
        order.contains(&(game.stock("coins") - before)) && order.contains(&(wheat - game.stock("wheat"))),
        "{order:?}"
    );

    let seconds_left = |game: &Game, unit: u32| {
        game.farm().unit(unit).unwrap().status.countdown.unwrap().length.div_ceil(60)
    };
    game.click_at(game.tile(12, 7));
    let seed = format!("Sow wheat. Ripe in {} s.", seconds_left(&game, 0));
    assert!(game.shows(&seed) && seconds_left(&game, 0) == 15, "{seed}");
    game.click_at(game.tile(9, 9));
    game.click("Flour");
    let mill = game.farm().with::<Workshop>().next().unwrap().unit.id;
    assert!(game.shows(&format!("Flour · {} s", seconds_left(&game, mill))));
    game.key("a");
    assert!(game.shows(&format!("Sow it on a plot · 2 in {} s", seconds_left(&game, 0))));
}

#[test]
fn the_stores_badge_is_for_the_fuller_store() {
    let mut farm = rich_farm();
    (farm.estate.stock, farm.estate.expansions) = (Goods::of(id("wheat"), 58), [(Store::Silo, 2)].into());
    assert!(Game::on(farm, DESKTOP).shows("48%"));
}
