//! Trials as a player meets them: the clock, the cards, ghosts and medals.

use std::{fs, sync::Arc};

use bevy::prelude::*;
use bevy_egui::egui;
use burrowfield::{
    play::{Attempt, Cabinet, Heat, Launch, Lens, Screen, TrialRequest, Viewport},
    sim::{
        Simulation,
        rabbit::RabbitState,
        raid::{Herding, Raider},
        trial::{Claim, Course, Input, Link, Medal, Mirror, Replay, SAMPLE_TICKS, Trial, campaign},
    },
};

use crate::{
    faults::{faults, faults_throughout},
    game::{DESKTOP, Game},
    trial_files::first_challenge,
};

const UPRIGHT: Vec2 = Vec2::new(360.0, 640.0);

fn first() -> Link {
    campaign::all().next().unwrap().course().into()
}

fn open(link: Link, size: Vec2) -> Game {
    Game::start(Launch::Trial(link), size, |_| {})
}

/// Keeps the pointer behind the rabbit that is furthest from the pen.
fn herd_to_the_end(game: &mut Game) {
    while !game.resource::<Trial>().is_over() {
        let trial = game.resource::<Trial>();
        let (pen, rabbits) = (
            trial.course().chart.pens[0].area.center(),
            (trial as &dyn Herding).all::<Raider, RabbitState>(),
        );
        let last =
            rabbits.iter().map(|(_, rabbit, _)| rabbit.at).max_by_key(|at| at.distance(pen) as u32).unwrap();
        let is_waiting = game.resource::<Attempt>().heat != Heat::Running;
        game.move_to(game.resource::<Viewport>().to_screen(last + (last - pen).normalize() * 55.0));
        if is_waiting {
            game.hold(true);
            game.hold(false);
        }
    }
    game.wait(1.5);
}

#[test]
fn the_title_leads_to_a_trial_whose_clock_waits_for_the_circle_to_touch_a_rabbit() {
    let mut game = Game::start(Launch::Title, DESKTOP, |_| {});
    game.click("Trials");
    game.click("First steps");
    game.move_to(game.tile(9, 1));
    game.wait(1.0);
    assert_eq!(
        (game.resource::<State<Screen>>().get(), game.resource::<Trial>().ticks()),
        (&Screen::Trial, 0)
    );
    let rabbit = game.resource::<Trial>().stage().entrants[0].1.at;
    game.move_to(game.resource::<Viewport>().to_screen(rabbit));
    game.wait(1.0);
    assert!(game.resource::<Trial>().ticks() > 50);

    // The circle is still on the rabbits, and that must not start the next attempt.
    game.key("r");
    assert_eq!(game.resource::<Trial>().ticks(), 0);
}

#[test]
fn a_double_tap_on_trials_opens_the_list_and_no_trial() {
    for by_finger in [false, true] {
        let mut game = Game::start(Launch::Title, UPRIGHT, |_| {});
        game.by_finger = by_finger;
        let button = game.find("Trials");
        (0..2).for_each(|_| game.jab(button));
        game.wait(1.0);
        assert!(game.resource::<State<Screen>>().get() == &Screen::Title && game.shows("Snail shell"));
    }
}

#[test]
fn a_double_click_opens_the_lens_and_does_not_shut_it_again() {
    for launch in [Launch::Trial(first()), Launch::Farm] {
        let mut game = Game::start(launch, DESKTOP, |_| {});
        let button = game.find("The lens");
        (0..2).for_each(|_| game.jab(button));
        assert!(game.resource::<Lens>().is_open);
    }
}

#[test]
fn on_an_upright_phone_the_briefing_keeps_off_the_pens() {
    for name in ["first-steps", "two-doors", "the-parting", "change-ends"] {
        let course = campaign::all().find(|entry| entry.name == name).unwrap().course();
        let mut game = open(course.clone().into(), UPRIGHT);
        game.wait(0.3);
        let card = game.panels().memory(|memory| memory.area_rect(egui::Id::new("briefing"))).unwrap();
        for pen in &course.chart.pens {
            let door = game.resource::<Viewport>().to_screen(pen.area.center());
            assert!(!card.contains(door.to_array().into()), "{name}: {card:?} covers {door}");
        }
    }
}

#[test]
fn the_clock_stands_still_behind_the_menu_and_without_the_focus() {
    let mut game = open(first(), DESKTOP);
    game.click_at(game.tile(9, 1));
    for interrupt in [|game: &mut Game| game.focus(false), |game: &mut Game| game.key("Esc")] {
        game.focus(true);
        interrupt(&mut game);
        let before = game.resource::<Trial>().ticks();
        game.wait(1.0);
        assert!(before > 0 && game.resource::<Trial>().ticks() == before);
    }
}

