//! The order in which features take their turns inside a phase.
//!
//! Bevy may run unordered systems in another order on another platform, so none is left unordered.

use bevy::prelude::*;

use crate::{fsm::Phase, sim::tick::Tick};

/// One feature's share of one phase.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Turn(&'static str, Phase);

impl Turn {
    /// A feature is known by its main type, such as `Dog`.
    pub fn of<Feature>(phase: Phase) -> Self {
        Self(std::any::type_name::<Feature>(), phase)
    }
}

#[derive(Resource, Default)]
struct LatestFeature(Option<&'static str>);

/// Gives a feature its turns, after those of every feature so far.
pub fn take_turns<Feature>(app: &mut App) {
    let feature = std::any::type_name::<Feature>();
    let before = app.world_mut().get_resource_or_init::<LatestFeature>().0.replace(feature);
    for phase in [Phase::Sense, Phase::Act, Phase::Settle] {
        app.configure_sets(Tick, Turn(feature, phase).in_set(phase));
        if let Some(before) = before {
            app.configure_sets(Tick, Turn(feature, phase).after(Turn(before, phase)));
        }
    }
}
