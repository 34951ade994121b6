//! What the pointer and the keys do on the farm, and that nothing is spent or decided by accident.

use bevy::{input::keyboard::Key, prelude::*};

use crate::{
    game::{DESKTOP, Game},
    workbench::*,
};
use burrowfield::{
    play::{Brush, Bubble, Launch, Panel, Seed, Selection, Tool, Viewport},
    sim::{
        base::map::tiles_in,
        content::{Deed, Goods, Stage},
        farm::{Farm, FarmCommand, Snapshot},
        units::{Job, kinds::Fish},
    },
};

const OVER_THE_PLOTS: [(i32, i32); 4] = [(11, 7), (14, 7), (14, 8), (11, 8)];

fn game_with(set_up: impl FnOnce(&mut Snapshot)) -> Game {
    let mut farm = rich_farm();
    set_up(&mut farm);
    Game::on(farm, DESKTOP)
}

fn sown(game: &Game) -> usize {
    game.farm().units().filter(|found| found.unit.crop().is_some()).count()
}

#[test]
fn a_swipe_does_only_the_first_kind_of_thing_that_it_comes_to_and_skips_nothing() {
    for by_finger in [false, true] {
        let mut game = game_with(|farm| {
            ripen(farm, "corn");
            farm.units[2].0.ready.clear();
        });
        game.by_finger = by_finger;
        game.swipe(&[(9, 7), (17, 7), (9, 7)]);
        assert_eq!((game.stock("corn"), game.stock("wheat"), sown(&game)), (40, 30, 0));
        game.swipe(&OVER_THE_PLOTS);
        assert_eq!((game.stock("wheat"), sown(&game)), (24, 6));
    }
}

#[test]
fn herding_by_finger_spends_nothing_and_opens_no_card() {
    for is_raid in [true, false] {
        let mut game = game_with(|farm| {
            farm.estate.stock = Goods::of(id("coins"), 1000);
            (farm.units[5].0.queue, farm.units[5].1.stage) =
                (vec![Job::making(id("pumpkin"))], Stage::Mature);
            add_rabbit(
                farm,
                "common",
                if is_raid { Vec2::splat(100.0) } else { Vec2::new(740.0, 450.0) },
                Vec2::X,
            )
            .nature
            .sets_off_at = u64::MAX;
        });
        game.key("6");
        if is_raid {
            game.app.world_mut().write_message(FarmCommand::RingBell);
            game.wait(10.5);
        }
        game.by_finger = true;
        game.swipe(&OVER_THE_PLOTS);
        for column in [13, 14] {
            game.move_to(game.tile(column, 8));
            game.hold(true);
            game.wait(0.8);
            game.hold(false);
        }
        assert!(
            game.stock("coins") >= 1000 && game.farm().estate().records.count(Deed::Sow) == 0,
            "raid: {is_raid}"
        );
        assert_eq!(game.resource::<Selection>().0, None);
    }
}

#[test]
fn a_row_of_plots_puts_the_tool_away_and_is_undone_as_one() {
    let mut game = game_with(|_| {});
    game.key("s");
    game.scroll(DESKTOP / 2.0, 2000.0);
    game.click("Plot");
    game.swipe(&[(12, 10), (15, 10)]);
    assert_eq!((game.farm().owned(id("plot")), *game.resource::<Tool>()), (10, Tool::Hand));
    game.click("Undo");
    assert_eq!((game.farm().owned(id("plot")), game.stock("coins")), (6, 50_000));
}

#[test]
fn the_second_half_of_a_double_click_lands_on_nothing() {
    for (by_finger, key, button) in
        [(false, "s", "Feed mill"), (true, "s", "Feed mill"), (false, "o", "Send")]
    {
        // Plots lie under every dialog.
        let mut game = game_with(|farm| {
            farm.units.retain(|(unit, _)| unit.design != id("plot"));
            let taken = Farm::restore(farm.clone());
            let free =
                tiles_in(IRect::new(14, 2, 26, 12)).filter(|&tile| taken.land().occupant(tile).is_none());
            free.for_each(|tile| place(farm, "plot", tile.x, tile.y));
        });
        game.key(key);
        game.by_finger = by_finger;
        let (point, built) = (game.find(button), game.farm().estate().units_built);
        (0..3).for_each(|_| game.jab(point));
        game.wait(1.0);
        assert_eq!(
            (*game.resource::<Panel>(), sown(&game), game.farm().estate().units_built),
            (Panel::None, 0, built),
            "{button}"
        );
    }
}

