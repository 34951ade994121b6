//! The lens: it tells the truth, changes nothing, and stays tidy.

use bevy_egui::egui::{self, Rect};
use burrowfield::{
    play::{Lens, Pace, Selection},
    sim::{
        Simulation,
        farm::diagrams,
        meadow::{Meadow, MeadowCommand, Scenario, Workload},
        rules::Rules,
    },
    ui::{
        lens::{Layout, Record, WIDTH, show_machine, show_pace, show_rules},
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
    let harness = panel((), |ui, ()| show_machine(ui, &reading, &record));
    for line in [
        "Seek for 0.2 s",
        "→ Flee: the circle touched it (true)",
        "→ Eat: reached the carrot (false)",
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
