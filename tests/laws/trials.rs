//! What happens in a trial, and what the campaign promises.

use std::sync::Arc;

use bevy::prelude::*;
use burrowfield::{
    bots::{Hand, Triallist},
    sim::{
        Simulation,
        base::{Creature, Report, TILE, map::tile_at},
        rabbit::RabbitState,
        raid::{Herding, Raider},
        tick::ticks,
        traffic::{Vehicle, VehicleState},
        trial::{Course, Ending, Ground, Input, Medal, Mirror, Replay, Trial, campaign},
    },
};

/// A fenced field of 16 by 9 with a pen at the right, whose middle three rows are these.
pub fn text(keys: &str, rows: [&str; 3]) -> String {
    let (fence, grass) = ("################", "#..............#");
    let map = [fence, "#...........PP.#", "#...........PP.#", rows[0], rows[1], rows[2], grass, grass, fence];
    format!("title = \"Test\"\nmap = \"\"\"\n{}\n\"\"\"\n{keys}\n", map.join("\n"))
}

pub const GRASS: &str = "#..............#";
pub const LONE: [&str; 3] = [GRASS, "#...a..........#", GRASS];

fn trial(keys: &str, rows: [&str; 3]) -> Trial {
    Trial::new(Arc::new(Course::parse(text(keys, rows).as_bytes()).unwrap()))
}

fn rabbits(trial: &dyn Herding) -> Vec<(Vec2, RabbitState)> {
    trial.all::<Raider, RabbitState>().into_iter().map(|(_, rabbit, state)| (rabbit.at, state)).collect()
}

/// Keeps the circle this far from the first rabbit, and returns what was reported.
fn push(trial: &mut Trial, from: Option<Vec2>, seconds: f32) -> Vec<Report> {
    for _ in 0..ticks(seconds) {
        trial.steer(Input::new(rabbits(trial).first().zip(from).map(|((at, _), from)| at + from), None));
        trial.tick();
    }
    trial.take_reports()
}

const FROM_THE_LEFT: Option<Vec2> = Some(Vec2::new(-50.0, 0.0));

#[test]
fn a_hedge_hides_the_circle_and_a_fence_does_not() {
    let is_scared = |wall: char| {
        let rows = ["#..W...........#", "#..Wa..........#", "#..W...........#"]
            .map(|row| row.replace('W', &wall.to_string()));
        let mut trial = trial("", [&rows[0], &rows[1], &rows[2]]);
        push(&mut trial, Some(Vec2::X * -78.0), 0.1);
        matches!(rabbits(&trial)[0].1, RabbitState::Flee(_))
    };
    assert_eq!(['#', '%'].map(is_scared), [true, false]);
}

#[test]
fn a_rabbit_that_is_driven_into_water_swims_back_to_the_bank_that_it_left() {
    let mut trial = trial("", ["#.....~~.......#", "#...a.~~.......#", "#.....~~.......#"]);
    let reports = push(&mut trial, FROM_THE_LEFT, 1.0);
    assert!(matches!(reports[..], [Report::Splash { .. }]) && rabbits(&trial).is_empty());
    push(&mut trial, None, 2.0);
    assert!((4.0..6.0).contains(&(rabbits(&trial)[0].0.x / TILE)));
}

#[test]
fn a_rabbit_that_is_left_alone_never_falls_in() {
    let rows = ["#..~~~.........#", "#..~a~.........#", "#..~~~.........#"];
    let mut trial = trial("[herd.a]\ncount = 4\nmood = \"hungry\"", rows);
    assert_eq!(push(&mut trial, None, 20.0), []);
    assert!(rabbits(&trial).iter().all(|&(at, _)| tile_at(at) == IVec2::new(4, 4)));
}

#[test]
fn mud_slows_a_rabbit_to_about_a_third() {
    let pace = |rows| {
        let mut trial = trial("", rows);
        push(&mut trial, FROM_THE_LEFT, 0.5);
        (&trial as &dyn Herding).all::<Raider, RabbitState>()[0].1.pace
    };
    let share = pace([GRASS, "#...a,,,,,.....#", GRASS]) / pace(LONE);
    assert!((0.3..0.4).contains(&share), "{share}");
}

#[test]
fn a_gate_is_a_wall_for_every_other_spell() {
    let mut trial = trial("[rules]\ngate_seconds = 2", [GRASS, "#...a..|./.....#", GRASS]);
    let mut shut = |seconds| {
        push(&mut trial, None, seconds);
        [7, 9].map(|column| (&trial as &dyn Herding).grounds().walls.has(IVec2::new(column, 4)))
    };
    assert_eq!([shut(1.0), shut(2.0), shut(2.0)], [[true, false], [false, true], [true, false]]);
}

