//! Cutting an edge of the rabbit's machine.

use bevy::math::Vec2;
use burrowfield::{
    fsm::StateEnum,
    play::{Launch, link_to},
    sim::{
        Simulation,
        meadow::{Meadow, MeadowCommand, Scenario},
        rabbit::Cuts,
        rabbit::RabbitState,
    },
};

const BUSY: &str = "[scatter]\nrabbits = 200\ncarrots = 30\nregrow = true\n[[circle]]\ntick = 60\nat = [600, 300]\n\
    [[circle]]\ntick = 200\nat = [200, 500]\n[[circle]]\ntick = 300\nat = [900, 100]";

fn scenario(text: &str) -> Scenario {
    Scenario::parse(text.as_bytes()).unwrap()
}

fn run(meadow: &mut Meadow, ticks: u32) {
    (0..ticks).for_each(|_| meadow.tick());
}

#[test]
fn an_edge_is_taken_unless_it_is_cut_and_again_once_it_is_restored() {
    for edge in RabbitState::DIAGRAM.edges {
        let cut = Cuts::default().with(edge, true);
        let mut meadow = Meadow::new(&Scenario { cut, ..scenario(BUSY) });
        let is_taken = |meadow: &mut Meadow| {
            (0..400).any(|tick| {
                meadow.command(MeadowCommand::Circle(Some(Vec2::new(tick as f32 * 7.0, 360.0))));
                meadow.tick();
                meadow.transitions().iter().any(|change| change.edge == edge)
            })
        };
        assert!(!is_taken(&mut meadow), "{edge:?}");
        meadow.command(MeadowCommand::Cut(cut.with(edge, false)));
        assert!(is_taken(&mut meadow), "{edge:?}");
    }
}

#[test]
fn with_nothing_cut_a_meadow_ends_as_it_did_in_the_first_release() {
    for text in [BUSY.into(), format!("cut = []\n{BUSY}")] {
        let mut meadow = Meadow::new(&scenario(&text));
        run(&mut meadow, 600);
        assert_eq!(meadow.hash(), "28ac4fe5787471c0");
    }
}

#[test]
fn with_no_way_out_of_flee_a_scared_rabbit_runs_for_ever_with_or_without_the_circle() {
    for later in ["", "[[circle]]\ntick = 5"] {
        let mut meadow = Meadow::new(&scenario(&format!(
            "cut = ['Flee->Wander']\n[[rabbit]]\nat = [100, 100]\n[[circle]]\nat = [90, 95]\n{later}"
        )));
        for _ in 0..3000 {
            meadow.tick();
            assert!(meadow.census() == [0, 0, 0, 1] && meadow.rabbits()[0].1.pace == 4.0);
        }
    }
}

#[test]
fn a_rabbit_that_cannot_leave_eat_gets_nothing_from_a_carrot_that_is_gone() {
    let stuck = "cut = ['Eat->Wander']\n[[rabbit]]\nat = [100, 100]\n[[carrot]]\nat = [110, 100]\n";
    let mut regrowing = Meadow::new(&scenario(&format!("{stuck}[scatter]\nregrow = true")));
    run(&mut regrowing, 1000);
    assert_eq!((regrowing.pasture().carrots_eaten, regrowing.census()), (1, [0, 0, 1, 0]));
    let mut hungry =
        Meadow::new(&scenario(&format!("{stuck}[ecology]\non = true\nregrowth = 0\ncarrot_energy = 20")));
    run(&mut hungry, 3600);
    assert_eq!(hungry.population(), 0);
}

#[test]
fn cuts_read_as_people_type_them_and_survive_a_saved_setup_and_a_link() {
    let clean = scenario("cut = ['Seek->Flee', 'Eat->Flee']");
    assert_eq!(scenario("cut = [' eat → flee', 'Seek --> Flee', 'Seek -> Flee']"), clean);
    let saved = Scenario::of(&Meadow::new(&clean));
    assert!(saved.to_toml().contains(r#"cut = ["Seek->Flee", "Eat->Flee"]"#), "{}", saved.to_toml());
    let opened = Launch::from_link(&link_to(&saved, "")[1..].replace('#', "&"));
    assert!(matches!(opened, Ok(Launch::Meadow(setup)) if setup.scenario.cut == clean.cut));
}

#[test]
fn an_edge_that_does_not_exist_is_refused_by_name_and_line() {
    for name in ["Flee->Eat", "Seek", "Hop->Flee", ""] {
        let said = Scenario::parse(format!("seed = 1\ncut = ['Eat->Flee', '{name}']").as_bytes())
            .unwrap_err()
            .to_string();
        assert!(
            said.starts_with(&format!("line 2: the rabbit has no edge `{name}`"))
                && said.contains("Flee->Wander"),
            "{said}"
        );
    }
}
