//! Time away: a closed game, a hidden tab or a sleeping laptop all look like a gap in the wall clock.

use bevy::{prelude::*, window::WindowOccluded};

use super::{HistoryBroke, Pace};
use crate::{
    sim::{
        TICKS_PER_SECOND,
        content::Goods,
        farm::{Farm, FarmCommand},
    },
    storage::{save::ticks_between, wall_clock},
};

/// A shorter gap is only a slow frame.
const SHORTEST_GAP: u64 = 2 * TICKS_PER_SECOND as u64;
const WORTH_A_CARD: u64 = 30 * TICKS_PER_SECOND as u64;

#[derive(Resource)]
pub struct Absence {
    /// The wall clock when the farm last ran.
    pub(super) last_seen: u64,
    /// For the card: how many ticks it lasted, and what is waiting.
    pub unread: Option<(u64, Goods)>,
}

impl Absence {
    pub(super) fn catch_up(farm: &mut Farm, ticks: u64) -> Self {
        farm.command(FarmCommand::Away { ticks }).expect("time away is never refused");
        let waiting = farm.units().flat_map(|seen| &seen.unit.ready).flat_map(|job| job.gives.iter());
        Self { last_seen: wall_clock(), unread: (ticks >= WORTH_A_CARD).then(|| (ticks, waiting.collect())) }
    }
}

pub(super) fn notice_hiding(
    mut changes: MessageReader<WindowOccluded>,
    window: Single<&Window>,
    mut occluded: Local<bool>,
    mut pace: ResMut<Pace>,
) {
    *occluded = changes.read().last().map_or(*occluded, |change| change.occluded);
    pace.hidden = *occluded || window.physical_size().min_element() == 0;
}

pub(super) fn notice_absence(
    mut absence: ResMut<Absence>,
    mut farm: ResMut<Farm>,
    pace: Res<Pace>,
    mut was_paused: Local<bool>,
    mut commands: Commands,
) {
    let now = wall_clock();
    let gap = ticks_between(absence.last_seen, now);
    // A paused game seldom runs a frame, so the gap before the one that ends the pause is part of it.
    if std::mem::replace(&mut *was_paused, pace.paused) || pace.paused || (gap < SHORTEST_GAP && !pace.hidden)
    {
        absence.last_seen = now;
    } else if !pace.hidden {
        let unread = absence.unread.take();
        *absence = Absence::catch_up(&mut farm, gap);
        absence.unread = absence.unread.take().or(unread);
        commands.trigger(HistoryBroke);
    }
}
