//! Keeping the score: who is penned, what has slipped, and when it is over.

use bevy::prelude::*;
use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64;

use super::{Absence, Absent, Course, Ground, Medal, Stage};
use crate::sim::{
    base::{Clock, Identity, Place, Report, Reports},
    king::{Feast, KING, King},
    rabbit::Flee,
    raid::{Grounds, Raider, herd_penned, lets_in, streak},
    tick::after,
};

/// How long one that is turned away takes to get back to where it started.
const RETURN_SECONDS: f32 = 0.7;

#[derive(Resource, Clone, Debug, Default)]
pub struct Score {
    pub penned: u32,
    pub needed: u32,
    pub slips: u32,
    /// The shoves that the King can still take.
    pub crowns: u32,
    pub ending: Option<Ending>,
    /// Of every creature's place in every tick so far.
    pub(super) hash: u64,
    pub(super) combo: (u64, u32),
    last_slip: Option<Ending>,
    doors_busy: Vec<f32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    Won,
    OutOfTime,
    BedsEaten,
    WrongPen,
    PumpkinBitten,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Outcome {
    pub won: bool,
    pub ticks: u32,
    pub penned: u32,
    pub slips: u32,
    pub medal: Option<Medal>,
    pub ending: Option<Ending>,
    pub hash: String,
}

impl Score {
    pub(super) fn new(course: &Course) -> Self {
        let crowns = if course.chart.has(Ground::King) { KING.shoves } else { 0 };
        Self { needed: course.needed(), crowns, doors_busy: vec![0.0; course.chart.pens.len()], ..default() }
    }

    pub(super) fn outcome(&self, course: &Course, ticks: u32) -> Outcome {
        let &Self { penned, slips, ending, hash, .. } = self;
        let won = ending == Some(Ending::Won);
        let medal = course.medals.medal_for(ticks).filter(|_| won);
        Outcome { won, ticks, penned, slips, medal, ending, hash: format!("{hash:016x}") }
    }

    fn slip(&mut self, cause: Ending) {
        (self.slips, self.last_slip) = (self.slips + 1, Some(cause));
    }
}

pub(super) fn count_bites(
    mut grounds: ResMut<Grounds>,
    (mut stage, mut score, mut reports): (ResMut<Stage>, ResMut<Score>, ResMut<Reports>),
) {
    // Two can sit down to one bed in the same tick.
    let mut bitten: Vec<_> = grounds.bites.drain(..).map(|(_, food)| food.slot).collect();
    bitten.sort_unstable();
    bitten.dedup();
    for slot in bitten {
        let Some(bed) = stage.beds.get_mut(slot as usize) else { continue };
        bed.eaten += 1.0 / grounds.usual_rules().bites as f32;
        if bed.eaten >= 1.0 {
            score.slip(Ending::BedsEaten);
            reports.push(Report::CropEaten { at: bed.at });
        }
    }
}

pub(super) fn watch_the_king(
    king: Single<(&King, Option<&mut Feast>)>,
    stage: Res<Stage>,
    (mut score, mut reports): (ResMut<Score>, ResMut<Reports>),
) {
    let (king, feast) = king.into_inner();
    score.crowns = KING.shoves.saturating_sub(king.shoves);
    if feast.is_some_and(|mut feast| feast.chew(1.0)) {
        score.slip(Ending::PumpkinBitten);
        reports.extend(stage.pumpkin.map(|at| Report::PumpkinBitten { at }));
    }
}

pub(super) fn pen_rabbits(
    rabbits: Query<(Entity, &Raider, Has<Flee>)>,
    (grounds, stage, clock): (Res<Grounds>, Res<Stage>, Res<Clock>),
    (mut score, mut absent, mut reports): (ResMut<Score>, ResMut<Absent>, ResMut<Reports>),
    mut commands: Commands,
) {
    let (course, now) = (&stage.course, clock.daylight);
    reports.extend(herd_penned(score.combo, now));
    score.doors_busy.iter_mut().for_each(|ticks| *ticks = (*ticks - 1.0).max(0.0));
    let at_a_way_in = |(entity, rabbit, flees): (_, &Raider, bool)| {
        let door = grounds.doorstep_at(rabbit.at).filter(|_| flees);
        (door.is_some() || grounds.is_in_a_tunnel(rabbit.at)).then(|| (entity, rabbit.clone(), door))
    };
    let mut queue: Vec<_> = rabbits.iter().filter_map(at_a_way_in).collect();
    queue.sort_unstable_by_key(|(_, rabbit, _)| rabbit.id);
    for (entity, Raider { id, at, nature, .. }, door) in queue {
        if door.is_some_and(|door| !lets_in(&mut score.doors_busy[door], course.rules.door_rate, &nature)) {
            continue;
        }
        let ((letter, start), looks) = (&stage.entrants[id as usize], nature.looks());
        if course.takes(door.map(|door| &course.chart.pens[door]), *letter) {
            let combo = streak(score.combo, now);
            (score.penned, score.combo) = (score.penned + 1, (now, combo + 1));
            reports.push(Report::Penned { at, looks, combo });
        } else {
            let until = after(now, RETURN_SECONDS);
            absent.push(Absence { rabbit: start.clone(), since: now, until, swims_from: None });
            score.slip(Ending::WrongPen);
            reports.push(Report::TurnedAway { at, to: start.at, looks });
        }
        commands.entity(entity).despawn();
    }
}

pub(super) fn judge(
    creatures: Query<(&Identity, &Place)>,
    (stage, clock): (Res<Stage>, Res<Clock>),
    mut score: ResMut<Score>,
) {
    // A sum, so that the order of the query does not matter. Adding 0 turns -0 into 0.
    let places = creatures.iter().fold(0_u64, |sum, (identity, place)| {
        let words = [identity.id, (place.at.x + 0.0).to_bits(), (place.at.y + 0.0).to_bits()];
        sum.wrapping_add(xxh3_64(words.map(u32::to_le_bytes).as_flattened()))
    });
    score.hash = xxh3_64([score.hash, places, score.penned.into()].map(u64::to_le_bytes).as_flattened());
    score.ending = match () {
        () if score.slips > stage.course.rules.slips => score.last_slip,
        () if score.penned >= score.needed && score.crowns == 0 => Some(Ending::Won),
        () if clock.tick >= stage.course.limit().into() => Some(Ending::OutOfTime),
        () => None,
    };
}
