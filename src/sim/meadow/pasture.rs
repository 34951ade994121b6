//! Everything in the Meadow but its rabbits.

use bevy::prelude::*;
use serde::Serialize;

use super::{Carrots, Ecology, Scenario, scenario::CircleCue};
use crate::sim::rabbit::Cuts;
use crate::sim::{
    chance::{Purpose, dice},
    doom::Threat,
    field::Field,
    rabbit::Food,
    rules::Rules,
};

#[derive(Serialize)]
pub struct Pasture {
    pub seed: u64,
    pub tick: u64,
    pub field: Field,
    pub rules: Rules,
    pub ecology: Ecology,
    #[serde(skip_serializing_if = "Cuts::is_empty")]
    pub cut: Cuts,
    pub circle: Option<Vec2>,
    pub carrots: Carrots,
    pub carrots_eaten: u64,
    pub regrow: bool,
    pub(super) rabbits_born: u32,
    pub(super) carrots_sown: u32,
    /// The scenario's circle moves that are still to come, the next one last.
    pub(super) cues: Vec<CircleCue>,
}

impl Pasture {
    pub(super) fn new(scenario: &Scenario) -> Self {
        let mut cues = scenario.circles.clone();
        cues.sort_by_key(|cue| cue.tick);
        cues.reverse();
        let mut pasture = Self {
            seed: scenario.seed,
            tick: 0,
            field: scenario.field,
            rules: scenario.rules,
            ecology: scenario.ecology,
            cut: scenario.cut,
            circle: None,
            carrots: Carrots::new(scenario.field),
            carrots_eaten: 0,
            regrow: scenario.scatter.regrow,
            rabbits_born: 0,
            carrots_sown: 0,
            cues,
        };
        let carrots = scenario.carrots.len() + scenario.scatter.carrots as usize;
        pasture.carrots.expect(scenario.field, carrots, scenario.rules.sight);
        for carrot in &scenario.carrots {
            match carrot.at {
                Some(at) => pasture.carrots.place(at.into()),
                None => pasture.sow_anywhere(),
            }
        }
        pasture.set_carrots(carrots);
        pasture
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

    pub(super) fn set_carrots(&mut self, count: usize) {
        self.carrots.thin_to(count);
        self.carrots.expect(self.field, count, self.rules.sight);
        (self.carrots.count()..count).for_each(|_| self.sow_anywhere());
    }

    pub(super) fn begin_tick(&mut self) {
        while let Some(cue) = self.cues.pop_if(|cue| cue.tick <= self.tick) {
            self.circle = cue.at.map(Vec2::from);
        }
        self.tick += 1;
        self.carrots.expect(self.field, self.carrots.count(), self.rules.sight);
    }

    pub(super) fn end_tick(&mut self, bites: impl Iterator<Item = Food>) {
        let eaten = self.carrots.take_bites(bites, self.rules.bites);
        self.carrots_eaten += eaten as u64;
        if self.ecology.on {
            self.sprout_carrots();
        } else if self.regrow {
            (0..eaten).for_each(|_| self.sow_anywhere());
        }
    }
}
