//! Time away.

use crate::sim::{
    base::{Clock, END_OF_TIME},
    tick::{Engine, TICKS_PER_SECOND},
    units::{AnyState, Status},
};

/// Longer absences count as this long. Every timer is over well before.
const LONGEST_ABSENCE: u64 = 100 * 366 * 24 * 3600 * TICKS_PER_SECOND as u64;

/// Runs the ordinary tick, but only at the moments when something can happen. Nothing restarts without
/// the player, so the cost follows the number of timers and not the time.
pub(super) fn skip(engine: &mut Engine, ticks: u64) {
    let mut states = engine.world.query::<AnyState>();
    let mut clock = engine.world.resource_mut::<Clock>();
    let until = (clock.now + ticks.min(LONGEST_ABSENCE)).min(END_OF_TIME);
    clock.away = true;
    while engine.world.resource::<Clock>().now < until {
        engine.tick();
        let &Clock { now, stirred, .. } = engine.world.resource();
        if !stirred && engine.transitions().is_empty() {
            let deadlines = states.iter(&engine.world).filter_map(|state| Status::from(state).countdown);
            let next = deadlines.map(|countdown| countdown.ends_at).filter(|&end| end > now).min();
            engine.world.resource_mut::<Clock>().now = next.map_or(until, |end| until.min(end - 1));
        }
    }
    engine.world.resource_mut::<Clock>().away = false;
}