#[test]
fn a_live_run_replays_exactly_and_comes_back_as_the_ghost_whichever_way_the_field_is_shown() {
    for (size, mirror) in
        [(DESKTOP, Mirror::None), (DESKTOP, Mirror::Across), (UPRIGHT, Mirror::Down), (UPRIGHT, Mirror::Both)]
    {
        let mut game = open(Link { mirror, ..first() }, size);
        herd_to_the_end(&mut game);
        let claim = game.resource::<Trial>().claim();
        assert!(
            game.resource::<Trial>().outcome().won && Replay::of(&claim, first().course).unwrap().finish()
        );
        assert!(fs::read_to_string(game.folder.path().join("medals.json")).unwrap().contains("first-steps"));
        game.click("Again");
        assert_eq!(game.resource::<Attempt>().ghost(), claim.run.as_ref());
    }
}

#[test]
fn every_solution_can_be_played_with_the_pointer_on_a_mirrored_field() {
    for (entry, mirror) in
        campaign::all().zip([Mirror::Across, Mirror::Down, Mirror::Both].into_iter().cycle())
    {
        let (run, mut game) =
            (entry.solution().unwrap().run.unwrap(), open(Link { mirror, ..entry.course().into() }, DESKTOP));
        let field = game.resource::<Trial>().field();
        let steer = |game: &mut Game, input: Input, is_sampled: bool| {
            let tool = input.tool().zip(input.circle(field)).filter(|_| is_sampled);
            game.app.world_mut().write_message_batch(tool.map(|(place, at)| TrialRequest::Use(place, at)));
            match input.circle(field).map(|at| game.resource::<Viewport>().to_screen(at)) {
                Some(point) => game.move_to(point),
                None => game.send(CursorLeft { window: game.window }),
            }
        };
        game.app.world_mut().write_message(TrialRequest::Start);
        steer(&mut game, run.input_at(0).unwrap(), true);
        while !game.resource::<Trial>().is_over() {
            // A frame's tick comes before its input.
            let next = game.resource::<Trial>().ticks() + 1;
            steer(&mut game, run.input_at(next).unwrap_or_default(), next.is_multiple_of(SAMPLE_TICKS));
        }
        assert_eq!(game.resource::<Trial>().outcome().medal, Some(Medal::Gold), "{}", entry.name);
    }
}

#[test]
fn a_challenge_is_raced_only_if_its_run_bears_out_its_time() {
    let honest = first_challenge();
    let boast = Link { claim: Some(Claim { ticks: 60, ..honest.claim.clone().unwrap() }), ..honest.clone() };
    for (link, words, has_ghost) in [(honest, "s, checked", true), (boast, "1.00 s, unchecked", false)] {
        let mut game = open(link, DESKTOP);
        while game.shows("Checking") {
            game.wait(0.1);
        }
        assert!(game.shows(words) && game.resource::<Attempt>().ghost().is_some() == has_ghost);
        assert_eq!(game.resource::<Cabinet>().count(), 0);
    }
}

#[test]
fn neither_a_watched_solution_nor_a_copy_of_a_trial_earns_a_medal_or_touches_the_farm() {
    let mut watcher = open(first(), DESKTOP);
    watcher.key("Esc");
    watcher.click("See a solution");
    watcher.wait(first().course.medals.gold + 1.0);
    assert_eq!(watcher.resource::<Trial>().outcome().medal, Some(Medal::Gold));

    let mut copier = open(Arc::new(Course::parse(first().course.text.as_bytes()).unwrap()).into(), DESKTOP);
    herd_to_the_end(&mut copier);
    assert!(copier.resource::<Trial>().outcome().won);
    assert!([watcher, copier].iter().all(|game| fs::read_dir(game.folder.path()).unwrap().count() == 0));
}

#[test]
fn todays_trial_has_a_medal_of_its_own() {
    let game = Game::start(Launch::TodaysTrial, DESKTOP, |_| {});
    let attempt = game.resource::<Attempt>();
    assert!(attempt.medal_key().unwrap().starts_with("day-") && attempt.link.mirror != Mirror::None);
}

#[test]
fn every_trial_fits_a_small_phone_either_way_up_with_its_panels_clear_of_each_other() {
    for size in [UPRIGHT, UPRIGHT.yx()] {
        let mut game = open(first(), size);
        for entry in campaign::all() {
            game.app.world_mut().write_message(TrialRequest::Open(entry.course().into()));
            game.wait(0.15);
            let (viewport, field) = (*game.resource::<Viewport>(), game.resource::<Trial>().field());
            let shown = Rect::from_corners(viewport.to_screen(Vec2::ZERO), viewport.to_screen(field.size()));
            assert!(
                shown.min.cmpge(Vec2::NEG_ONE).all() && shown.max.cmple(size + 1.0).all(),
                "{}",
                entry.name
            );
            assert!(shown.size().max_element() > 400.0, "{}: {shown:?}", entry.name);
            assert_eq!(faults(&mut game), [""; 0], "{} at {size}", entry.name);
        }
        let mut game = open(first_challenge(), size);
        herd_to_the_end(&mut game);
        assert_eq!(faults_throughout(&mut game), [""; 0]);
        for button in ["More", "All trials"] {
            game.click(button);
            assert_eq!(faults_throughout(&mut game), [""; 0]);
        }
    }
}
