//! The hands, playing a trial. Each follows the trial's plan, and then drives whatever is left.

use std::{collections::BTreeMap, sync::Arc};

use bevy::prelude::*;

use super::{
    Hand,
    herding::{LATENESS, error_of_aim, scrub, shove_the_king},
    herds::{Herd, Sighting},
};
use crate::sim::{
    Simulation,
    base::{
        TILE,
        map::{footprint, tile_at, tiles_in},
    },
    rabbit::RabbitState,
    raid::{Herding, Raider, can_see},
    tick::{SECONDS_PER_TICK, ticks},
    trial::{Course, Ground, Input, Letter, Pen, Route, SAMPLE_TICKS, Trial, course::Step},
};

/// A herd has got to a spot once most of it is this near, or as near as its size allows.
const ARRIVED: f32 = 80.0;

pub struct Triallist {
    pub trial: Trial,
    hand: Hand,
    seed: u64,
    at: Option<Vec2>,
    /// Its place in the plan, and the tick from which that step's seconds count.
    step: usize,
    since: Option<u32>,
    /// By herd, and by the tile that it is being driven to if that is not its pen.
    routes: BTreeMap<(Letter, Option<[i32; 2]>), [Route; 2]>,
}

impl Triallist {
    pub fn new(course: Arc<Course>, hand: Hand, seed: u64) -> Self {
        Self { trial: Trial::new(course), hand, seed, at: None, step: 0, since: None, routes: default() }
    }

    pub fn play(mut self) -> Trial {
        while !self.trial.is_over() {
            self.play_a_sample(Vec2::ZERO);
        }
        self.trial
    }

    /// `nudge` moves its aim, for a search that tries variations.
    pub fn play_a_sample(&mut self, nudge: Vec2) {
        let input = self.choose(nudge);
        self.trial.steer(input);
        (0..SAMPLE_TICKS).for_each(|_| self.trial.tick());
        self.trial.take_reports();
    }

    /// What the hand does next. Ask once for each sample.
    pub fn choose(&mut self, nudge: Vec2) -> Input {
        let (now, size) = (u64::from(self.trial.ticks()), self.trial.field().size());
        let (goal, tool) = match self.hand {
            Hand::None => (None, None),
            Hand::Blind => (Some(self.scrub(now)), None),
            Hand::Clumsy | Hand::Sharp => self.follow_the_plan(),
        };
        let error = if self.hand == Hand::Clumsy { error_of_aim(self.seed, now) } else { Vec2::ZERO };
        let goal = goal.map(|goal| (goal + error + nudge).clamp(Vec2::ZERO, size - 1.0));
        let reach = self.hand.speed() * SECONDS_PER_TICK * SAMPLE_TICKS as f32;
        self.at = goal.map(|goal| self.at.unwrap_or(goal).move_towards(goal, reach));
        if self.at == goal && self.since.is_none() && self.is_ready(tool) {
            self.since = Some(self.trial.ticks());
            return Input::new(self.at, tool);
        }
        Input::new(self.at, None)
    }

    fn is_ready(&self, tool: Option<u8>) -> bool {
        let tool = tool.map(|place| self.trial.course().tools[usize::from(place)]);
        tool.is_none_or(|tool| self.trial.tools().readiness(tool, self.trial.ticks().into()) >= 1.0)
    }

    /// From beyond where the rabbits start, to the first pen.
    fn scrub(&self, now: u64) -> Vec2 {
        let entrants = &self.trial.stage().entrants;
        let start = entrants.iter().map(|(_, rabbit)| rabbit.at).sum::<Vec2>() / entrants.len().max(1) as f32;
        let pen = self.trial.course().chart.pens.first().map_or(start, |pen| pen.area.center());
        scrub(start, pen, now + self.seed % 180)
    }

    fn lateness(&self) -> u64 {
        if self.hand == Hand::Clumsy { LATENESS } else { 0 }
    }

    /// Where the circle should be, and the tool to use once it is there.
    fn follow_the_plan(&mut self) -> (Option<Vec2>, Option<u8>) {
        let course = self.trial.course().clone();
        if let Some(step) = course.plan.get(self.step).filter(|step| self.is_done(step)) {
            (self.step, self.since) = (if step.again { 0 } else { self.step + 1 }, None);
        }
        let step = course.plan.get(self.step);
        let tool = step.and_then(|step| course.tools.iter().position(|&tool| Some(tool) == step.tool));
        let goal = match (shove_the_king(&self.trial, self.lateness()), step) {
            (Some(king), _) => return (Some(king), None),
            (None, Some(Step { at: Some(spot), .. })) => Some(spot.middle()),
            (None, Some(Step { herd: None, to: None, .. })) => None,
            (None, step) => self.drive(step.copied().unwrap_or_default()).or_else(|| self.stand_back()),
        };
        (goal, tool.map(|place| place as u8))
    }

    /// With none to drive, it keeps clear of where the next will land, or that would only fall in again.
    fn stand_back(&self) -> Option<Vec2> {
        let (at, swimmer) =
            (self.at?, self.trial.absent().iter().find(|absence| absence.swims_from.is_some()));
        Some(swimmer.map_or(at, |swimmer| {
            swimmer.rabbit.at + (at - swimmer.rabbit.at).normalize_or(Vec2::X) * 2.5 * TILE
        }))
    }

