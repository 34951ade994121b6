//! The tour can be taken with a mouse or a finger, and its puzzles have wrong answers as well as right ones.

use bevy::math::Vec2;
use burrowfield::{
    fsm::StateEnum,
    play::{Launch, MeadowSetup, Progress, STEPS, Task, Tour, TourRequest, Viewport},
    sim::{
        Simulation,
        meadow::{Meadow, Scenario},
        rabbit::Cuts,
        rabbit::RabbitState,
    },
};

use crate::game::{DESKTOP, Game};

#[test]
fn each_puzzle_is_solved_by_the_cuts_that_its_moral_names_and_by_no_others() {
    let solutions = STEPS.iter().filter_map(|step| {
        let Task::Solve(test) = step.task else { return None };
        let is_solved_by = |cut| {
            let mut meadow = Meadow::new(&Scenario { cut, ..step.scenario() });
            (0..meadow.planned_ticks()).for_each(|_| meadow.tick());
            test(&meadow)
        };
        assert!(!is_solved_by(Cuts::default()), "{}", step.title);
        let right =
            RabbitState::DIAGRAM.edges.iter().filter(|edge| is_solved_by(Cuts::default().with(edge, true)));
        Some(right.map(|edge| (edge.from, edge.to)).collect::<Vec<_>>())
    });
    let expected =
        [vec![("Wander", "Seek"), ("Seek", "Eat")], vec![("Eat", "Wander")], vec![("Seek", "Flee")]];
    assert_eq!(solutions.collect::<Vec<_>>(), expected);
}

fn progress(game: &Game) -> Progress {
    game.resource::<Tour>().progress
}

/// Holds the circle just behind a rabbit, driving it this way, until the step is done or the time is up.
fn chase(game: &mut Game, way: Vec2, seconds: u32) {
    for frame in 0..seconds * 60 {
        let meadow = game.resource::<Meadow>();
        let behind = (meadow.rabbits()[frame as usize / 20 % meadow.population()].1.at - way * 20.0)
            .clamp(Vec2::splat(2.0), meadow.field().size() - 2.0);
        game.move_to(game.resource::<Viewport>().to_screen(behind));
        if frame == 0 && game.by_finger {
            game.hold(true);
        }
        if progress(game) == Progress::Done {
            break;
        }
    }
    if game.by_finger { game.hold(false) } else { game.leave_window() }
}

fn cut(game: &mut Game, edge: &str) {
    let row = game.find(edge);
    let button = game.find("Cut").with_y(row.y + 6.0);
    game.click_at(button);
}

#[test]
fn the_tour_can_be_finished_by_doing_what_it_says_and_no_step_does_itself() {
    for by_finger in [false, true] {
        let mut game = Game::start(Launch::Meadow(Box::default()), DESKTOP, |_| {});
        game.by_finger = by_finger;
        game.click("Take the tour");
        for (index, step) in STEPS.iter().enumerate() {
            game.wait(7.0);
            let ask = step.ask.replace("Tap ", if by_finger { "Tap " } else { "Click " });
            assert!(game.shows(&ask) && progress(&game) == Progress::Asked, "{}", step.title);
            match index {
                0 => {
                    let between = game.find("Wander").midpoint(game.find("Seek"));
                    game.click_at(between);
                }
                1 => {
                    let rabbit = game.resource::<Meadow>().rabbits()[0].1.at;
                    let towards_the_middle = rabbit + Vec2::X * 120.0_f32.copysign(360.0 - rabbit.x);
                    game.jab(game.resource::<Viewport>().to_screen(towards_the_middle));
                    game.leave_window();
                }
                2 | 3 => {
                    chase(&mut game, Vec2::X, 10);
                    assert_eq!(game.resource::<Meadow>().pasture().carrots.count(), 0);
                }
                5 => chase(&mut game, Vec2::X, 10),
                4 => {
                    cut(&mut game, "Flee → Wander");
                    chase(&mut game, Vec2::X, 1);
                }
                _ => {
                    cut(&mut game, "Eat → Flee");
                    game.wait(7.5);
                    assert_eq!(progress(&game), Progress::Failed);
                    cut(&mut game, ["Seek → Eat", "Eat → Wander", "Seek → Flee"][index - 6]);
                }
            }
            game.wait(7.5);
            assert!(game.shows(step.moral), "{}, by finger: {by_finger}", step.title);
            game.click(if index + 1 == STEPS.len() { "Finish" } else { "Next" });
        }
        assert!(game.shows("Take the tour") && game.resource::<Meadow>().pasture().cut.is_empty());
    }
}

#[test]
fn a_double_click_goes_one_step_and_leaving_brings_the_players_own_meadow_back() {
    let cut = Cuts::default().with(&RabbitState::DIAGRAM.edges[0], true);
    let own = MeadowSetup { scenario: Scenario { cut, ..STEPS[5].scenario() }, fitted_for: None };
    let mut game = Game::start(Launch::Meadow(Box::new(own)), DESKTOP, |_| {});
    game.click("Take the tour");
    let skip = game.find("Skip");
    game.wait(1.0);
    (0..2).for_each(|_| game.jab(skip));
    game.wait(1.0);
    assert_eq!(game.resource::<Tour>().index, Some(1));
    game.click("Leave the tour");
    let meadow = game.resource::<Meadow>();
    assert!(meadow.population() == 100 && meadow.pasture().cut == cut);
}

#[test]
fn the_pointer_cannot_solve_a_puzzle() {
    let mut game = Game::start(Launch::Tour, DESKTOP, |_| {});
    game.app.world_mut().write_message(TourRequest::GoTo(6));
    game.wait(0.5);
    chase(&mut game, Vec2::X, 1);
    game.click_at(Vec2::new(400.0, 400.0));
    let pasture = game.resource::<Meadow>().pasture();
    assert!(pasture.circle.is_none() && pasture.carrots.count() == 3);
}
