//! The eight edges and the rules of the rabbit, in the open and across the seams.

use bevy::math::Vec2;
use burrowfield::{
    fsm::StateEnum,
    sim::{
        Simulation,
        meadow::{Meadow, MeadowCommand, Scenario},
        rabbit::RabbitState,
    },
};

/// A place in the open, on each seam, and on the corner of the default field.
const PLACES: [Vec2; 4] =
    [Vec2::new(600.0, 300.0), Vec2::new(1275.0, 300.0), Vec2::new(600.0, 715.0), Vec2::new(1275.0, 715.0)];
const DIAGONAL: Vec2 = Vec2::new(0.6, 0.8);

struct Trial {
    meadow: Meadow,
    /// The tick and the edge of each of rabbit 0's transitions.
    trace: Vec<(u64, &'static str, &'static str)>,
}

impl Trial {
    fn new(toml: &str) -> Self {
        Self { meadow: Meadow::new(&Scenario::parse(toml.as_bytes()).unwrap()), trace: Vec::new() }
    }

    /// One rabbit, which all but stands still while it wanders.
    fn idler(at: Vec2, more_rules: &str) -> Self {
        Self::new(&format!("[[rabbit]]\nat = {at}\nheading = 0\n[rules]\nwander_speed = 1e-9\n{more_rules}"))
    }

    fn with(mut self, command: MeadowCommand) -> Self {
        self.meadow.command(command);
        self
    }

    fn run(mut self, ticks: u64) -> Self {
        for _ in 0..ticks {
            self.meadow.tick();
            let own = self.meadow.transitions().iter().filter(|change| change.id == 0);
            self.trace
                .extend(own.map(|change| (self.meadow.pasture().tick, change.edge.from, change.edge.to)));
        }
        self
    }

    fn until(mut self, state: &str) -> Self {
        while self.state() != state {
            assert!(self.meadow.pasture().tick < 200_000, "never reached {state}: {:?}", self.trace);
            self = self.run(1);
        }
        self
    }

    fn state(&self) -> &'static str {
        self.meadow.rabbits()[0].2.name()
    }

    fn at(&self) -> Vec2 {
        self.meadow.rabbits()[0].1.at
    }

    fn way_from(&self, from: Vec2) -> Vec2 {
        let field = self.meadow.pasture().field;
        field.way(field.wrap(from), self.at())
    }

    fn last_edge(&self) -> (&str, &str) {
        self.trace.last().map(|&(_, from, to)| (from, to)).unwrap()
    }
}

#[track_caller]
fn assert_near(actual: Vec2, expected: Vec2, within: f32) {
    assert!(actual.distance(expected) <= within, "{actual} is not {expected}");
}

#[test]
fn there_are_exactly_eight_edges() {
    let mut edges: Vec<_> =
        RabbitState::DIAGRAM.edges.iter().map(|edge| format!("{}>{}", edge.from, edge.to)).collect();
    edges.sort();
    assert_eq!(
        edges.join(" "),
        "Eat>Flee Eat>Wander Flee>Wander Seek>Eat Seek>Flee Seek>Wander Wander>Flee Wander>Seek"
    );
}

#[test]
fn the_circle_frightens_every_state_on_the_tick_that_it_touches() {
    for (at, state) in PLACES.into_iter().flat_map(|at| ["Wander", "Seek", "Eat"].map(|state| (at, state))) {
        let trial = Trial::idler(at, "").with(MeadowCommand::DropCarrot(at + DIAGONAL * 100.0)).until(state);
        let circle = trial.at() + DIAGONAL * 81.9;
        assert_eq!(
            trial.with(MeadowCommand::Circle(Some(circle))).run(1).last_edge(),
            (state, "Flee"),
            "at {at}"
        );
    }
}

#[test]
fn a_circle_that_only_grazes_does_not_frighten() {
    for at in PLACES {
        assert_eq!(
            Trial::idler(at, "").with(MeadowCommand::Circle(Some(at + Vec2::X * 82.0))).run(30).trace,
            []
        );
    }
}

