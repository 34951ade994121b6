//! Scenario files and links: what is accepted, and what is said about what is not.

use burrowfield::{
    play::{Launch, link_to},
    sim::{
        Simulation,
        field::Field,
        meadow::{Meadow, MeadowCommand, Scenario},
    },
    ui::lens::PRESETS,
};

use crate::saves::{fuzz, mutate_bytes};

fn refusal(toml: &str) -> String {
    Scenario::parse(toml.as_bytes()).unwrap_err().to_string()
}

#[test]
fn an_empty_file_is_600_ticks_on_an_empty_field() {
    let scenario = Scenario::parse(b"").unwrap();
    assert_eq!(
        (scenario.ticks, scenario.seed, scenario.field.width, scenario.field.height),
        (600, 0, 1280.0, 720.0)
    );
    assert_eq!(Meadow::new(&scenario).census(), [0; 4]);
}

#[test]
fn a_file_reads_the_same_however_it_was_typed_or_saved() {
    let clean = "seed = 7\nticks = 60\n[rules]\nsight = 200\nbites = 9\n[scatter]\nrabbits = 20\n[[circle]]\ntick = 3\nat = [1, 2]\n";
    let decimals = "seed = 7.0\nticks = 6e1\n[rules]\nsight = 200.0\nbites = 9.0\n[scatter]\nrabbits = 20.0\n[[circle]]\ntick = 3.0\nat = [1.0, 2]";
    for variant in [decimals.into(), clean.replace('\n', "\r\n"), format!("\u{feff}{clean}")] {
        assert_eq!(Scenario::parse(variant.as_bytes()).unwrap(), Scenario::parse(clean.as_bytes()).unwrap());
    }
}

#[test]
fn a_mistake_is_refused_with_its_line_and_its_name() {
    for (toml, line, named) in [
        ("seed = 1\n\n[rules]\nsihgt = 3", 4, "sihgt"),
        ("[[rabbit]]\nat = [1, 1]\n[[rabbit]]\nspeed = 2", 4, "speed"),
        ("ticks = 1.5", 1, "whole number"),
        ("ticks = -1", 1, "ticks"),
        ("[rules]\nsight = \"far\"", 2, "expected a number"),
        ("field = 3", 1, "expected a section"),
        ("[scatter]\nregrow = 1", 2, "true or false"),
        ("[rules]\nsight = nan", 2, "sight"),
        ("[rules]\nbites = 0", 2, "bites"),
        ("[rules]\nflee_speed = 0", 2, "flee_speed"),
        ("[rules]\nseek_speed = 10001", 2, "10,000"),
        ("[rules]\nsafe_distance = 82", 2, "doom_radius"),
        ("[rules]\nsafe_distance = 360", 2, "shorter side"),
        ("\n[field]\nheight = 400", 2, "safe_distance"),
        ("[field]\nwidth = 1000001", 2, "1,000,000"),
        ("[scatter]\nrabbits = 2000001", 2, "2,000,000"),
        ("[scatter]\ncarrots = 2000000\n[[carrot]]\nat = [1, 1]", 2, "2,000,000"),
        ("[[carrot]]\nat = [1, 1]\n[[carrot]]\nat = [1280, 1]", 4, "carrot 1"),
        ("[[rabbit]]\nat = [1, 2, 3]", 2, "two numbers"),
        ("[[rabbit]]\nheading = inf", 2, "heading"),
        ("[ecology]\nhunger = -1", 2, "hunger"),
    ] {
        let said = refusal(toml);
        assert!(said.starts_with(&format!("line {line}: ")) && said.contains(named), "{toml:?} gave: {said}");
    }
    assert!(refusal(&"#".repeat(10_000_001)).contains("10 MB"));
    for huge in ["KEY = 1", "[rules]\nsight = \"KEY\"", "[KEY]\n[KEY]", "ticks = \"KEY\""] {
        assert!(refusal(&huge.replace("KEY", &"k".repeat(1_000_000))).len() < 500, "{huge}");
    }
}

