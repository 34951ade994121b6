//! Checking a claim by playing its run again.

use std::sync::Arc;

use super::{Claim, Course, Run, Trial};
use crate::sim::Simulation;

pub struct Replay {
    pub trial: Trial,
    run: Run,
    claimed_ticks: u32,
}

impl Replay {
    /// There is none for a claim without a run.
    pub fn of(claim: &Claim, course: Arc<Course>) -> Option<Self> {
        Some(Self { run: claim.run.clone()?, claimed_ticks: claim.ticks, trial: Trial::new(course) })
    }

    /// Plays one tick. Once there are no more, it says whether the run ended as it claims.
    pub fn tick(&mut self) -> Option<bool> {
        if self.trial.follow(&self.run) {
            self.trial.take_reports();
            return None;
        }
        let ended_on = (self.trial.ticks(), self.trial.score().hash);
        Some(self.trial.is_over() && ended_on == (self.claimed_ticks, self.run.hash))
    }

    pub fn finish(&mut self) -> bool {
        std::iter::repeat_with(|| self.tick()).flatten().next().expect("it never runs out")
    }
}

impl Trial {
    /// Plays the next tick of a run, and says whether there was one.
    pub fn follow(&mut self, run: &Run) -> bool {
        let Some(input) = run.input_at(self.ticks()).filter(|_| !self.is_over()) else {
            self.hold();
            return false;
        };
        self.hand = input;
        self.tick();
        true
    }
}
