//! What a helper does in each state, and when it leaves it.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Helper, Rota};
use crate::{
    because,
    fsm::{Check, Countdown, MachineState},
    sim::{
        base::Map,
        content::yard,
        tick::{is_up, ticks},
    },
};

#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Rest(pub Countdown);

#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Fetch;

#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Walk;

#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Work(pub Countdown);

impl MachineState for Fetch {}
impl MachineState for Walk {}

impl MachineState for Rest {
    fn ticks_left(&self, now: u64) -> Option<u64> {
        Some(self.0.left(now))
    }
}

impl MachineState for Work {
    fn ticks_left(&self, now: u64) -> Option<u64> {
        Some(self.0.left(now))
    }
}

pub(super) fn start_resting(rest: &mut Rest, helper: &mut Helper, rota: &mut Rota) {
    (rest.0, helper.tasks_done) = (Countdown::new(rota.now, ticks(yard().helpers.rest_seconds)), 0);
}

pub(super) fn start_work(work: &mut Work, helper: &mut Helper, rota: &mut Rota) {
    work.0 = Countdown::new(rota.now, ticks(yard().helpers.work_seconds));
    helper.tasks_done = helper.tasks_done.saturating_add(1);
}

pub(super) fn is_called(rest: &Rest, helper: &Helper, rota: &Rota) -> impl Check {
    is_up("rest left", rest.0.left(rota.now)).and(has_nothing_to_do(rest, helper, rota).not())
}

pub(super) fn has_nothing_to_do<S>(_: &S, helper: &Helper, rota: &Rota) -> impl Check {
    let tasks = usize::from(rota.task_of(helper).is_some());
    because!(tasks == 0, "{}, tasks due {tasks}", if helper.chore.is_some() { "has a job" } else { "no job" })
}

pub(super) fn is_at_the_barn(_: &Fetch, helper: &Helper, rota: &Rota) -> impl Check {
    because!(helper.at == rota.barn, "barn {:.0}", helper.at.distance(rota.barn))
}

pub(super) fn is_at_its_task(_: &Walk, helper: &Helper, rota: &Rota) -> impl Check {
    let gap = rota.task_of(helper).map(|task| task.at.distance(helper.at));
    because!(gap == Some(0.0), "{}", gap.map_or("no task".into(), |gap| format!("task {gap:.0}")))
}

pub(super) fn has_finished(work: &Work, _: &Helper, rota: &Rota) -> impl Check {
    is_up("work left", work.0.left(rota.now))
}

pub(super) fn is_tired(_: &Work, helper: &Helper, _: &Rota) -> impl Check {
    let (done, basket) = (helper.tasks_done, yard().helpers.basket);
    because!(done >= basket, "tasks done {done}, basket {basket}")
}

pub(super) fn rest(mut resting: Query<&mut Helper, With<Rest>>, rota: Res<Rota>, map: Res<Map>) {
    for mut helper in &mut resting {
        let spot = map.yard().spot(helper.place, rota.now as f64);
        helper.go_to(spot);
    }
}

pub(super) fn fetch(mut fetching: Query<&mut Helper, With<Fetch>>, rota: Res<Rota>) {
    fetching.iter_mut().for_each(|mut helper| helper.go_to(rota.barn));
}

pub(super) fn walk(mut walking: Query<&mut Helper, With<Walk>>, rota: Res<Rota>) {
    for mut helper in &mut walking {
        let goal = rota.task_of(&helper).map_or(helper.at, |task| task.at);
        helper.go_to(goal);
    }
}

pub(super) fn work(mut working: Query<&mut Helper, With<Work>>) {
    working.iter_mut().for_each(|mut helper| helper.step = Vec2::ZERO);
}
