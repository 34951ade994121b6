//! The county fair: the standings through the year, and the judging at its end.

pub mod exhibits;
mod standings;

use std::ops::RangeInclusive;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
pub use standings::{Points, Standings, points_as_favourite};

use super::{
    base::{Clock, Estate, Report, Reports, Turn, take_turns},
    content::{Deed, Good, Id, Rival, fair, raids},
    helper::Helper,
    raid::{Pumpkin, RaidState},
    tick::Tick,
};
use crate::fsm::Phase;

pub(super) fn plugin(app: &mut App) {
    take_turns::<Fair>(app);
    app.add_systems(Tick, judge.run_if(is_due).in_set(Turn::of::<Fair>(Phase::Settle)));
}

#[derive(Resource, Clone, Debug, Serialize, Deserialize)]
pub struct Fair {
    /// The year whose fair is next, from 1.
    pub year: u32,
    pub exhibits: Vec<Id<Good>>,
    /// Points for a farm that joined this year when it was under way.
    pub head_start: u32,
    /// The player's place at each fair so far.
    pub places: Vec<u32>,
    /// Until the player has seen it.
    pub verdict: Option<Verdict>,
}

/// A fair as it was judged.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Verdict {
    pub year: u32,
    pub standings: Standings,
    pub pumpkin_grams: u32,
    pub exhibits: Vec<Id<Good>>,
}

impl Default for Fair {
    fn default() -> Self {
        Self { year: 1, exhibits: Vec::new(), head_start: 0, places: Vec::new(), verdict: None }
    }
}

impl Fair {
    /// The days that count. The last is the fair's own.
    pub fn days(&self) -> RangeInclusive<u32> {
        let length = raids().day.fair_day;
        (self.year - 1) * length + 1..=self.year * length
    }

    /// The stakes rise each year, for the rivals and for the last night.
    fn keenness(&self) -> f32 {
        1.0 + fair().rivals.keener_each_year * (self.year.min(raids().day.hardest_year) - 1) as f32
    }

    pub fn last_night_star(&self) -> f32 {
        fair().last_night_star * self.keenness()
    }

    pub(super) fn is_possible(&self, clock: &Clock) -> bool {
        let places = 1..=Id::<Rival>::all().len() as u32 + 1;
        let verdict_fits = |verdict: &Verdict| {
            verdict.exhibits.len() <= 10 && verdict.standings.rivals.len() < *places.end() as usize
        };
        (clock.year().saturating_sub(1).max(1)..=clock.year() + 1).contains(&self.year)
            && self.exhibits.len() <= 10
            && self.places.iter().all(|place| places.contains(place))
            && self.verdict.as_ref().is_none_or(verdict_fits)
    }
}

/// When its raid ends, or the next morning if there was none.
fn is_due(fair: Res<Fair>, clock: Res<Clock>, state: Res<RaidState>) -> bool {
    let last_day = *fair.days().end();
    state.raid.is_none() && (state.raided_on >= last_day || clock.day() > last_day)
}

/// The pumpkin and the exhibits stay at the fair, and the next year starts from a seedling.
fn judge(
    helpers: Query<&Helper>,
    clock: Res<Clock>,
    (mut fair, mut state, mut estate): (ResMut<Fair>, ResMut<RaidState>, ResMut<Estate>),
    mut reports: ResMut<Reports>,
) {
    let standings =
        Standings::of(&fair, &clock, &state, &estate, helpers.iter().find(|helper| helper.is_favourite));
    fair.places.push(standings.place());
    let (year, exhibits) = (fair.year, std::mem::take(&mut fair.exhibits));
    fair.verdict = Some(Verdict { year, standings, pumpkin_grams: state.pumpkin.grams, exhibits });
    let cared_on = state.pumpkin.cared_on.map(|day| day.min(*fair.days().end()));
    state.pumpkin = Pumpkin { grams: raids().pumpkin.first_grams, cared_on, ..default() };
    (fair.year, fair.head_start) = (year + 1, 0);
    estate.records.note(Deed::Fair);
    reports.push(Report::Fair);
}
