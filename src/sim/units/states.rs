//! The seven states that all farm units share, and the work that they do.

use bevy::{
    ecs::{query::QueryFilter, schedule::ScheduleConfigs, system::ScheduleSystem},
    prelude::*,
};
use serde::{Deserialize, Serialize};

use super::{
    Unit,
    kinds::{Consumer, Decoration},
};
use crate::{
    fsm::{Check, Countdown, MachineState},
    sim::{
        base::Clock,
        content::Stage,
        tick::{is_up, ticks},
    },
};

pub(super) fn work() -> ScheduleConfigs<ScheduleSystem> {
    // A consumer waits for a vehicle, not for the clock.
    (time_jobs::<Mature, Without<Consumer>>, time_jobs::<Baking, ()>, time_jobs::<Free, With<Decoration>>)
        .chain()
}

/// A farm state. Each holds a timer, which is `None` until something sets it going.
pub trait Timed: MachineState {
    const STAGE: Stage;

    fn countdown(&mut self) -> &mut Option<Countdown>;
}

/// Whichever state a unit is in, as a plain value.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Status {
    pub stage: Stage,
    pub countdown: Option<Countdown>,
}

macro_rules! farm_states {
    ($($(#[$doc:meta])* $state:ident: $State:ident,)+) => {
        $(
            $(#[$doc])*
            #[derive(Component, Clone, Copy, Debug, Default)]
            pub struct $State(pub Option<Countdown>);

            impl MachineState for $State {
                fn ticks_left(&self, now: u64) -> Option<u64> {
                    self.0.map(|countdown| countdown.left(now))
                }
            }

            impl Timed for $State {
                const STAGE: Stage = Stage::$State;

                fn countdown(&mut self) -> &mut Option<Countdown> {
                    &mut self.0
                }
            }
        )+

        /// Query data for a unit's state, whichever it is. Turn it into a [`Status`].
        pub type AnyState = AnyOf<($(&'static $State,)+)>;

        impl From<($(Option<&$State>,)+)> for Status {
            fn from(($($state,)+): ($(Option<&$State>,)+)) -> Self {
                None$(.or($state.map(|state| Self { stage: Stage::$State, countdown: state.0 })))+
                    .expect("a unit is always in a state")
            }
        }

        impl Status {
            pub(super) fn insert_into(self, entity: &mut EntityWorldMut) {
                match self.stage {
                    $(Stage::$State => entity.insert($State(self.countdown)),)+
                };
            }

            pub(super) fn of(entity: EntityRef) -> Self {
                None$(.or_else(|| entity.get::<$State>().map(|state| Self { stage: Stage::$State, countdown: state.0 })))+
                    .expect("a unit is always in a state")
            }
        }
    };
}

farm_states! {
    /// Not yet unpacked, or spent. The default.
    disable: Disable,
    /// Under construction.
    building: Building,
    /// Idle and usable.
    free: Free,
    /// A machine is working through its slots.
    baking: Baking,
    /// Something is growing, producing or on its way.
    mature: Mature,
    /// Needs something from the player: feed, goods, a friend.
    hungry: Hungry,
    /// Ready to collect.
    gain: Gain,
}

/// An enter hook: the state lasts as long as the unit's data says.
pub(super) fn wait<S: Timed>(state: &mut S, unit: &mut Unit, clock: &mut Clock) {
    *state.countdown() = Some(Countdown::new(clock.now, ticks(unit.design.seconds_in(S::STAGE))));
}

pub(super) fn has_waited<S: Timed>(state: &S, _: &Unit, clock: &Clock) -> impl Check {
    is_up("timer", { *state }.countdown().map_or(0, |countdown| countdown.left(clock.now)))
}

/// Times the job at the head of the queue, and sets it aside when it is done.
fn time_jobs<S: Timed, Only: QueryFilter>(
    mut units: Query<(&mut Unit, &mut S), Only>,
    mut clock: ResMut<Clock>,
) {
    let now = clock.now;
    for (mut unit, mut state) in &mut units {
        while let Some(job) = unit.queue.first_mut() {
            let timer = state.countdown();
            clock.stirred |= timer.is_none() || job.delay != 0;
            let countdown = timer.get_or_insert(Countdown::new(now, job.ticks));
            let delayed = countdown.ends_at.saturating_add_signed(std::mem::take(&mut job.delay).into());
            countdown.ends_at = delayed.min(now + u64::from(countdown.length));
            if !countdown.is_over(now) {
                break;
            }
            *timer = None;
            unit.finish_job();
            clock.stirred = true;
        }
    }
}
