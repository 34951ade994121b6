//! What the lens remembers. Every list here is bounded.

use std::collections::VecDeque;

use bevy::prelude::*;

use crate::{
    fsm::{Edge, Reading, StateEnum, Transition},
    play::{Frame, GameTick, HistoryBroke, Lens, Listen, Selection, Watched},
    sim::{TICKS_PER_SECOND, rabbit::RabbitState},
};

/// Everyone's latest transitions are noted, so that the lens can explain what happened before it was opened.
const RECENT: usize = 4096;
/// A tick with more than this is a crowd's. Noting it would cost time, and would soon be pushed out.
const BUSY: usize = 256;
const HISTORY: usize = 6;
const TRAFFIC_SAMPLE: usize = 128;
pub(super) const SAMPLE_TICKS: u64 = 15;
/// Ten minutes of samples.
const SAMPLES: usize = 2400;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Record>().add_systems(GameTick, record_tick.in_set(Listen));
    app.add_systems(Update, follow_selection.in_set(Frame::React));
    app.add_observer(|_: On<HistoryBroke>, mut record: ResMut<Record>| *record = default());
}

#[derive(Resource, Default)]
pub struct Record {
    pub(super) tick: u64,
    /// The one that is being watched. Two warrens may have the same entity, but not with the same id.
    subject: Option<(Entity, u32)>,
    recent: VecDeque<(u64, Transition)>,
    /// Nothing after these ticks is missing from `recent`, and from `history`.
    recent_since: u64,
    watched_since: u64,
    /// The subject's transitions, oldest first.
    pub history: VecDeque<(u64, &'static Edge)>,
    /// The tick, and the rabbits in each state.
    pub census: VecDeque<(u64, [usize; 4])>,
    /// Transitions a second along each of the rabbit's edges, smoothed.
    pub(super) traffic: [f32; 8],
}

fn subject_of(change: &Transition) -> (Entity, u32) {
    (change.entity, change.id)
}

fn push_bounded<T>(list: &mut VecDeque<T>, item: T, most: usize) {
    if list.len() == most {
        list.pop_front();
    }
    list.push_back(item);
}

impl Record {
    pub fn watch(&mut self, subject: Option<(Entity, &Reading)>) {
        let subject = subject.map(|(entity, reading)| (entity, reading.id));
        if std::mem::replace(&mut self.subject, subject) == subject {
            return;
        }
        (self.history, self.watched_since) = (VecDeque::new(), self.recent_since);
        for &(tick, change) in self
            .recent
            .iter()
            .filter(|(tick, change)| *tick > self.recent_since && Some(subject_of(change)) == subject)
        {
            push_bounded(&mut self.history, (tick, change.edge), HISTORY);
        }
    }

    /// The tick after which the history lacks nothing, unless it is full anyway.
    pub fn history_start(&self) -> Option<u64> {
        (self.history.len() < HISTORY).then_some(self.watched_since)
    }

    /// Takes in one tick. `census` is given only while the lens is open on a meadow.
    pub fn note(&mut self, transitions: &[Transition], census: Option<impl FnOnce() -> [usize; 4]>) {
        self.tick += 1;
        if transitions.len() > BUSY {
            self.recent_since = self.tick;
        } else {
            self.recent.extend(transitions.iter().map(|&change| (self.tick, change)));
            let surplus = self.recent.len().saturating_sub(RECENT);
            let dropped = self.recent.drain(..surplus).next_back();
            self.recent_since = self.recent_since.max(dropped.map_or(0, |(tick, _)| tick));
        }
        if let Some(change) =
            self.subject.and_then(|subject| transitions.iter().find(|change| subject_of(change) == subject))
        {
            push_bounded(&mut self.history, (self.tick, change.edge), HISTORY);
        }
        let Some(census) = census else { return };
        if self.tick.is_multiple_of(SAMPLE_TICKS) {
            push_bounded(&mut self.census, (self.tick, census()), SAMPLES);
        }
        // Each transition adds to its edge, and fades over about two seconds.
        let fade = 0.5 / TICKS_PER_SECOND as f32;
        self.traffic.iter_mut().for_each(|rate| *rate *= 1.0 - fade);
        // In a crowd, an even sample stands for the rest.
        let stride = transitions.len() / TRAFFIC_SAMPLE + 1;
        for change in transitions.iter().step_by(stride) {
            let is_this_one = |edge: &Edge| edge.from == change.edge.from && edge.to == change.edge.to;
            if let Some(index) = RabbitState::DIAGRAM.edges.iter().position(is_this_one) {
                self.traffic[index] += 0.5 * stride as f32;
            }
        }
    }
}

fn record_tick(mut record: ResMut<Record>, watched: Watched, lens: Res<Lens>) {
    if let Some(simulation) = watched.simulation() {
        let meadow = watched.meadow.as_ref().filter(|_| lens.is_open);
        record.note(simulation.transitions(), meadow.map(|meadow| || meadow.census()));
    }
}

fn follow_selection(mut record: ResMut<Record>, selection: Res<Selection>, watched: Watched) {
    let reading = selection.0.and_then(|subject| watched.simulation()?.read(subject));
    record.watch(selection.0.map(|subject| subject.entity).zip(reading.as_ref()));
}
