//! The pond: cast, wait, reel in.

use super::prelude::*;

#[derive(Component)]
pub struct Fish;

machine! {
    pub enum FishState as "fish";
    body: Unit, marked: Fish, senses: Clock;

    Disable {
        enter: wait;
        => Free if is_unpacked, "filled";
    }
    Free {
        => Mature if has_job, "cast";
    }
    Mature {
        => Gain if is_finished, "a fish bit";
    }
    Gain {
        => Free if is_empty, "reeled in";
    }
}
