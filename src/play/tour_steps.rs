//! What the tour says, the meadow that each step sets up, and how it knows that the player has done it.

use super::LensTab;
use crate::{
    fsm::{Edge, MachineState},
    sim::{
        Simulation,
        meadow::{Meadow, Scenario},
        rabbit::{Eat, Flee},
    },
};

pub struct Step {
    pub title: &'static str,
    pub ask: &'static str,
    /// What it has shown, once it is done.
    pub moral: &'static str,
    pub tab: LensTab,
    pub task: Task,
    /// Whether the pointer carries the circle.
    pub has_circle: bool,
    /// TOML. Every step has the same small field, so that it shows well on a phone or a projector.
    scenario: &'static str,
}

pub enum Task {
    PickAnArrow,
    /// Done once the test has held for so many ticks in a row.
    Do(fn(&Meadow) -> bool, u32),
    /// With one edge cut, the scenario runs its ticks untouched, and then the test is tried.
    Solve(fn(&Meadow) -> bool),
}

impl Step {
    pub fn scenario(&self) -> Scenario {
        let text = format!("field = {{ width = 720, height = 480 }}\n{}", self.scenario);
        Scenario::parse(text.as_bytes()).expect("a test takes the tour")
    }
}

fn has_taken(meadow: &Meadow, is_it: impl Fn(&Edge) -> bool) -> bool {
    meadow.transitions().iter().any(|change| is_it(change.edge))
}

fn has_wrapped(meadow: &Meadow) -> bool {
    meadow.rabbits().iter().any(|(_, rabbit, _)| !meadow.field().contains(rabbit.earlier(1.0)))
}

fn is_stuck_fleeing(meadow: &Meadow) -> bool {
    let is_stuck = |rabbit| {
        let exits = meadow.read(rabbit).map(|reading| reading.exits).unwrap_or_default();
        exits
            .iter()
            .any(|exit| exit.edge.leaves::<Flee>() && exit.holds && meadow.pasture().cut.has(exit.edge))
    };
    meadow.subjects(1).into_iter().any(is_stuck)
}

fn count<S: MachineState>(meadow: &Meadow) -> usize {
    meadow.rabbits_in::<S>().map(<[_]>::len).sum()
}

const ONE_RABBIT: &str = "rabbit = [{ at = [300, 260], heading = 0 }]\nrules = { wander_speed = 30 }";

pub const STEPS: [Step; 9] = [
    Step {
        title: "One rabbit",
        ask: "It is always in exactly one state: the lit one. Tap an arrow in the diagram.",
        moral: "An arrow is an edge: a way out of a state, and the reason to take it.",
        tab: LensTab::Machine,
        has_circle: false,
        task: Task::PickAnArrow,
        scenario: ONE_RABBIT,
    },
    Step {
        title: "A carrot",
        ask: "Tap the grass to drop a carrot. It sees as far as the white ring. Watch the numbers.",
        moral: "Wander, Seek, Eat. Each edge fired when its numbers said so.",
        tab: LensTab::Machine,
        has_circle: false,
        task: Task::Do(|meadow| has_taken(meadow, Edge::enters::<Eat>), 1),
        scenario: ONE_RABBIT,
    },
    Step {
        title: "The circle",
        ask: "Touch the rabbit with the blue circle.",
        moral: "Three states have an edge to Flee, and each tries that edge first.",
        tab: LensTab::Machine,
        has_circle: true,
        task: Task::Do(|meadow| has_taken(meadow, Edge::enters::<Flee>), 1),
        scenario: ONE_RABBIT,
    },
    Step {
        title: "The field wraps",
        ask: "Chase the rabbit right off one side of the field.",
        moral: "It came in at the other side. No edge fired for that: a state is not a place.",
        tab: LensTab::Machine,
        has_circle: true,
        task: Task::Do(has_wrapped, 1),
        scenario: ONE_RABBIT,
    },
    Step {
        title: "Cut an edge",
        ask: "Cut Flee → Wander. Then scare the rabbit, and leave it alone.",
        moral: "It is safe, but with no way out of Flee it will run for ever.",
        tab: LensTab::Edges,
        has_circle: true,
        task: Task::Do(is_stuck_fleeing, 60),
        scenario: ONE_RABBIT,
    },
    Step {
        title: "A crowd",
        ask: "A hundred rabbits, each with the same machine. Sweep fast, and make twelve flee at once.",
        moral: "Nobody leads them. Four states and eight edges make all of this.",
        tab: LensTab::Crowd,
        has_circle: true,
        task: Task::Do(|meadow| count::<Flee>(meadow) >= 12, 1),
        scenario: "scatter = { rabbits = 100, carrots = 16, regrow = true }\nrules = { rabbit_radius = 8, sight = 30, bites = 240 }",
    },
    Step {
        title: "Puzzle 1",
        ask: "Cut one edge so that the carrots are never finished.",
        moral: "With no way into Eat, nothing is eaten. There are two cuts that do it.",
        tab: LensTab::Edges,
        has_circle: false,
        task: Task::Solve(|meadow| meadow.pasture().carrots_eaten == 0),
        scenario: PICNIC,
    },
    Step {
        title: "Puzzle 2",
        ask: "Cut one edge so that every rabbit ends up chewing on nothing.",
        moral: "A state does not know that it has become silly. Only an edge can tell it.",
        tab: LensTab::Edges,
        has_circle: false,
        task: Task::Solve(|meadow| {
            meadow.pasture().carrots.count() == 0 && count::<Eat>(meadow) == meadow.population()
        }),
        scenario: PICNIC,
    },
    Step {
        title: "Puzzle 3",
        ask: "The circle bars the way. Cut one edge so that the carrot gets eaten.",
        moral: "It met the circle in Seek, so only that state's edge mattered. That is a state machine.",
        tab: LensTab::Edges,
        has_circle: false,
        task: Task::Solve(|meadow| meadow.pasture().carrots_eaten > 0),
        scenario: "ticks = 420
            rules = { sight = 400, safe_distance = 120 }
            rabbit = [{ at = [220, 240], heading = 0 }]
            circle = [{ at = [360, 240] }]
            carrot = [{ at = [500, 240] }]",
    },
];

const PICNIC: &str = "ticks = 330
    rabbit = [{ at = [100, 90], heading = 0 }, { at = [420, 240], heading = 0 }, { at = [100, 390], heading = 0 }]
    carrot = [{ at = [270, 110] }, { at = [590, 220] }, { at = [270, 370] }]";
