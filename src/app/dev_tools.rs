//! What `scripts/dev` adds. Logging starts in `engine.rs`, because it has to come first.

use bevy::{
    ecs::schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel},
    prelude::*,
};

use crate::play::GameTick;

/// Warns of systems that share data and have no order. A simulation's own schedule refuses them.
pub(super) fn plugin(app: &mut App) {
    for label in [Update.intern(), GameTick.intern()] {
        app.edit_schedule(label, |schedule| {
            schedule.set_build_settings(ScheduleBuildSettings {
                ambiguity_detection: LogLevel::Warn,
                ..default()
            });
        });
    }
}
