//! A machine: built once, then it works through a queue.

use super::prelude::*;

#[derive(Component)]
pub struct Workshop;

machine! {
    pub enum WorkshopState as "machine";
    body: Unit, marked: Workshop, senses: Clock;

    Disable {
        enter: wait;
        => Building if is_unpacked, "unpacked";
    }
    Building {
        enter: wait;
        => Free if has_waited, "built";
    }
    Free {
        => Baking if has_job, "work queued";
    }
    Baking {
        => Gain if is_idle, "every slot done";
    }
    Gain {
        => Baking if has_job, "more queued";
        => Free if is_empty, "collected";
    }
}

/// Goods can be taken while it works, so there may be none left by the time that it stops.
fn is_idle(state: &Baking, unit: &Unit, clock: &Clock) -> impl Check {
    has_job(state, unit, clock).not()
}
