//! A trial: one small field, some rabbits, the circle and a goal.
//!
//! It puts the farm's rabbit, dog, King, cars and tools on another map. What is its own is only what they
//! sense there, and who has won.

mod absent;
pub mod campaign;
mod chart;
pub mod course;
mod lane;
pub mod link;
mod lookout;
mod referee;
mod replay;
mod routes;
mod run;
mod stage;

use std::sync::Arc;

pub use absent::{Absence, Absent};
use bevy::prelude::*;
pub use chart::{Chart, Ground, Letter, Pen};
pub use course::{Course, CourseError, Medal};
pub use link::{Claim, Link, LinkError, Mirror};
pub use referee::{Ending, Outcome, Score};
pub use replay::Replay;
pub use routes::Route;
pub use run::{Input, Run, SAMPLE_TICKS};
pub use stage::Stage;

use super::{
    Simulation, Subject,
    base::{self, Clock, Estate, Place, Report, Reports, Turn, creature, take_turns},
    dog::{self, Dog},
    field::Field,
    king::{self, King},
    raid::{self, Herding, Raider, Toolbelt},
    tick::{Engine, Tick},
    traffic::{self, Vehicle},
};
use crate::fsm::{Phase, Transition};

fn plugin(app: &mut App) {
    app.add_plugins(base::plugin);
    creature::give_turns::<Vehicle>(app);
    creature::give_turns::<Dog>(app);
    creature::give_turns::<King>(app);
    creature::give_turns::<Raider>(app);
    take_turns::<Trial>(app);
    app.add_plugins((traffic::behaviour, dog::behaviour, king::behaviour, raid::behaviour));
    let sense = (
        (lookout::use_tools, lookout::sense_grounds, lane::give_way).chain(),
        (lookout::sense_for_the_dog, lookout::sense_for_the_king).chain(),
        (raid::sense_rabbits, lookout::follow_scents, raid::steer).chain(),
    );
    let settle = (
        (raid::jostle, absent::keep_to_dry_land, lookout::settle_down).chain(),
        (referee::count_bites, referee::watch_the_king, king::leave, referee::pen_rabbits).chain(),
        (absent::bring_back, lane::keep_cars_coming, referee::judge).chain(),
    );
    app.add_systems(Tick, sense.chain().in_set(Turn::of::<Trial>(Phase::Sense)));
    app.add_systems(Tick, settle.chain().in_set(Turn::of::<Trial>(Phase::Settle)));
}

#[derive(Resource)]
pub struct Trial {
    engine: Engine,
    /// What the next sample will be.
    hand: Input,
    inputs: Vec<Input>,
    is_held: bool,
}

impl Trial {
    pub fn new(course: Arc<Course>) -> Self {
        let mut engine = Engine::new(plugin);
        let world = &mut engine.world;
        world.insert_resource(course.chart.map);
        world.init_resource::<Clock>();
        world.init_resource::<Estate>();
        world.insert_resource(Score::new(&course));
        world.insert_resource(Stage::new(course));
        lookout::set_the_scene(world);
        Self { engine, hand: default(), inputs: Vec::new(), is_held: true }
    }

    /// A tool that has been asked for keeps its place until the next sample.
    pub fn steer(&mut self, input: Input) {
        if self.hand.tool().is_none() {
            self.hand = input;
        }
    }

    /// Lets a tick go by in which nothing moves, and the clock does not run.
    pub fn hold(&mut self) {
        self.is_held = true;
    }

    pub fn stage(&self) -> &Stage {
        self.engine.world.resource()
    }

    pub fn course(&self) -> &Arc<Course> {
        &self.stage().course
    }

    pub fn score(&self) -> &Score {
        self.engine.world.resource()
    }

    pub fn absent(&self) -> &[Absence] {
        self.engine.world.resource::<Absent>()
    }

    pub fn ticks(&self) -> u32 {
        self.engine.world.resource::<Clock>().tick as u32
    }

    pub fn is_over(&self) -> bool {
        self.score().ending.is_some()
    }

    pub fn outcome(&self) -> Outcome {
        self.score().outcome(self.course(), self.ticks())
    }

    /// The run so far, as a claim that anybody can check.
    pub fn claim(&self) -> Claim {
        Claim { ticks: self.ticks(), run: Some(Run { inputs: self.inputs.clone(), hash: self.score().hash }) }
    }

    /// Everything that has been reported since the last call.
    pub fn take_reports(&mut self) -> Vec<Report> {
        std::mem::take(&mut self.engine.world.resource_mut::<Reports>())
    }
}

impl Simulation for Trial {
    fn engines(&self) -> &[Engine] {
        std::slice::from_ref(&self.engine)
    }

    fn field(&self) -> Field {
        self.course().chart.map.field()
    }

    fn tick(&mut self) {
        self.is_held = self.is_over();
        if self.is_held {
            return;
        }
        if self.ticks().is_multiple_of(SAMPLE_TICKS) {
            self.inputs.push(self.hand);
            self.engine.world.resource_mut::<Stage>().input = self.hand;
            self.hand = self.hand.without_tool();
        }
        self.engine.tick();
    }

    fn transitions(&self) -> &[Transition] {
        if self.is_held { &[] } else { self.engine.transitions() }
    }

    fn subjects(&self, most: usize) -> Vec<Subject> {
        creature::eldest(self, most).collect()
    }

    fn name_of(&self, subject: Subject) -> Option<String> {
        self.find(subject)?.get::<Name>().map(Name::to_string)
    }

    fn place_of(&self, subject: Subject, lag: f32) -> Option<Vec2> {
        Some(self.find(subject)?.get::<Place>()?.middle(if self.is_held { 0.0 } else { lag }))
    }

    fn nearest_creature(&self, at: Vec2) -> Option<(Subject, f32)> {
        creature::nearest(self, at)
    }
}

impl Herding for Trial {
    fn tools(&self) -> &Toolbelt {
        &self.stage().tools
    }

    fn combo(&self) -> (u64, u32) {
        self.score().combo
    }

    fn is_held(&self) -> bool {
        self.is_held
    }
}
