//! The farm on a phone held upright, and panels at their largest.

use bevy::{
    input::{
        gestures::PinchGesture,
        mouse::{MouseScrollUnit, MouseWheel},
        touch::TouchPhase,
    },
    prelude::*,
};
use burrowfield::{
    play::{Launch, Pace, Pointer, Selection, Settings, Viewport},
    sim::{
        base::{Summary, TILE},
        content::Difficulty,
        raid::{Herding, Raid, Wave},
    },
};

use crate::{
    game::{DESKTOP, Game},
    overlaps::late_farm,
    workbench::*,
};

const UPRIGHT: Vec2 = Vec2::new(360.0, 640.0);

fn phone(mut game: Game) -> Game {
    game.by_finger = true;
    game
}

fn is_in_view(game: &Game, at: Vec2) -> bool {
    Rect::from_corners(Vec2::ZERO, UPRIGHT).contains(game.resource::<Viewport>().to_screen(at))
}

/// One rabbit, which all but stands still.
fn raid_from(burrow: Vec2) -> Game {
    let mut farm = rich_farm();
    let (starts_at, tally) = (farm.clock.daylight, Summary::new(1, Difficulty::Usual, 1));
    let waves = vec![Wave { burrow, starts_at, rabbits: 1, out: 1 }];
    farm.raid_state.raid =
        Some(Raid { starts_at, called_on: tally.difficulty, waves, spoiled: Vec::new(), tally });
    add_rabbit(&mut farm, "common", burrow, Vec2::X);
    let mut game = phone(Game::on(farm, UPRIGHT));
    game.resource_mut::<Pace>().speed = 0.01;
    game
}

#[test]
fn upright_the_farm_opens_on_its_plots_with_large_tiles_and_one_finger_harvests_and_pans() {
    let mut game = phone(Game::start(Launch::Farm, UPRIGHT, |_| {}));
    assert!(game.resource::<Viewport>().scale() * TILE >= 36.0);
    let before = game.resource::<Viewport>().view();
    game.swipe(&[(11, 7), (15, 7)]);
    assert_eq!((game.stock("wheat"), game.resource::<Viewport>().view()), (15, before));
    game.wait(1.0);
    assert!(game.shows("Swipe over"));

    game.swipe(&[(15, 11), (10, 11)]);
    assert!((game.resource::<Viewport>().view().0.x - before.0.x - 5.0 * TILE).abs() < 1.0);
}

#[test]
fn an_arrow_leads_back_to_the_crops_that_are_off_screen() {
    let mut game = phone(Game::start(Launch::Farm, UPRIGHT, |_| {}));
    assert!(!game.shows("Off screen: The goal"));
    game.resource_mut::<Viewport>().pan_by(Vec2::X * 2000.0);
    game.wait(1.0);
    game.click("Off screen: The goal");
    game.wait(1.0);
    assert!((0.0..UPRIGHT.x).contains(&game.tile(13, 7).x) && !game.shows("Off screen: The goal"));
}

#[test]
fn in_a_raid_the_camera_frames_the_herd_and_the_hutch_but_never_moves_under_a_finger() {
    for burrow in [Vec2::new(150.0, 300.0), Vec2::new(1800.0, 700.0)] {
        let mut game = raid_from(burrow);
        game.resource_mut::<Viewport>().zoom_by(4.0, Vec2::ZERO);
        game.move_to(UPRIGHT / 2.0);
        game.hold(true);
        let before = game.resource::<Viewport>().view();
        game.wait(6.0);
        assert_eq!(game.resource::<Viewport>().view(), before);
        game.hold(false);
        game.wait(2.0);
        let rabbit = (game.farm() as &dyn Herding).pests()[0];
        assert!(is_in_view(&game, rabbit) && is_in_view(&game, game.farm().hutch().center()));
    }
}

#[test]
fn a_herding_finger_is_well_below_its_circle() {
    let mut game = raid_from(Vec2::new(900.0, 300.0));
    game.move_to(UPRIGHT / 2.0);
    game.hold(true);
    let circle = game.resource::<Viewport>().to_screen(game.resource::<Pointer>().over_field.unwrap());
    assert!(circle.y < UPRIGHT.y / 2.0 - 60.0);
}

#[test]
fn a_units_card_never_covers_its_unit() {
    for size in [UPRIGHT, UPRIGHT.yx(), DESKTOP] {
        let mut game = Game::on(late_farm(), size);
        game.resource_mut::<Pace>().speed = 0.01;
        let placed = game.farm().units().filter(|found| found.unit.tile().is_some());
        for (entity, id, middle) in
            placed.map(|found| (found.entity, found.unit.id, found.unit.area().center())).collect::<Vec<_>>()
        {
            game.resource_mut::<Viewport>().look_at(middle);
            game.resource_mut::<Selection>().0 = Some(entity.into());
            game.wait(0.1);
            let (at, panels) = (game.resource::<Viewport>().to_screen(middle), game.panels());
            let card =
                panels.memory(|memory| memory.area_rect(bevy_egui::egui::Id::new(("card", id)))).unwrap();
            assert!(!card.contains(at.to_array().into()), "unit {id} at {at}, under {card}, in {size}");
        }
    }
}

#[test]
fn panels_are_never_smaller_than_asked_for_even_on_the_smallest_phone() {
    for (size, ui_scale) in [UPRIGHT, UPRIGHT.yx()].into_iter().flat_map(|size| [(size, 1.0), (size, 2.0)]) {
        let mut game = Game::on(rich_farm(), size);
        game.resource_mut::<Settings>().ui_scale = ui_scale;
        game.wait(0.1);
        assert_eq!(game.panels().zoom_factor(), ui_scale);
    }
}

#[test]
fn a_pinch_zooms_and_a_wheels_notch_zooms_the_same_at_any_pixel_ratio() {
    let zoom_after = |ratio: f32, turn: &dyn Fn(&mut Game)| {
        let mut game = Game::on(rich_farm(), DESKTOP);
        game.app
            .world_mut()
            .get_mut::<Window>(game.window)
            .unwrap()
            .resolution
            .set_scale_factor_and_apply_to_physical_size(ratio);
        game.move_to(DESKTOP / 2.0);
        game.wait(0.1);
        let before = game.resource::<Viewport>().scale();
        turn(&mut game);
        game.resource::<Viewport>().scale() / before
    };
    for ratio in [1.0, 2.0, 3.0] {
        let notch = |game: &mut Game| {
            let (unit, window) = (MouseScrollUnit::Pixel, game.window);
            game.send(MouseWheel { unit, x: 0.0, y: 110.0 * ratio, window, phase: TouchPhase::Moved });
        };
        assert!((zoom_after(ratio, &notch) - 1.25).abs() < 0.01);
    }
    assert!(zoom_after(1.0, &|game| game.send(PinchGesture(0.3))) > 1.3);
}
