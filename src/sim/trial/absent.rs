//! Rabbits that are off the field for a while: still underground, swimming back, or turned away from a pen.

use bevy::prelude::*;

use super::{Ground, Stage};
use crate::sim::{
    base::{
        Clock, Report, Reports, creature,
        map::{middle_of, tile_at},
    },
    rabbit::{Flee, RabbitState, Wander},
    raid::Raider,
    tick::{after, ticks},
};

const SWIM_SPEED: f32 = 55.0;
const SHORTEST_SWIM_SECONDS: f32 = 2.0;
/// One that runs into water goes this much further before it turns.
const PLUNGE: f32 = 20.0;

pub struct Absence {
    /// As it will come back.
    pub rabbit: Raider,
    pub since: u64,
    pub until: u64,
    /// Where it fell in, if it is swimming.
    pub swims_from: Option<Vec2>,
}

#[derive(Resource, Deref, DerefMut)]
pub struct Absent {
    #[deref]
    all: Vec<Absence>,
    /// By id: where each last stood that was not water, and the last tile that was not a bridge either.
    footings: Vec<(Vec2, Vec2)>,
}

impl Absent {
    pub(super) fn at_the_start(stage: &Stage) -> Self {
        let wait = |(letter, rabbit): &(_, Raider)| {
            let herd = stage.course.herd(*letter);
            let pour = if herd.after > 0.0 { (herd.count as f32 / 15.0).min(8.0) } else { 0.0 };
            let until = ticks(herd.after + pour * (rabbit.id % herd.count) as f32 / herd.count as f32).into();
            Absence { rabbit: rabbit.clone(), since: 0, until, swims_from: None }
        };
        let footings = stage.entrants.iter().map(|(_, rabbit)| (rabbit.at, rabbit.at)).collect();
        Self { all: stage.entrants.iter().map(wait).collect(), footings }
    }
}

/// Only a fleeing rabbit falls in. Any other turns back at the brink.
pub(super) fn keep_to_dry_land(
    mut rabbits: Query<(Entity, &mut Raider, Has<Flee>)>,
    (stage, clock): (Res<Stage>, Res<Clock>),
    (mut absent, mut reports): (ResMut<Absent>, ResMut<Reports>),
    mut commands: Commands,
) {
    let (chart, now) = (&stage.course.chart, clock.daylight);
    if !chart.has(Ground::Water) {
        return;
    }
    for (entity, mut rabbit, flees) in &mut rabbits {
        let (dry, bank) = &mut absent.footings[rabbit.id as usize];
        match chart.ground(tile_at(rabbit.at)) {
            Ground::Water if flees => {
                let (at, field) = (*bank, chart.map.field());
                let from = field.wrap(rabbit.at + rabbit.heading * PLUNGE);
                let until = after(now, (field.distance(from, at) / SWIM_SPEED).max(SHORTEST_SWIM_SECONDS));
                let mut ashore = Raider { at, pace: 0.0, ..rabbit.clone() };
                if stage.course.herd(stage.herd_of(&rabbit)).mood == super::course::Mood::Calm {
                    ashore.nature.home = at;
                }
                absent.push(Absence { rabbit: ashore, since: now, until, swims_from: Some(from) });
                reports.push(Report::Splash { at: from });
                commands.entity(entity).despawn();
            }
            Ground::Water => (rabbit.at, rabbit.heading, rabbit.pace) = (*dry, -rabbit.heading, 0.0),
            Ground::Bridge => *dry = rabbit.at,
            _ => (*dry, *bank) = (rabbit.at, rabbit.at.lerp(middle_of(tile_at(rabbit.at)), 0.6)),
        }
    }
}

pub(super) fn bring_back(absent: ResMut<Absent>, clock: Res<Clock>, mut commands: Commands) {
    let Absent { all, footings } = absent.into_inner();
    for Absence { rabbit, .. } in all.extract_if(.., |absence| absence.until <= clock.daylight) {
        footings[rabbit.id as usize] = (rabbit.at, rabbit.at);
        let state = RabbitState::Wander(Wander::out_of_step(rabbit.id, 0));
        commands.queue(creature::spawn(rabbit, state));
    }
}
