//! The lens: it tells the truth, changes nothing, and stays tidy.

use std::collections::HashSet;

use bevy::math::Vec2;
use bevy_egui::egui::{self, Rect};
use burrowfield::{
    play::{Launch, Lens, MeadowSetup, Pace, Selection, Viewport},
    sim::{
        Simulation,
        farm::diagrams,
        gallery::Gallery,
        meadow::{Meadow, MeadowCommand, Scenario, Workload},
        rules::Rules,
    },
    ui::{
        lens::{Layout, Record, WIDTH, show_machine, show_pace, show_rules, to_csv},
        theme::dress,
    },
};
use egui_kittest::{Harness, kittest::Queryable};

use crate::game::{DESKTOP, Game};

fn meadow(toml: &str) -> Meadow {
    Meadow::new(&Scenario::parse(toml.as_bytes()).unwrap())
}

fn panel<'a, S>(state: S, show: impl FnMut(&mut egui::Ui, &mut S) + 'a) -> Harness<'a, S> {
    let mut harness = Harness::new_ui_state(show, state);
    dress(&harness.ctx);
    harness.run();
    harness
}

fn click<S>(harness: &mut Harness<S>, label: &str) {
    harness.get_by_label(label).click();
    harness.run();
}

#[test]
fn a_game_that_is_watched_through_the_lens_plays_out_as_one_that_is_not() {
    let [watched, alone] = [true, false].map(|is_watched| {
        let mut game = Game::on(crate::saves::mid_game().farm, DESKTOP);
        game.resource_mut::<Lens>().is_open = is_watched;
        let subjects = game.farm().subjects(3);
        for &subject in &subjects {
            game.resource_mut::<Selection>().0 = is_watched.then_some(subject);
            game.wait(0.1);
            // A paused game looks around without a tick, which is the one time that looking writes anything.
            game.resource_mut::<Pace>().paused = true;
            game.wait(0.05);
            game.resource_mut::<Pace>().paused = false;
        }
        assert_eq!(game.shows("→ "), is_watched);
        game.farm().snapshot()
    });
    assert!(alone.clock.tick > crate::saves::mid_game().farm.clock.tick + 100);
    assert_eq!(watched.hash(), alone.hash());
}

#[test]
fn a_history_leads_to_the_state_and_has_no_gap_however_busy_the_meadow() {
    for rabbits in [60, 30_000] {
        let (mut meadow, mut record) = (Meadow::new(&Workload::scenario(rabbits)), Record::default());
        let mut all = Vec::new();
        for tick in 1..=if rabbits == 60 { 7200 } else { 200 } {
            meadow.tick();
            record.note(meadow.transitions(), Some(|| [0; 4]));
            all.extend(meadow.transitions().iter().map(|change| (change.id, tick, change.edge)));
        }
        for (subject, rabbit, _) in meadow.rabbits().into_iter().take(60) {
            record.watch(Some((subject.entity, &meadow.read(subject).unwrap())));
            let start = record.history_start().unwrap_or_else(|| record.history[0].0 - 1);
            let own = all.iter().filter(|&&(id, tick, _)| id == rabbit.id && tick > start);
            assert!(
                own.map(|&(_, tick, edge)| (tick, edge)).eq(record.history.iter().copied()),
                "rabbit {}",
                rabbit.id
            );
        }
    }
}

#[test]
fn the_lens_shows_the_state_each_condition_and_why_it_last_moved() {
    let mut meadow = meadow("[[rabbit]]\nat = [100, 100]\n[[carrot]]\nat = [200, 100]");
    let (rabbit, mut record) = (meadow.rabbits()[0].0, Record::default());
    for _ in 0..20 {
        meadow.tick();
        record.note(meadow.transitions(), Some(|| meadow.census()));
    }
    record.watch(Some((rabbit.entity, &meadow.read(rabbit).unwrap())));
    meadow.command(MeadowCommand::Circle(Some(meadow.rabbits()[0].1.at)));
    let reading = meadow.read(rabbit).unwrap();
    let harness = panel((), |ui, ()| {
        _ = show_machine(
            ui,
            &reading,
            &record,
            (&mut Lens::default(), &mut Pace::default()),
            Default::default(),
        )
    });
    for line in [
        "Seek for 0.2 s",
        "→ Flee: the circle touched it",
        "circle 0, touches at 82",
        "→ Eat: reached the carrot",
        &format!("carrot {:.0}, reach 18", meadow.rabbits()[0].1.at.distance((200.0, 100.0).into())),
        "0.2 s ago  Wander → Seek: saw a carrot",
    ] {
        assert!(harness.query_by_label(line).is_some(), "{line}");
    }
}