    fn is_meant(&self, step: &Step, rabbit: &Raider) -> bool {
        let letter = self.trial.stage().herd_of(rabbit);
        step.herd.map_or(!self.trial.course().herd(letter).stays_out, |herd| herd == letter)
    }

    fn is_done(&self, step: &Step) -> bool {
        let is_a_drive = step.at.is_none() && (step.herd.is_some() || step.to.is_some());
        let seconds = step.seconds.or((!is_a_drive).then_some(0.0));
        let is_up = self
            .since
            .zip(seconds)
            .is_some_and(|(since, seconds)| self.trial.ticks() >= since + ticks(seconds));
        let about = <dyn Simulation>::each::<Raider>(&self.trial).map(|(_, rabbit)| rabbit);
        let all = about.chain(self.trial.absent().iter().map(|absence| &absence.rabbit));
        let left: Vec<_> = all.filter(|rabbit| self.is_meant(step, rabbit)).collect();
        let near = ARRIVED + 12.0 * (left.len() as f32).sqrt();
        let is_there = |rabbit: &&&Raider| step.to.is_some_and(|to| to.middle().distance(rabbit.at) < near);
        is_up || (is_a_drive && left.iter().filter(is_there).count() * 10 >= left.len() * 7)
    }

    fn drive(&mut self, step: Step) -> Option<Vec2> {
        let (stage, late) = (self.trial.stage(), self.lateness());
        let about = (&self.trial as &dyn Herding).all::<Raider, RabbitState>();
        // One herd at a time, where they do not all go to the same pen.
        let first = about.iter().find(|(_, rabbit, _)| self.is_meant(&step, rabbit))?.1;
        let letter = stage.herd_of(first);
        let pens_of =
            |letter| stage.course.chart.pens.iter().map(move |pen| stage.course.takes(Some(pen), letter));
        let weigh = |rabbit: &Raider, state| match state {
            _ if !self.is_meant(&step, rabbit) || pens_of(stage.herd_of(rabbit)).ne(pens_of(letter)) => 0.0,
            // A sharp hand puts danger first, and otherwise finishes what it has begun.
            _ if late > 0 => 1.0,
            RabbitState::Eat(eat) if (eat.food.slot as usize) < stage.beds.len() => 20.0,
            RabbitState::Flee(_) => 2.0,
            _ => 1.0,
        };
        // A clumsy one chooses from the field as it saw it at the last quarter second.
        let then = if late > 0 { late + u64::from(self.trial.ticks()) % late } else { 0 };
        let [choosing, aiming] = [then, late].map(|late| Sighting::of(&self.trial, late, weigh));
        let herd = aiming.follow(&choosing.best_herd(self.at)?);
        let herd = aiming.core_of(&herd, |one, other| can_see(&stage.obstacles, one, other))?;

        let to = step.to.map(|spot| tile_at(spot.middle()));
        let routes = self
            .routes
            .entry((letter, to.map(Into::into)))
            .or_insert_with(|| routes_for(&self.trial, letter, to));
        // A herd that straddles a corner, or is seen late, may have its middle in a wall.
        let nearby = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]
            .map(|side| herd.middle + side * TILE / 2.0);
        let way = routes.iter().find_map(|route| nearby.into_iter().find_map(|at| route.way_from(at)))?;
        Some(self.within_reach(&herd, way))
    }

    /// Behind the herd, but in its view, and over the edge only if the herd is at the edge.
    fn within_reach(&self, herd: &Herd, way: Vec2) -> Vec2 {
        let (field, grounds, behind) =
            (self.trial.field(), (&self.trial as &dyn Herding).grounds(), herd.behind(way));
        let mut closer = (0..8).map(|eighths| behind.lerp(herd.middle, eighths as f32 / 8.0));
        let at = closer.find(|&at| grounds.is_in_view(at, herd.middle)).unwrap_or(behind);
        if grounds.walls.has(tile_at(at.clamp(Vec2::ZERO, field.size() - 1.0))) { at } else { field.wrap(at) }
    }
}

/// The first keeps clear of scarecrows and of other herds' pens, and the second does not.
fn routes_for(trial: &Trial, letter: Letter, to: Option<IVec2>) -> [Route; 2] {
    let (course, stage) = (trial.course(), trial.stage());
    let (own, others): (Vec<&Pen>, Vec<&Pen>) =
        course.chart.pens.iter().partition(|pen| course.takes(Some(pen), letter));
    let pens = own.iter().map(|pen| pen.area).collect();
    let goals = to.map_or(pens, |tile| vec![footprint(tile, IVec2::ONE)]);
    let digs = course.herd(letter).looks().breed.burrows;
    let plain =
        if digs { course.chart.set_of(|ground| ground == Ground::Water) } else { stage.obstacles.clone() };

    let scarecrows = course.chart.all(Ground::Scarecrow).map(|tile| footprint(tile, IVec2::ONE));
    let around = |area: Rect| tiles_in(IRect { min: tile_at(area.min), max: tile_at(area.max) }.inflate(1));
    let mut wary = plain.clone();
    scarecrows
        .chain(others.iter().map(|pen| pen.area))
        .flat_map(around)
        .for_each(|tile| wary.set(tile, true));
    [wary, plain].map(|obstacles| Route::to(&goals, &obstacles))
}
