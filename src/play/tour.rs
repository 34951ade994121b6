//! The tour of the Meadow: which step the player is on, and whether they have done it.

use bevy::prelude::*;

use super::{
    Brush, Cue, GameTick, Lens, Listen, MeadowRequest, MeadowSetup, Pace, STEPS, Step, Task, for_each_screen,
};
use crate::{
    fsm::Edge,
    sim::{
        meadow::{Meadow, MeadowCommand, Scenario},
        rabbit::Cuts,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(for_each_screen::<Tour>).add_message::<TourRequest>();
    app.add_systems(GameTick, watch.after(Listen).run_if(resource_exists::<Meadow>));
}

#[derive(Message, Clone, Copy, Debug)]
pub enum TourRequest {
    /// Past the last step, the tour ends.
    GoTo(usize),
    /// In a puzzle there is one cut at a time, and each is tried from the start.
    Cut(&'static Edge, bool),
}

#[derive(Resource, Default)]
pub struct Tour {
    pub index: Option<usize>,
    pub progress: Progress,
    ticks_held: u32,
    /// The player's own meadow, to go back to.
    left: Box<MeadowSetup>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Progress {
    #[default]
    Asked,
    /// A puzzle is running with the player's cut, and this share of it has gone.
    Trying(f32),
    Failed,
    Done,
}

impl Tour {
    pub fn step(&self) -> Option<&'static Step> {
        STEPS.get(self.index?)
    }

    pub fn has_circle(&self) -> bool {
        self.step().is_none_or(|step| step.has_circle)
    }

    /// A step gives the pointer one job, as a finger cannot hover. A puzzle gives it none.
    pub fn has_brush(&self) -> bool {
        self.step().is_none_or(|step| !step.has_circle && !self.is_a_puzzle())
    }

    fn is_a_puzzle(&self) -> bool {
        self.step().is_some_and(|step| matches!(step.task, Task::Solve(_)))
    }
}

fn open(step: &Step, cut: Cuts) -> MeadowRequest {
    MeadowRequest::Open(Box::new(MeadowSetup {
        scenario: Scenario { cut, ..step.scenario() },
        fitted_for: None,
    }))
}

pub(super) fn obey(
    mut requests: MessageReader<TourRequest>,
    (meadow, setup): (Res<Meadow>, Res<MeadowSetup>),
    (mut tour, mut lens, mut pace, mut brush): (ResMut<Tour>, ResMut<Lens>, ResMut<Pace>, ResMut<Brush>),
    mut to_the_meadow: MessageWriter<MeadowRequest>,
) {
    for &request in requests.read() {
        to_the_meadow.write(match (request, tour.step()) {
            (TourRequest::GoTo(index), _) => {
                let step = STEPS.get(index);
                let left = match tour.index {
                    Some(_) => tour.left.clone(),
                    None => Box::new(MeadowSetup { scenario: Scenario::of(&meadow), ..*setup }),
                };
                *tour = Tour { index: step.map(|_| index), left, ..default() };
                *lens = Lens { is_open: true, tab: step.map_or(default(), |step| step.tab), ..default() };
                (*pace, *brush) = default();
                step.map_or_else(|| MeadowRequest::Open(tour.left.clone()), |step| open(step, default()))
            }
            (TourRequest::Cut(edge, is_cut), Some(step)) if tour.is_a_puzzle() => {
                (tour.progress, pace.paused) = (Progress::Asked, false);
                open(step, Cuts::default().with(edge, is_cut))
            }
            (TourRequest::Cut(edge, is_cut), _) => {
                MeadowRequest::Do(MeadowCommand::Cut(meadow.pasture().cut.with(edge, is_cut)))
            }
        });
    }
}

fn watch(
    (meadow, lens): (Res<Meadow>, Res<Lens>),
    mut tour: ResMut<Tour>,
    (mut to_the_meadow, mut cues): (MessageWriter<MeadowRequest>, MessageWriter<Cue>),
) {
    let Some(step) = tour.step().filter(|_| !matches!(tour.progress, Progress::Done | Progress::Failed))
    else {
        return;
    };
    let (tick, lasts) = (meadow.pasture().tick, meadow.planned_ticks());
    tour.progress = match step.task {
        Task::PickAnArrow if lens.picked.is_some() => Progress::Done,
        Task::PickAnArrow => Progress::Asked,
        Task::Do(test, ticks) => {
            tour.ticks_held = if test(&meadow) { tour.ticks_held + 1 } else { 0 };
            if tour.ticks_held >= ticks { Progress::Done } else { Progress::Asked }
        }
        // Until something is cut, it shows what happens with nothing cut, over and over.
        Task::Solve(_) if meadow.pasture().cut.is_empty() => {
            to_the_meadow.write_batch((tick == lasts).then(|| open(step, default())));
            Progress::Asked
        }
        Task::Solve(_) if tick < lasts => Progress::Trying(tick as f32 / lasts as f32),
        Task::Solve(test) if test(&meadow) => Progress::Done,
        Task::Solve(_) => Progress::Failed,
    };
    cues.write_batch((tour.progress == Progress::Done).then_some(Cue("unlock")));
}