#[test]
fn fear_wins_over_every_other_edge() {
    let at = PLACES[0];
    let about_to_look = Trial::idler(at, "").with(MeadowCommand::DropCarrot(at)).run(7);
    assert_eq!(about_to_look.with(MeadowCommand::Circle(Some(at))).run(1).trace, [(8, "Wander", "Flee")]);
    let about_to_eat = Trial::idler(at, "").with(MeadowCommand::DropCarrot(at)).until("Seek");
    assert_eq!(about_to_eat.with(MeadowCommand::Circle(Some(at))).run(1).last_edge(), ("Seek", "Flee"));
    let just_finished = Trial::idler(at, "bites = 1").with(MeadowCommand::DropCarrot(at)).until("Eat");
    assert_eq!(just_finished.with(MeadowCommand::Circle(Some(at))).run(1).last_edge(), ("Eat", "Flee"));
}

#[test]
fn a_carrot_is_seen_within_eight_ticks_and_only_within_sight() {
    for at in PLACES {
        assert_eq!(
            Trial::idler(at, "").with(MeadowCommand::DropCarrot(at + Vec2::X * 150.0)).run(8).last_edge(),
            ("Wander", "Seek")
        );
        assert_eq!(
            Trial::idler(at, "").with(MeadowCommand::DropCarrot(at + DIAGONAL * 150.5)).run(60).trace,
            []
        );
    }
}

#[test]
fn a_seeker_goes_straight_to_the_nearest_carrot_and_eats_within_reach() {
    for at in PLACES {
        let (near, far) = (at + DIAGONAL * 100.0, at - Vec2::X * 110.0);
        let trial = Trial::idler(at, "")
            .with(MeadowCommand::DropCarrot(far))
            .with(MeadowCommand::DropCarrot(near))
            .until("Seek")
            .run(29);
        assert_near(trial.way_from(at), DIAGONAL * 55.0, 0.01);
        let distance = trial.until("Eat").way_from(near).length();
        assert!((16.0..=18.0).contains(&distance), "{distance}");
    }
}

#[test]
fn a_seeker_changes_target_for_a_nearer_carrot_without_changing_state() {
    let at = PLACES[3];
    let trial = Trial::idler(at, "").with(MeadowCommand::DropCarrot(at + Vec2::X * 140.0)).until("Seek");
    let trial = trial.with(MeadowCommand::DropCarrot(at + Vec2::Y * 60.0)).until("Eat");
    assert!(trial.way_from(at + Vec2::Y * 60.0).length() <= 18.0);
    assert_eq!(trial.trace.len(), 2);
}

#[test]
fn a_seeker_gives_up_when_another_finishes_its_carrot() {
    for at in PLACES {
        let carrot = at + DIAGONAL * 140.0;
        let trial = Trial::idler(at, "bites = 20")
            .with(MeadowCommand::DropCarrot(carrot))
            .with(MeadowCommand::DropRabbit(carrot))
            .run(60);
        assert_eq!((trial.trace.len(), trial.last_edge()), (2, ("Seek", "Wander")));
    }
}

#[test]
fn eating_is_standing_still_for_one_bite_a_tick() {
    let trial =
        Trial::idler(PLACES[3], "").with(MeadowCommand::DropCarrot(PLACES[3] + DIAGONAL * 50.0)).until("Eat");
    let (seat, began) = (trial.at(), trial.meadow.pasture().tick);
    let trial = trial.run(119);
    assert_eq!((trial.at(), trial.state(), trial.meadow.pasture().carrots_eaten), (seat, "Eat", 1));
    assert_eq!(trial.run(1).trace.last(), Some(&(began + 120, "Eat", "Wander")));
}

#[test]
fn a_shared_carrot_goes_faster_and_counts_once() {
    let at = PLACES[0];
    let trial = Trial::idler(at, "")
        .with(MeadowCommand::DropRabbit(at))
        .with(MeadowCommand::DropRabbit(at))
        .with(MeadowCommand::DropCarrot(at))
        .run(55);
    assert_eq!((trial.meadow.pasture().carrots_eaten, trial.meadow.census()), (1, [3, 0, 0, 0]));
}

#[test]
fn a_half_eaten_carrot_stays_half_eaten() {
    let at = PLACES[0];
    let trial = Trial::idler(at, "")
        .with(MeadowCommand::DropCarrot(at))
        .until("Eat")
        .run(59)
        .with(MeadowCommand::Circle(Some(at)))
        .run(300);
    assert_eq!(trial.meadow.pasture().carrots.iter().collect::<Vec<_>>(), [(at, 60)]);
}

