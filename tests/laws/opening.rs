//! Opening, replacing and leaving a farm, through the panels.

use std::fs;

use bevy::prelude::*;

use crate::{
    game::{DESKTOP, Game},
    saves::mid_game,
};
use burrowfield::{
    play::{Launch, Lens, Pace},
    sim::units::kinds::Plant,
    storage::{save::Save, wall_clock},
};

fn level(game: &Game) -> u32 {
    game.farm().estate().level
}

#[test]
fn time_away_ripens_the_crops_holds_the_rabbits_and_is_summed_up_once() {
    let save = Save { saved_at: wall_clock() - 3_600_000, ..mid_game() };
    let mut game = Game::start(Launch::Farm, DESKTOP, |path| fs::write(path, save.encode()).unwrap());
    assert!(game.shows("You were away for 1 h 0 min"));
    assert!(game.farm().with::<Plant>().all(|plot| plot.unit.queue.is_empty()));
    assert!(game.farm().clock().daylight <= save.farm.clock.daylight + 1);
    game.wait(1.0);
    game.click("Back to the farm");
    assert!(!game.shows("You were away") && game.farm().clock().daylight > save.farm.clock.daylight + 10);
}

#[test]
fn a_replaced_farm_is_listed_with_its_date_comes_back_and_can_be_deleted() {
    let mut game = Game::on(mid_game().farm, DESKTOP);
    let old_level = level(&game);
    game.key("p");
    game.key("l");
    for button in ["Menu", "New farm", "Start afresh"] {
        game.click(button);
    }
    assert!(level(&game) == 1 && !game.resource::<Pace>().paused && !game.resource::<Lens>().is_open);

    game.click("Menu");
    game.click("Previous farms");
    assert!(
        game.shows(&format!("Farm 1: level {old_level}"))
            && game.shows(&chrono::Local::now().format("%b %Y").to_string())
    );
    game.click("Open");
    game.click("Open level");
    assert_eq!(level(&game), old_level);

    for button in ["Menu", "Previous farms", "Delete", "Delete it"] {
        game.click(button);
    }
    assert!(game.shows("There are none"));
}

#[test]
fn a_damaged_save_is_named_and_offers_an_import() {
    let game = Game::start(Launch::Farm, DESKTOP, |path| fs::write(path, "{").unwrap());
    assert!(game.shows("farm.json cannot be used") && game.shows("Import a farm"));
}

#[test]
fn while_saves_fail_the_window_asks_before_it_closes() {
    let mut game = Game::start(Launch::Farm, DESKTOP, |path| {
        fs::write(&path, Save { saved_at: u64::MAX, ..mid_game() }.encode()).unwrap();
        fs::create_dir(path.with_extension("json.lock")).unwrap();
    });
    assert!(game.shows("Your farm is not"));
    game.close_window();
    assert_eq!(game.app.should_exit(), None);
    game.wait(0.5);
    assert!(game.shows("Export it") && game.shows("Quit without saving") && game.shows("farm.json"));

    fs::remove_dir(game.folder.path().join("farm.json.lock")).unwrap();
    game.close_window();
    assert_eq!(game.app.should_exit(), Some(AppExit::Success));
}
