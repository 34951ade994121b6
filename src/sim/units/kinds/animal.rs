//! An animal, penned or free-range: feed in, produce out.

use super::prelude::*;

#[derive(Component)]
pub struct Animal;

machine! {
    pub enum AnimalState as "animal";
    body: Unit, marked: Animal, senses: Clock;

    Disable {
        enter: wait;
        => Free if is_unpacked, "moved in";
    }
    Free {
        => Mature if has_job, "first meal";
    }
    Mature {
        => Gain if is_finished, "produced";
    }
    Gain {
        => Disable if is_spent, "tamed, and left";
        => Hungry if is_empty, "collected";
    }
    Hungry {
        => Mature if has_job, "fed";
    }
}
