//! The trial on screen: opening it, running its clock, and keeping its medal.

use bevy::prelude::*;

use super::{
    Attempt, Attention, Cabinet, Cue, GameTick, Heat, HistoryBroke, Listen, Notice, Pace, Panel, Screen,
    Selection, Tool,
};
use crate::{
    sim::{
        Simulation,
        base::Report,
        raid::Herding,
        trial::{Input, Link, Medal, Run, Trial},
    },
    storage::{Best, Medals},
};

/// A new field takes this long to find its place between the panels, and meanwhile slides under the pointer.
const SETTLING_FRAMES: u32 = 5;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<TrialRequest>().init_resource::<Arriving>();
    app.add_systems(OnEnter(Screen::Trial), let_in).add_systems(OnExit(Screen::Trial), let_out);
    app.add_systems(GameTick, tick.before(Listen).run_if(resource_exists::<Trial>));
}

#[derive(Message, Clone, Debug)]
pub enum TrialRequest {
    Open(Link),
    OpenTodays,
    Next,
    Restart,
    Watch(Run),
    Start,
    Circle(Option<Vec2>),
    /// The tool in this place of the trial's list.
    Use(usize, Vec2),
}

/// The attempt that begins when the screen changes.
#[derive(Resource, Default)]
pub(super) struct Arriving(pub Option<Attempt>);

fn let_in(mut arriving: ResMut<Arriving>, cabinet: Res<Cabinet>, mut commands: Commands) {
    if let Some(mut attempt) = arriving.0.take() {
        commands.insert_resource(begin(&mut attempt, &cabinet));
        commands.insert_resource(attempt);
    }
}

fn let_out(mut commands: Commands) {
    commands.remove_resource::<Trial>();
    commands.remove_resource::<Attempt>();
}

fn begin(attempt: &mut Attempt, cabinet: &Cabinet) -> Trial {
    let best = attempt.medal_key().and_then(|key| cabinet.get(&key));
    (attempt.best, attempt.watching) = (best.map(|best| (best.ticks, best.run())), None);
    attempt.heat = Heat::Waiting { was_clear: false };
    Trial::new(attempt.link.course.clone())
}

fn tick(mut trial: ResMut<Trial>, attempt: Res<Attempt>, (panel, attention): (Res<Panel>, Res<Attention>)) {
    match &attempt.watching {
        _ if attempt.heat != Heat::Running || *panel != Panel::None => trial.hold(),
        Some(run) => drop(trial.follow(run)),
        None if *attention == Attention::Elsewhere => trial.hold(),
        None => trial.tick(),
    }
}

/// A file may finish opening after the player has gone on to the farm, which it must not close.
pub(super) fn open(
    mut requests: MessageReader<TrialRequest>,
    (attempt, screen): (Option<Res<Attempt>>, Res<State<Screen>>),
    (mut arriving, mut next_screen, mut panel): (ResMut<Arriving>, ResMut<NextState<Screen>>, ResMut<Panel>),
) {
    for request in requests.read().filter(|_| *screen.get() != Screen::Farm) {
        arriving.0 = match request {
            TrialRequest::Open(link) => Some(Attempt::new(link.clone())),
            TrialRequest::OpenTodays => Some(Attempt::today()),
            TrialRequest::Next => attempt.as_ref().and_then(|attempt| attempt.next_trial()).map(Attempt::new),
            _ => continue,
        };
        if arriving.0.is_some() { next_screen.set(Screen::Trial) } else { *panel = Panel::Trials }
    }
}

pub(super) fn obey(
    mut requests: MessageReader<TrialRequest>,
    (mut trial, mut attempt, cabinet): (ResMut<Trial>, ResMut<Attempt>, Res<Cabinet>),
    (mut panel, mut pace, mut selection, mut tool): (
        ResMut<Panel>,
        ResMut<Pace>,
        ResMut<Selection>,
        ResMut<Tool>,
    ),
    (mut commands, mut frames): (Commands, Local<u32>),
) {
    *frames = if attempt.is_added() { 0 } else { frames.saturating_add(1) };
    for request in requests.read() {
        let starts = match *request {
            TrialRequest::Restart | TrialRequest::Watch(_) => {
                *trial = begin(&mut attempt, &cabinet);
                (*panel, pace.paused, selection.0, *tool) = default();
                commands.trigger(HistoryBroke);
                attempt.watching =
                    if let TrialRequest::Watch(run) = request { Some(run.clone()) } else { None };
                attempt.watching.is_some()
            }
            TrialRequest::Circle(at) => {
                attempt.circle = at;
                trial.steer(Input::new(at, None));
                let touches = attempt.touches_a_creature(&trial);
                let Heat::Waiting { was_clear } = &mut attempt.heat else { continue };
                std::mem::replace(was_clear, at.is_some() && !touches && *frames > SETTLING_FRAMES) && touches
            }
            TrialRequest::Use(place, at) => {
                let is_ready = |&tool| trial.tools().readiness(tool, trial.ticks().into()) >= 1.0;
                let works = trial.course().tools.get(place).is_some_and(is_ready);
                if works {
                    trial.steer(Input::new(Some(at), Some(place as u8)));
                }
                works
            }
            TrialRequest::Start => true,
            TrialRequest::Open(_) | TrialRequest::OpenTodays | TrialRequest::Next => false,
        };
        if starts && matches!(attempt.heat, Heat::Waiting { .. }) {
            attempt.heat = Heat::Running;
        }
    }
}

pub(super) fn keep_score(
    (mut trial, mut attempt, mut cabinet): (ResMut<Trial>, ResMut<Attempt>, ResMut<Cabinet>),
    time: Res<Time<Real>>,
    (mut reports, mut cues, mut notices): (MessageWriter<Report>, MessageWriter<Cue>, MessageWriter<Notice>),
) {
    reports.write_batch(trial.take_reports());
    let has_run_out = attempt.watching.as_ref().is_some_and(|run| run.input_at(trial.ticks()).is_none());
    match &mut attempt.heat {
        Heat::Over { seconds } => *seconds += time.delta_secs(),
        Heat::Running if trial.is_over() || has_run_out => {
            attempt.heat = Heat::Over { seconds: 0.0 };
            let outcome = trial.outcome();
            reports.write_batch(outcome.won.then_some(Report::HerdPenned(outcome.penned.max(20))));
            cues.write(Cue(match outcome.medal {
                Some(Medal::Gold) => "cheer",
                Some(_) => "star_won",
                None => "star_lost",
            }));
            let key = attempt.medal_key().filter(|_| attempt.watching.is_none());
            if let Some((key, medal)) = key.zip(outcome.medal) {
                let best = Best::new(medal, outcome.ticks, trial.claim().run.as_ref());
                notices.write_batch(cabinet.add(Medals::of(&key, best)));
            }
        }
        _ => {}
    }
}
