//! Everything else that stands on the farm: stones, chests, ornaments, the stall, defences, the barn.

use super::prelude::*;
use crate::sim::{content::Role, farm::Job};

#[derive(Component)]
pub struct Decoration;

machine! {
    pub enum DecorationState as "decoration";
    body: Unit, marked: Decoration, senses: Clock;

    Disable {
        enter: wait;
        => Free if is_unpacked, "placed";
    }
    Free {
        enter: start_gift;
        => Gain if needs_attention, "ready, or worn out";
    }
    Gain {
        enter: wait;
        => Disable if is_spent, "cleared";
        => Free if was_tended, "tended";
    }
}

fn start_gift(_: &mut Free, unit: &mut Unit, _: &mut Clock) {
    if unit.is(Role::Ornament) && unit.job().is_none() {
        unit.queue.extend(unit.design.task.as_ref().map(Job::doing));
    }
}

fn needs_attention<S>(_: &S, unit: &Unit, _: &Clock) -> bool {
    unit.worn_out || !unit.ready.is_empty()
}

fn was_tended(state: &Gain, unit: &Unit, clock: &Clock) -> bool {
    !needs_attention(state, unit, clock)
}