#[test]
fn history_is_bounded() {
    let mut meadow = meadow("[rules]\nbites = 2\n[scatter]\nrabbits = 3\ncarrots = 99\nregrow = true");
    let mut record = Record::default();
    let rabbit = meadow.rabbits()[0].0;
    record.watch(Some((rabbit.entity, &meadow.read(rabbit).unwrap())));
    for _ in 0..50_000 {
        meadow.tick();
        record.note(meadow.transitions(), Some(|| [0; 4]));
    }
    assert_eq!((record.history.len(), record.census.len()), (6, 2400));
}

#[test]
fn speeds_run_from_a_quarter_to_what_the_screen_allows_and_a_step_pauses() {
    for fastest in [1.0, 8.0] {
        let mut harness = panel(Pace::default(), |ui, pace| assert!(!show_pace(ui, pace, fastest)));
        for (button, speed) in [("Fast", fastest), ("Slow", 0.25)] {
            (0..7).for_each(|_| click(&mut harness, button));
            assert_eq!(harness.state().speed, speed);
        }
        click(&mut harness, "One tick");
        assert!(harness.state().paused && harness.state().step);
    }
}

#[test]
fn the_rules_panel_switches_ecology_and_resets_the_rules() {
    let mut harness = panel(meadow("[rules]\nsight = 5000"), |ui, meadow| {
        show_rules(ui, meadow.pasture()).into_iter().for_each(|change| meadow.command(change))
    });
    assert_eq!(harness.state().pasture().rules.sight, 5000.0, "showing a rule must not clamp it");
    assert_eq!(harness.query_all_by_role(egui::accesskit::Role::Slider).count(), 9);
    click(&mut harness, "Ecology");
    click(&mut harness, "Reset");
    let pasture = harness.state().pasture();
    assert!(pasture.ecology.on && pasture.rules == Rules::default());
}

#[test]
fn in_every_diagram_no_label_overlaps_another_or_is_crossed_by_an_arrow() {
    for diagram in diagrams() {
        let layout =
            Layout::new(diagram, Rect::from_min_size(egui::Pos2::ZERO, Layout::size(diagram, WIDTH - 16.0)));
        for (index, pill) in layout.pills.iter().enumerate() {
            assert!(layout.pills[..index].iter().all(|other| !other.intersects(*pill)), "{}", diagram.name);
            for (edge, [from, to]) in diagram.edges.iter().map(|edge| (edge, layout.arrow(edge))) {
                assert!(from.distance(to) > 14.0, "{edge:?} is too short to see");
                assert!(
                    (0..=50).all(|step| !pill.shrink(4.0).contains(from.lerp(to, step as f32 / 50.0))),
                    "{edge:?}"
                );
            }
        }
    }
}

fn in_the_meadow(toml: &str, size: Vec2) -> Game {
    let setup = MeadowSetup::new(Some(Scenario::parse(toml.as_bytes()).unwrap()), None, None).unwrap();
    Game::start(Launch::Meadow(Box::new(setup)), size, |_| {})
}

#[test]
fn every_condition_of_every_machine_gives_its_figures() {
    let (mut gallery, mut farm, mut explained) = (Gallery::default(), Gallery::farm(), HashSet::new());
    for _ in 0..1200 {
        for subject in farm.subjects(9) {
            let exits = farm.read(subject).unwrap().exits;
            explained.extend(exits.iter().filter(|exit| !exit.figures.is_empty()).map(|exit| exit.edge));
            gallery.step(&mut farm, subject.entity).unwrap_or_default();
        }
        (0..3).for_each(|_| farm.tick());
        gallery.keep_time(&mut farm);
    }
    let silent: Vec<_> =
        diagrams().flat_map(|diagram| diagram.edges).filter(|edge| !explained.contains(edge)).collect();
    assert!(silent.is_empty(), "{silent:#?}");
}

