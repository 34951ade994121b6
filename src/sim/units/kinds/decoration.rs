//! Everything else that stands on the farm: stones, chests, ornaments, the stall, defences, the barn.

use super::prelude::*;

#[derive(Component)]
pub struct Decoration {
    /// It does nothing until the player sees to it.
    pub worn_out: bool,
}

machine! {
    pub enum DecorationState as "decoration";
    body: Unit, marked: Decoration, senses: Clock;

    Disable {
        enter: wait;
        => Free if is_unpacked, "placed";
    }
    Free {
        => Gain if needs_attention, "ready, or worn out";
    }
    Gain {
        enter: wait;
        => Disable if is_spent, "cleared";
        => Free if was_tended, "tended";
    }
}

fn needs_attention<S>(_: &S, unit: &Unit, decoration: &Decoration, _: &Clock) -> impl Check {
    let (worn_out, ready) = (decoration.worn_out, unit.ready.len());
    because!(
        worn_out || ready > 0,
        "to collect {ready}, {}",
        if worn_out { "worn out" } else { "not worn out" }
    )
}

fn was_tended(state: &Gain, unit: &Unit, decoration: &Decoration, clock: &Clock) -> impl Check {
    needs_attention(state, unit, decoration, clock).not()
}
