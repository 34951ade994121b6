//! What the lens remembers. Every list here is bounded.

use std::collections::VecDeque;

use bevy::prelude::*;

use super::Lens;
use crate::{
    game::{AskMeadow, Frame, GameTick, Listen, Screen, Watched},
    input::Selection,
    sim::{
        TICKS_PER_SECOND,
        fsm::{Edge, Reading, States, Transition},
        rabbit::RabbitState,
    },
};

/// Everyone's transitions are noted while a tick has no more than this, so that the lens can explain
/// what happened before it was opened.
const FEW: usize = 16;
const RECENT: usize = 2048;
const HISTORY: usize = 6;
const TRAFFIC_SAMPLE: usize = 128;
pub(super) const SAMPLE_TICKS: u64 = 15;
/// Ten minutes of samples.
const SAMPLES: usize = 2400;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Record>().add_systems(GameTick, record_tick.in_set(Listen));
    app.add_systems(Update, follow_selection.in_set(Frame::React));
}

#[derive(Resource, Default)]
pub struct Record {
    pub(super) tick: u64,
    /// The machine's name, and the id of the one that is being watched.
    subject: Option<(&'static str, u32)>,
    recent: VecDeque<(u64, Transition)>,
    /// The subject's transitions, oldest first.
    pub history: VecDeque<(u64, &'static Edge)>,
    /// The tick, and the rabbits in each state.
    pub census: VecDeque<(u64, [usize; 4])>,
    /// Transitions a second along each of the rabbit's edges, smoothed.
    pub(super) traffic: [f32; 8],
}

fn subject_of(change: &Transition) -> (&'static str, u32) {
    (change.edge.machine, change.id)
}

fn push_bounded<T>(list: &mut VecDeque<T>, item: T, most: usize) {
    if list.len() == most {
        list.pop_front();
    }
    list.push_back(item);
}

impl Record {
    pub fn watch(&mut self, reading: Option<&Reading>) {
        let subject = reading.map(|reading| (reading.diagram.name, reading.id));
        if std::mem::replace(&mut self.subject, subject) == subject {
            return;
        }
        self.history.clear();
        for &(tick, change) in self.recent.iter().filter(|(_, change)| Some(subject_of(change)) == subject) {
            push_bounded(&mut self.history, (tick, change.edge), HISTORY);
        }
    }

    /// Takes in one tick. `census` is given only while the lens is open on a meadow.
    pub fn note(&mut self, transitions: &[Transition], census: Option<impl FnOnce() -> [usize; 4]>) {
        self.tick += 1;
        if transitions.len() <= FEW {
            transitions
                .iter()
                .for_each(|&change| push_bounded(&mut self.recent, (self.tick, change), RECENT));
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

fn follow_selection(
    mut record: ResMut<Record>,
    mut selection: ResMut<Selection>,
    (screen, watched): (Res<State<Screen>>, Watched),
    mut asks: MessageReader<AskMeadow>,
) {
    let meadows_opened = asks.read().filter(|ask| matches!(ask, AskMeadow::Open(_))).count();
    if screen.is_changed() || meadows_opened > 0 {
        (*record, selection.0) = default();
    }
    record.watch(selection.0.and_then(|subject| watched.simulation()?.read(subject)).as_ref());
}
