//! The Meadow as a rabbit senses it.

use bevy::prelude::*;
use serde::Serialize;

use super::{Carrots, Ecology, Scenario, scenario::CircleCue};
use crate::sim::{
    chance::{Purpose, any_heading, dice},
    doom::Threat,
    field::Field,
    fsm::Senses,
    rabbit::{Flee, Food, Habitat, Rabbit, Rules, Seek},
    tick::{Phase, Tick},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Tick, (begin_tick.in_set(Phase::Sense), clear_eaten_carrots.in_set(Phase::Settle)));
}

#[derive(Resource, Serialize)]
pub struct Pasture {
    pub seed: u64,
    pub tick: u64,
    pub field: Field,
    pub rules: Rules,
    pub ecology: Ecology,
    pub circle: Option<Vec2>,
    pub carrots: Carrots,
    pub carrots_eaten: u64,
    pub regrow: bool,
    pub(super) rabbits_born: u32,
    pub(super) carrots_sown: u32,
    /// The scenario's circle moves that are still to come, the next one last.
    cues: Vec<CircleCue>,
}

impl Pasture {
    pub(super) fn new(scenario: &Scenario) -> Self {
        let mut cues = scenario.circles.clone();
        cues.sort_by_key(|cue| cue.tick);
        cues.reverse();
        Self {
            seed: scenario.seed,
            tick: 0,
            field: scenario.field,
            rules: scenario.rules,
            ecology: scenario.ecology,
            circle: None,
            carrots: Carrots::new(scenario.field),
            carrots_eaten: 0,
            regrow: scenario.scatter.regrow,
            rabbits_born: 0,
            carrots_sown: 0,
            cues,
        }
    }

    #[inline]
    pub fn threat(&self) -> Option<Threat> {
        self.circle.map(|at| Threat {
            at,
            radius: self.rules.doom_radius,
            safe_distance: self.rules.safe_distance,
        })
    }

    pub(super) fn sow_anywhere(&mut self) {
        let at = self.field.anywhere(&mut dice(self.seed, Purpose::Carrot, self.carrots_sown, self.tick));
        self.carrots_sown = self.carrots_sown.wrapping_add(1);
        self.carrots.add(at);
    }
}

fn begin_tick(pasture: ResMut<Pasture>) {
    let pasture = pasture.into_inner();
    while let Some(cue) = pasture.cues.pop_if(|cue| cue.tick <= pasture.tick) {
        pasture.circle = cue.at.map(Vec2::from);
    }
    pasture.tick += 1;
    pasture.carrots.expect(pasture.field, pasture.carrots.count());
}

pub(super) fn clear_eaten_carrots(mut pasture: ResMut<Pasture>) {
    let eaten = pasture.carrots.remove_finished();
    pasture.carrots_eaten += eaten as u64;
    // With ecology on, carrots come back at its own rate instead.
    if pasture.regrow && !pasture.ecology.on {
        (0..eaten).for_each(|_| pasture.sow_anywhere());
    }
}

impl Senses for Pasture {
    #[inline]
    fn now(&self) -> u64 {
        self.tick
    }
}

impl Habitat for Pasture {
    type Nature = ();

    #[inline]
    fn field(&self) -> Field {
        self.field
    }

    #[inline]
    fn rules(&self, _: &Rabbit) -> &Rules {
        &self.rules
    }

    #[inline]
    fn threatens(&self, rabbit: &Rabbit) -> bool {
        self.threat().is_some_and(|circle| circle.touches(self.field, rabbit.at, self.rules.rabbit_radius))
    }

    #[inline]
    fn is_safe(&self, rabbit: &Rabbit, _: &Flee) -> bool {
        self.threat().is_none_or(|circle| circle.is_left_behind(self.field, rabbit.at))
    }

    fn escape(&self, rabbit: &Rabbit) -> (Vec2, f32) {
        let Some(circle) = self.threat() else { return (rabbit.heading, 0.0) };
        // A very fast rabbit could otherwise leap past the far side and land near the circle, for ever.
        let room = self.field.half_shorter_side() - self.field.distance(circle.at, rabbit.at);
        (circle.away(self.field, rabbit.at, rabbit.heading), room.max(0.0))
    }

    #[inline]
    fn best_food(&self, rabbit: &Rabbit, target: Option<&Seek>) -> Option<Seek> {
        match target.map(|target| self.field.distance(rabbit.at, target.at)) {
            Some(to_beat) if to_beat <= self.rules.sight => self.carrots.nearest(rabbit.at, to_beat, 1),
            _ => self.carrots.nearest(rabbit.at, self.rules.sight, 0),
        }
    }

    #[inline]
    fn offers(&self, _: &Rabbit, food: Food) -> bool {
        self.carrots.has(food)
    }

    #[inline]
    fn bite(&mut self, _: &Rabbit, food: Food) {
        self.carrots.bite(food, self.rules.bites);
    }

    fn roam(&self, rabbit: &Rabbit) -> Vec2 {
        any_heading(&mut dice(self.seed, Purpose::Heading, rabbit.id, self.tick))
    }
}
