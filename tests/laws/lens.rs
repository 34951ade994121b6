//! The lens: it tells the truth, changes nothing, and stays tidy.

use bevy_egui::egui::{self, Rect};
use burrowfield::{
    game::Pace,
    sim::{
        Simulation, diagrams,
        farm::Farm,
        fsm,
        meadow::{Command, Meadow, Scenario},
        rabbit::Rules,
    },
    ui::{
        lens::{Layout, Record, WIDTH, show_machine, show_pace, show_rules},
        theme::dress,
    },
};
use egui_kittest::{Harness, kittest::Queryable};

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
fn reading_every_machine_on_every_tick_changes_no_hash() {
    fn run<S: Simulation>(mut simulation: S, is_watched: bool) -> S {
        for _ in 0..600 {
            simulation.tick();
            let world = &simulation.engines()[0].world;
            let readings = world
                .iter_entities()
                .filter(|_| is_watched)
                .filter_map(|entity| fsm::read(world, entity.id()));
            assert_eq!(readings.count() > 20, is_watched);
        }
        simulation
    }
    let [watched, alone] = [true, false].map(|is_watched| {
        let farm = run(Farm::restore(crate::saves::mid_game().farm), is_watched);
        (farm.snapshot().hash(), run(meadow("[scatter]\nrabbits = 30\ncarrots = 9"), is_watched).hash())
    });
    assert_eq!(watched, alone);
}

#[test]
fn the_lens_shows_the_state_each_condition_and_why_it_last_moved() {
    let mut meadow = meadow("[[rabbit]]\nat = [100, 100]\n[[carrot]]\nat = [200, 100]");
    let (rabbit, mut record) = (meadow.rabbits()[0].0, Record::default());
    for _ in 0..20 {
        meadow.tick();
        record.note(meadow.transitions(), Some(|| meadow.census()));
    }
    record.watch(meadow.read(rabbit).as_ref());
    meadow.command(Command::Circle(Some(meadow.rabbits()[0].1.at)));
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
    record.watch(meadow.read(meadow.rabbits()[0].0).as_ref());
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
