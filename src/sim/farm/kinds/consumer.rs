//! The order board and the lay-by: goods leave, coins come back.

use super::prelude::*;

#[derive(Component)]
pub struct Consumer;

machine! {
    pub enum ConsumerState as "consumer";
    body: Unit, marked: Consumer, senses: Clock;

    Disable {
        enter: wait;
        => Free if is_unpacked, "opened";
    }
    Free {
        => Mature if is_expecting, "a vehicle set out";
    }
    Mature {
        => Hungry if has_buyer, "a buyer arrived";
        => Gain if is_finished, "the truck unloaded";
    }
    Hungry {
        => Gain if is_finished, "served";
        => Free if is_empty, "refused";
    }
    Gain {
        enter: wait;
        => Free if is_empty, "paid";
    }
}

fn is_expecting(_: &Free, unit: &Unit, _: &Clock) -> bool {
    unit.expecting
}

fn has_buyer(_: &Mature, unit: &Unit, _: &Clock) -> bool {
    !unit.wants.is_empty()
}