#[test]
fn a_rabbit_in_the_wrong_pen_is_a_slip_and_is_put_back() {
    let from_below = Some(Vec2::Y * 50.0);
    let mut forgiven = trial(
        "[rules]\nslips = 1\n[herd.a]\nstays_out = true",
        ["#...........a..#", "#b.............#", GRASS],
    );
    let start = rabbits(&forgiven)[0].0;
    assert!(matches!(push(&mut forgiven, from_below, 0.5)[..], [Report::TurnedAway { .. }]));
    push(&mut forgiven, None, 0.6);
    assert!(rabbits(&forgiven)[0].0.distance(start) < 30.0);
    assert_eq!((forgiven.score().slips, forgiven.score().penned, forgiven.score().ending), (1, 0, None));
    push(&mut forgiven, from_below, 1.0);
    assert_eq!(forgiven.score().ending, Some(Ending::WrongPen));
}

#[test]
fn an_eaten_bed_ends_a_trial_that_forgives_nothing_and_so_does_its_limit() {
    let ending = |keys: &str| {
        let mut trial = trial(
            &format!("medals = {{ gold = 1, silver = 2, bronze = 9 }}\n{keys}"),
            [GRASS, "#...a...v......#", GRASS],
        );
        push(&mut trial, None, 20.0);
        (trial.score().ending, trial.ticks() == ticks(9.0), trial.outcome().medal)
    };
    assert_eq!(ending("[herd.a]\nmood = \"hungry\""), (Some(Ending::BedsEaten), false, None));
    assert_eq!(ending(""), (Some(Ending::OutOfTime), true, None));
}

#[test]
fn with_an_edge_cut_a_trials_rabbit_never_takes_it() {
    let mut trial = trial("cut = [\"Wander->Flee\"]", LONE);
    push(&mut trial, FROM_THE_LEFT, 1.0);
    assert!(matches!(rabbits(&trial)[0].1, RabbitState::Wander(_)));
}

#[test]
fn a_car_never_drives_into_a_rabbit_that_is_ahead_of_it() {
    let keys = "cut = [\"Wander->Flee\"]\n[rules]\ncar_seconds = 1.5\n[herd.a]\nmood = \"down\"";
    let mut trial = trial(keys, ["#.......a......#", "----------------", "----------------"]);
    let mut has_braked = false;
    for _ in 0..ticks(3.0) {
        trial.tick();
        let (place, rabbit): (&dyn Herding, _) = (&trial, rabbits(&trial)[0].0);
        for (_, car, _) in place.all::<Vehicle, VehicleState>() {
            let gap = rabbit - car.place(place.map()).at;
            let is_in_its_way =
                gap.y.abs() < 20.0 && (0.0..car.length() / 2.0).contains(&(gap.x * car.direction()));
            assert!(!is_in_its_way || car.speed == 0.0);
            has_braked |= gap.length() < 200.0 && car.speed < 200.0;
        }
    }
    assert!(has_braked);
}

#[test]
fn the_campaign_is_five_chapters_of_six_and_only_the_last_has_large_fields() {
    assert_eq!(campaign::CHAPTERS.each_ref().map(|chapter| chapter.trials.len()).to_vec(), [6; 5]);
    for entry in campaign::all().take(24) {
        assert!(entry.course().chart.map.tiles.cmple(IVec2::new(22, 13)).all(), "{}", entry.name);
    }
    assert!(campaign::all().any(|entry| entry.course().rabbits() >= 2000));
    assert!(campaign::all().any(|entry| entry.course().chart.has(Ground::King)));
}

#[test]
fn every_trials_solution_earns_gold() {
    for entry in campaign::all() {
        let mut replay = Replay::of(&entry.solution().unwrap(), entry.course()).unwrap();
        assert!(replay.finish(), "{} needs `cargo bench --bench trials -- solve`", entry.name);
        assert_eq!(replay.trial.outcome().medal, Some(Medal::Gold), "{}", entry.name);
    }
}

#[test]
fn skill_decides_the_campaign() {
    let medals = |hand| {
        let play = |entry: &campaign::Entry| Triallist::new(entry.course(), hand, 0).play().outcome().medal;
        campaign::all().filter_map(play).collect::<Vec<_>>()
    };
    let [none, blind, clumsy, sharp] = [Hand::None, Hand::Blind, Hand::Clumsy, Hand::Sharp].map(medals);
    let golds = clumsy.iter().filter(|&&medal| medal == Medal::Gold).count();
    let wins = [none.len(), blind.len(), clumsy.len(), sharp.len()];
    assert!(
        wins[0] == 0 && wins[1] <= 3 && wins[2] >= 20 && wins[3] >= 24 && golds <= 5,
        "{wins:?}, {golds}"
    );
}

#[test]
fn each_trial_has_one_day_in_thirty_and_comes_back_mirrored_another_way() {
    let days = |from: u64| (from..from + 30).map(campaign::of_day).collect::<Vec<_>>();
    let (month, next) = (days(20_820), days(20_850));
    assert!(campaign::all().all(|entry| month.iter().any(|link| link.course.name == Some(entry.name))));
    for (first, again) in month.iter().zip(&next) {
        assert!(first.course == again.course && first.mirror != again.mirror && first.mirror != Mirror::None);
    }
}
