//! The conditions that several kinds share.

use crate::{
    because,
    fsm::{Because, Check},
    sim::{
        base::Clock,
        units::{Disable, Unit, states::has_waited},
    },
};

pub fn is_unpacked(state: &Disable, unit: &Unit, clock: &Clock) -> impl Check {
    has_waited(state, unit, clock).and(is_spent(state, unit, clock).not())
}

pub fn has_job<S>(_: &S, unit: &Unit, _: &Clock) -> impl Check {
    because!(!unit.queue.is_empty(), "jobs to do {}", unit.queue.len())
}

pub fn has_goods<S>(_: &S, unit: &Unit, _: &Clock) -> impl Check {
    because!(!unit.ready.is_empty(), "to collect {}", unit.ready.len())
}

/// Every job is done, and something is left to collect.
pub fn is_finished<S>(state: &S, unit: &Unit, clock: &Clock) -> impl Check {
    has_job(state, unit, clock).not().and(has_goods(state, unit, clock))
}

pub fn is_empty<S>(state: &S, unit: &Unit, clock: &Clock) -> impl Check {
    has_job(state, unit, clock).not().and(has_goods(state, unit, clock).not())
}

pub fn is_spent<S>(_: &S, unit: &Unit, _: &Clock) -> impl Check {
    Because(unit.is_spent(), || match unit.design.lifespan() {
        Some(lifespan) => format!("harvests {} of {lifespan}", unit.harvests),
        None => "it lasts for ever".into(),
    })
}
