//! The record of which edges were taken.

use bevy::{
    ecs::schedule::{InternedScheduleLabel, ScheduleLabel},
    platform::collections::HashMap,
    prelude::*,
};

use super::{Edge, Phase};

/// Room is kept for this many transitions. A new crowd's first look makes many more, once.
pub(super) const USUAL_MOST: usize = 1024;

/// The report of one edge taken.
#[derive(Message, Clone, Copy, Debug)]
pub struct Transition {
    pub entity: Entity,
    pub id: u32,
    pub edge: &'static Edge,
}

#[derive(Resource, Default)]
pub struct Journal(HashMap<InternedScheduleLabel, Vec<Transition>>);

impl Journal {
    /// The transitions of a schedule's latest run, in id order for each machine.
    pub fn of(&self, schedule: impl ScheduleLabel) -> &[Transition] {
        self.0.get(&schedule.intern()).map_or(&[], Vec::as_slice)
    }

    pub(super) fn page(&mut self, schedule: InternedScheduleLabel) -> &mut Vec<Transition> {
        self.0.entry(schedule).or_default()
    }
}

/// The machines of one schedule share a page, which is wiped once in each run.
pub(super) fn open_page(app: &mut App, schedule: InternedScheduleLabel) {
    if app.world_mut().get_resource_or_init::<Journal>().0.insert(schedule, Vec::new()).is_none() {
        let wipe = move |mut journal: ResMut<Journal>| {
            let page = journal.page(schedule);
            page.clear();
            page.shrink_to(USUAL_MOST);
        };
        app.add_systems(schedule, wipe.in_set(Phase::Decide));
    }
}