#[test]
fn a_rabbit_flees_straight_away_until_it_is_at_the_safe_distance() {
    for at in PLACES {
        let circle = at - DIAGONAL * 50.0;
        let trial = Trial::idler(at, "").with(MeadowCommand::Circle(Some(circle))).run(10);
        assert_near(trial.way_from(at), DIAGONAL * 40.0, 0.01);
        let distance = trial.until("Wander").way_from(circle).length();
        assert!((200.0..204.1).contains(&distance), "{distance}");
    }
}

#[test]
fn a_rabbit_calms_down_when_the_circle_goes() {
    let trial = Trial::idler(PLACES[0], "")
        .with(MeadowCommand::Circle(Some(PLACES[0])))
        .run(3)
        .with(MeadowCommand::Circle(None))
        .run(1);
    assert_eq!(trial.trace, [(1, "Wander", "Flee"), (4, "Flee", "Wander")]);
}

#[test]
fn dead_centre_it_flees_along_its_heading() {
    let trial =
        Trial::new("[[rabbit]]\nat = [100, 100]\nheading = 90\n[[circle]]\ntick = 0\nat = [100, 100]")
            .run(10);
    assert_near(trial.at(), Vec2::new(100.0, 140.0), 0.01);
}

#[test]
fn a_scenario_circle_arrives_once_its_ticks_have_run_and_can_leave() {
    let toml = "[[rabbit]]\nat = [100, 100]\nheading = 0\n[[circle]]\ntick = 35\n[[circle]]\ntick = 30\nat = [90, 100]";
    assert_eq!(Trial::new(toml).run(40).trace, [(31, "Wander", "Flee"), (36, "Flee", "Wander")]);
}

#[test]
fn a_wanderer_keeps_its_speed_and_turns_every_two_seconds() {
    let mut trial = Trial::new("[[rabbit]]\nat = [1270, 710]\nheading = 45").run(120);
    assert_near(trial.at(), Vec2::splat(120.0 / 2.0_f32.sqrt() - 10.0), 0.01);
    let mut headings = Vec::new();
    for _ in 0..1200 {
        let before = trial.at();
        trial = trial.run(1);
        assert!((trial.way_from(before).length() - 1.0).abs() < 0.001);
        headings.push(trial.meadow.rabbits()[0].1.heading);
    }
    headings.dedup();
    assert_eq!(headings.len(), 10);
}

#[test]
fn the_fastest_rabbit_does_not_overshoot_even_with_no_reach() {
    for at in PLACES {
        let trial = Trial::idler(at, "seek_speed = 10000\nreach = 0")
            .with(MeadowCommand::DropCarrot(at + DIAGONAL * 100.0))
            .run(9);
        assert_eq!((trial.state(), trial.way_from(at + DIAGONAL * 100.0)), ("Eat", Vec2::ZERO));
    }
}

#[test]
fn the_fastest_rabbit_stops_fleeing_on_the_tightest_field() {
    let toml = "[field]\nwidth = 401\nheight = 401\n[rules]\nflee_speed = 10000\n[[rabbit]]\nat = [210, 200]\n[[circle]]\nat = [200, 200]";
    assert_eq!(Trial::new(toml).run(3).trace, [(1, "Wander", "Flee"), (3, "Flee", "Wander")]);
}

#[test]
fn a_slow_rabbit_keeps_its_speed_at_the_far_end_of_the_widest_field() {
    let toml = "[field]\nwidth = 1e6\nheight = 1e6\n[rules]\nwander_speed = 1\n[[rabbit]]\nat = [999990, 999990]\nheading = 0";
    assert_near(Trial::new(toml).run(120).at(), Vec2::new(999_992.0, 999_990.0), 0.07);
}

#[test]
fn an_eaten_carrot_regrows_elsewhere_only_when_asked() {
    for (regrow, left) in [(true, 1), (false, 0)] {
        let trial = Trial::new(&format!(
            "[scatter]\nregrow = {regrow}\n[[rabbit]]\nat = [9, 9]\n[[carrot]]\nat = [9, 9]"
        ))
        .until("Eat")
        .until("Wander");
        let carrots = &trial.meadow.pasture().carrots;
        assert_eq!(carrots.count(), left);
        assert!(carrots.iter().all(|carrot| carrot != (Vec2::splat(9.0), 0)));
    }
}