#[test]
fn a_carrot_out_of_sight_is_measured_and_is_sought_once_the_figures_cross() {
    let mut meadow = meadow("[[rabbit]]\nat = [100, 100]\nheading = 0\n[[carrot]]\nat = [312, 100]");
    let look = |meadow: &Meadow| meadow.read(meadow.rabbits()[0].0).unwrap().exits[1].figures.clone();
    assert_eq!(look(&meadow), "nearest carrot 212, sight 150");
    (0..63).for_each(|_| meadow.tick());
    assert_eq!(look(&meadow), "nearest carrot 149, sight 150");
    meadow.tick();
    assert_eq!(meadow.census(), [0, 1, 0, 0]);
}

#[test]
fn running_to_the_next_transition_stops_on_its_very_tick_at_any_speed() {
    for speed in [1.0, 8.0] {
        let mut game =
            in_the_meadow("[[rabbit]]\nat = [100, 300]\nheading = 0\n[[carrot]]\nat = [365, 300]", DESKTOP);
        game.key("p");
        game.key("l");
        game.resource_mut::<Pace>().speed = speed;
        for state in ["Seek", "Eat", "Wander"] {
            game.click("Run to the next");
            game.wait(2.5);
            let taken: Vec<_> =
                game.resource::<Meadow>().transitions().iter().map(|change| change.edge.to).collect();
            assert!(game.resource::<Pace>().paused && taken == [state], "{state}: {taken:?}");
        }
    }
}

#[test]
fn a_state_has_its_plain_label_and_an_arrow_gives_its_reasons() {
    let mut game = Game::on(crate::workbench::rich_farm(), DESKTOP);
    game.resource_mut::<Selection>().0 = Some(game.farm().unit(0).unwrap().entity.into());
    game.key("l");
    assert!(game.shows("Mature\nGrowing") && !game.shows("harvested"));
    let (gain, free) = (game.find("Gain\n"), game.find("Free\n"));
    game.click_at(gain.midpoint(free));
    assert!(game.shows("Gain → Free: eaten, or harvested"));
}

#[test]
fn the_lens_never_covers_its_subject() {
    for (size, is_zoomed) in [DESKTOP, Vec2::new(844.0, 390.0), Vec2::new(360.0, 640.0)]
        .into_iter()
        .flat_map(|size| [(size, false), (size, true)])
    {
        let mut game = in_the_meadow("[rules]\nwander_speed = 0.1\n[[rabbit]]\nat = [1250, 690]", size);
        if is_zoomed {
            game.resource_mut::<Viewport>().zoom_by(2.0, size);
            game.resource_mut::<Viewport>().look_at(Vec2::splat(2000.0));
        }
        game.key("l");
        let at = game.resource::<Viewport>().to_screen(game.resource::<Meadow>().rabbits()[0].1.at);
        let (panels, window) = (game.panels(), bevy::math::Rect::from_corners(Vec2::ZERO, size));
        let lens = panels.memory(|memory| memory.area_rect("lens")).unwrap();
        assert!(
            window.contains(at) && !lens.contains(egui::pos2(at.x, at.y) / panels.zoom_factor()),
            "{size}, {is_zoomed}: {at} in {lens}"
        );
    }
}

#[test]
fn a_big_crowd_opens_close_enough_to_see_a_rabbit_and_a_small_one_opens_whole() {
    for (rabbits, is_zoomed) in [(30, false), (10_000, true)] {
        let game = Game::start(
            Launch::Meadow(Box::new(MeadowSetup::new(None, Some(rabbits), None).unwrap())),
            DESKTOP,
            |_| {},
        );
        let viewport = game.resource::<Viewport>();
        assert!(viewport.is_zoomed() == is_zoomed && viewport.scale() >= 0.45, "{viewport:?}");
    }
}

#[test]
fn the_csv_has_a_line_for_each_sample_of_the_chart() {
    let (mut meadow, mut record) =
        (meadow("[[rabbit]]\nat = [100, 100]\n[[carrot]]\nat = [140, 100]"), Record::default());
    for _ in 0..30 {
        meadow.tick();
        record.note(meadow.transitions(), Some(|| meadow.census()));
    }
    assert_eq!(to_csv(&record), "seconds,Wander,Seek,Eat,Flee\r\n0.25,0,1,0,0\r\n0.5,0,0,1,0\r\n");
}