#[test]
fn clicking_on_through_dawn_picks_no_upgrade_until_the_player_has_paused() {
    let mut game = game_with(|farm| set_time(farm, 1, 239.9));
    game.wait(0.5);
    let choose = game.find("Choose");
    for gap in [0.1, 0.5, 0.9] {
        game = game_with(|farm| set_time(farm, 1, 238.0));
        for _ in 0..(5.0 / (gap + 0.15)) as u32 {
            game.jab(choose);
            game.wait(gap);
        }
        assert!(game.shows("choose an upgrade") && game.farm().estate().upgrades.is_empty(), "every {gap} s");
    }
    game.wait(1.0);
    game.jab(choose);
    assert_eq!(game.farm().estate().upgrades.len(), 1);
}

#[test]
fn the_question_before_a_sale_moves_no_button_can_be_refused_and_goes_with_its_card() {
    let mut game = game_with(|farm| place(farm, "mill", 9, 9));
    game.click_at(game.tile(9, 9));
    let close = game.find("Close");
    game.click("Sell");
    assert!(game.shows("No, keep it") && game.find("Close") == close);
    game.click_at(close);
    game.click_at(game.tile(9, 9));
    assert!(game.shows("Feed mill") && !game.shows("Yes"));

    game.click("Flour");
    game.click("Sell");
    assert!(game.shows("Empty it first") && !game.shows("Yes"));
}

#[test]
fn a_drag_ends_when_the_focus_goes_and_the_rabbits_wait_until_it_is_back() {
    let mut game = game_with(|farm| ripen(farm, "corn"));
    game.move_to(game.tile(9, 7));
    game.hold(true);
    game.focus(false);
    game.move_to(game.tile(15, 7));
    game.wait(0.1);
    assert!(game.stock("corn") == 30 && game.farm().clock().held);
    game.focus(true);
    game.wait(0.1);
    assert!(!game.farm().clock().held);
}

#[test]
fn escape_closes_the_question_about_a_new_farm_and_the_rabbits_wait_behind_it() {
    let mut game = game_with(|_| {});
    game.key("Esc");
    game.click("New farm");
    assert!(game.shows("Start afresh") && game.farm().clock().held);
    game.key("Esc");
    assert!(!game.shows("Start afresh") && !game.farm().clock().held);
}

#[test]
fn a_key_picks_only_a_tool_that_can_be_used_and_only_on_its_own_screen() {
    let mut game = game_with(|farm| farm.estate.stock = Goods::default());
    game.key("f");
    game.key("2");
    assert!(game.shows("1 more fertiliser"));
    assert!(*game.resource::<Tool>() == Tool::Hand && *game.resource::<Brush>() == Brush::Carrots);
}

#[test]
fn a_shortcut_goes_by_the_letter_on_the_key_or_else_by_its_place() {
    let mut game = game_with(|_| {});
    for (code, sign, panel) in [
        (KeyCode::KeyA, "q", Panel::None),
        (KeyCode::KeyQ, "a", Panel::Almanac),
        (KeyCode::KeyS, "ы", Panel::Shop),
    ] {
        game.key_at(code, Key::Character(sign.into()));
        assert_eq!(*game.resource::<Panel>(), panel);
    }
    game.key_at(KeyCode::Digit2, Key::Character("é".into()));
    assert!(*game.resource::<Seed>() == Seed(id("carrot")));
}

#[test]
fn escape_opens_the_menu_while_the_lens_shows_a_machine() {
    let mut game = Game::start(Launch::Meadow(Box::default()), DESKTOP, |_| {});
    game.key("l");
    game.key("Esc");
    assert!(game.shows("→ Flee") && *game.resource::<Panel>() == Panel::Menu);
}

#[test]
fn a_bubble_stands_for_its_unit_and_a_bite_can_be_reeled_in_from_the_card() {
    let mut game = game_with(|farm| {
        place(farm, "pond", 8, 9);
        let (pond, status) = farm.units.last_mut().unwrap();
        (pond.ready, status.stage) = (vec![Job::making(id("perch"))], Stage::Gain);
    });
    let pond = game.farm().with::<Fish>().next().unwrap();
    let bubble = game
        .resource::<Viewport>()
        .to_screen(Bubble::over(pond, game.farm(), 0.0).unwrap().at - Vec2::Y * 20.0);
    game.key("e");
    game.click_at(bubble);
    game.click("Reel in");
    assert_eq!(game.stock("perch"), 31);
}

#[test]
fn in_the_gallery_the_picture_and_the_diagram_agree_when_paused_and_after_a_reset() {
    let mut game = Game::start(Launch::Title, DESKTOP, |_| {});
    game.click("Gallery");
    let plot = game.farm().unit(0).unwrap().entity;
    game.resource_mut::<Selection>().0 = Some(plot.into());
    game.key("p");
    let state = |game: &Game| {
        game.farm().unit(0).map(|plot| (plot.status.stage, plot.unit.crop().is_some())).unwrap()
    };
    game.key(" ");
    assert_eq!(state(&game), (Stage::Mature, true));
    game.key("r");
    assert_eq!(state(&game), (Stage::Disable, false));
    assert!(game.farm().has_rabbits());
}