#[test]
fn every_preset_runs_and_its_rabbits_change_state() {
    for (name, text) in PRESETS {
        let mut meadow = Meadow::new(&Scenario::parse(text.as_bytes()).unwrap());
        let changes = (0..150).map(|_| {
            meadow.tick();
            meadow.transitions().len()
        });
        assert!(changes.sum::<usize>() > 0, "{name}");
    }
}

#[test]
fn a_saved_setup_and_its_link_open_the_same_meadow() {
    for (name, text) in PRESETS {
        let mut meadow = Meadow::new(&Scenario::parse(text.as_bytes()).unwrap());
        (0..20).for_each(|_| meadow.tick());
        let setup = Scenario::of(&meadow);
        assert_eq!(Meadow::new(&setup).census()[0], meadow.census().iter().sum::<usize>(), "{name}");
        assert_eq!(Scenario::parse(setup.to_toml().as_bytes()).unwrap(), setup, "{name}");
        let parameters = link_to(&setup, "").replace('?', "").replace('#', "&");
        assert!(
            matches!(Launch::from_link(&parameters), Ok(Launch::Meadow(opened)) if opened.scenario == setup),
            "{name}"
        );
    }
}

#[test]
fn a_link_names_a_screen_or_says_what_is_wrong() {
    assert_eq!(Launch::from_link("from=a-friend&"), Ok(Launch::Title));
    assert_eq!(Launch::from_link("farm&"), Ok(Launch::Farm));
    let Ok(Launch::Meadow(setup)) = Launch::from_link("meadow&rabbits=500&seed=7&") else {
        panic!("not the Meadow")
    };
    assert_eq!((setup.scenario.scatter.rabbits, setup.scenario.seed), (500, 7));
    assert!(Launch::from_link("meadow&rabbits=2000001").unwrap_err().contains("2,000,000"));
    assert!(Launch::from_link("meadow&seed=x").unwrap_err().contains("seed"));
    assert!(Launch::from_link("farm&seed=5").unwrap_err().contains("seed"));
}

#[test]
fn a_saved_setup_keeps_its_circles_even_once_they_have_come_and_the_field_has_shrunk() {
    let scenario =
        Scenario::parse(b"ticks = 99\n[[circle]]\ntick = 5\nat = [1200, 700]\n[[circle]]\ntick = 500")
            .unwrap();
    let mut meadow = Meadow::new(&scenario);
    (0..20).for_each(|_| meadow.tick());
    assert_eq!(Scenario::of(&meadow), scenario);
    meadow.command(MeadowCommand::Resize(Field { width: 640.0, height: 720.0 }));
    assert_eq!(Scenario::of(&meadow).circles[0].at.unwrap().0, [600.0, 700.0]);
}

#[test]
fn no_mutated_scenario_gets_a_rabbit_out_of_the_field() {
    let sample = "seed = 7\nticks = 60\n[field]\nwidth = 1280\nheight = 720\n[rules]\nsight = 200\nreach = 18\nflee_speed = 240\nbites = 5\n\
        [scatter]\nrabbits = 20\ncarrots = 5\nregrow = true\n[ecology]\non = true\nhunger = 2\nbreed_at = 90\nregrowth = 2\n\
        [[rabbit]]\nat = [100, 100]\nheading = 90\n[[carrot]]\nat = [200, 100]\n[[circle]]\ntick = 3\nat = [90, 100]\n";
    fuzz(3000, |dice| {
        let Ok(scenario) = Scenario::parse(&mutate_bytes(sample.as_bytes(), dice)) else { return false };
        if scenario.scatter.rabbits + scenario.scatter.carrots < 5000 {
            let mut meadow = Meadow::new(&scenario);
            (0..10).for_each(|_| meadow.tick());
            assert!(
                meadow.rabbits().iter().all(|(_, rabbit, _)| scenario.field.contains(rabbit.at)),
                "{scenario:?}"
            );
        }
        true
    });
}
