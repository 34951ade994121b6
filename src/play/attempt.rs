//! One visit to a trial: its clock's start and end, the ghost, and the challenge that came with it.

use std::time::Duration;

use bevy::{platform::time::Instant, prelude::*};

use crate::{
    sim::{
        content::raids,
        raid::Herding,
        trial::{Link, Replay, Run, Trial, campaign},
    },
    storage::{Medals, today},
};

/// A frame gives this long to checking a challenge, so that a long one never holds the trial up.
const CHECKING_BUDGET: Duration = Duration::from_millis(3);

#[derive(Resource)]
pub struct Attempt {
    pub link: Link,
    /// The day, if it is that day's trial.
    pub day: Option<u64>,
    pub heat: Heat,
    /// Where the player's hand is.
    pub circle: Option<Vec2>,
    /// The run that is being shown in place of the player's.
    pub watching: Option<Run>,
    pub check: Check,
    /// The player's best time and run, from before this one.
    pub best: Option<(u32, Option<Run>)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Heat {
    /// The clock starts when the circle comes onto a rabbit, so one that is there already has to leave first.
    Waiting {
        was_clear: bool,
    },
    Running,
    Over {
        seconds: f32,
    },
}

/// What is known of the link's claim.
pub enum Check {
    NoClaim,
    Pending(Box<Replay>),
    Holds { won: bool },
    Unchecked,
}

impl Attempt {
    pub fn new(link: Link) -> Self {
        let check = link.claim.as_ref().map_or(Check::NoClaim, |claim| {
            Replay::of(claim, link.course.clone())
                .map_or(Check::Unchecked, |replay| Check::Pending(Box::new(replay)))
        });
        let heat = Heat::Waiting { was_clear: false };
        Self { link, day: None, heat, circle: None, watching: None, check, best: None }
    }

    pub fn today() -> Self {
        let day = today();
        Self { day: Some(day), ..Self::new(campaign::of_day(day)) }
    }

    pub fn touches_a_creature(&self, trial: &Trial) -> bool {
        let reach = raids().rules.doom_radius + raids().rules.rabbit_radius;
        self.circle
            .is_some_and(|at| (trial as &dyn Herding).pests().iter().any(|pest| pest.distance(at) < reach))
    }

    /// Where its medal is kept. A trial from a file or a link has no such place, whatever it calls itself.
    pub fn medal_key(&self) -> Option<String> {
        self.day.map(Medals::key_for_day).or(self.link.course.name.map(String::from))
    }

    /// What follows the site's address to open this again.
    pub fn query(&self) -> String {
        if self.day.is_some() { "?trial=today".into() } else { self.link.query() }
    }

    pub fn solution(&self) -> Option<Run> {
        campaign::named(self.link.course.name?)?.solution()?.run
    }

    pub fn next_trial(&self) -> Option<Link> {
        Some(campaign::after(self.link.course.name.filter(|_| self.day.is_none())?)?.course().into())
    }

    /// The challenger's run, unless it has failed its check.
    pub fn rival(&self) -> Option<&Run> {
        self.link.claim.as_ref()?.run.as_ref().filter(|_| !matches!(self.check, Check::Unchecked))
    }

    pub fn ghost(&self) -> Option<&Run> {
        let own = self.best.as_ref().and_then(|(_, run)| run.as_ref()).filter(|_| self.link.claim.is_none());
        self.rival().or(own).filter(|_| self.watching.is_none())
    }
}

pub(super) fn check_the_claim(mut attempt: ResMut<Attempt>) {
    let start = Instant::now();
    while let Check::Pending(replay) = &mut attempt.check
        && start.elapsed() < CHECKING_BUDGET
    {
        match replay.tick() {
            None => {}
            Some(true) => attempt.check = Check::Holds { won: replay.trial.outcome().won },
            Some(false) => attempt.check = Check::Unchecked,
        }
    }
}
