//! The conditions that several kinds share.

use crate::sim::{
    base::Clock,
    units::{Disable, Unit, states::has_waited},
};

pub fn is_unpacked(state: &Disable, unit: &Unit, clock: &Clock) -> bool {
    has_waited(state, unit, clock) && !unit.is_spent()
}

pub fn has_job<S>(_: &S, unit: &Unit, _: &Clock) -> bool {
    !unit.queue.is_empty()
}

/// Every job is done, and something is left to collect.
pub fn is_finished<S>(_: &S, unit: &Unit, _: &Clock) -> bool {
    unit.queue.is_empty() && !unit.ready.is_empty()
}

pub fn is_empty<S>(_: &S, unit: &Unit, _: &Clock) -> bool {
    unit.job().is_none()
}

pub fn is_spent<S>(_: &S, unit: &Unit, _: &Clock) -> bool {
    unit.is_spent()
}
