//! The player's settings, remembered between visits.

use bevy::{
    prelude::*,
    window::{MonitorSelection, WindowMode},
};
use serde::{Deserialize, Serialize};

use crate::storage::Shelf;

const FILE: &str = "settings.json";

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Settings::load());
    app.add_systems(Last, (apply_full_screen, remember).run_if(resource_changed::<Settings>));
}

#[derive(Resource, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub sound: f32,
    pub music: f32,
    pub muted: bool,
    pub full_screen: bool,
    pub ui_scale: f32,
    pub reduced_motion: bool,
    pub calm: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            sound: 0.8,
            music: 0.5,
            muted: false,
            full_screen: false,
            ui_scale: 1.0,
            reduced_motion: false,
            calm: false,
        }
    }
}

impl Settings {
    pub const UI_SCALES: std::ops::RangeInclusive<f32> = 0.75..=1.5;

    fn load() -> Self {
        let bytes = Shelf::named(FILE).read("").ok().flatten().unwrap_or_default();
        let stored: Self = serde_json::from_slice(&bytes).unwrap_or_default();
        Self {
            sound: stored.sound.clamp(0.0, 1.0),
            music: stored.music.clamp(0.0, 1.0),
            ui_scale: stored.ui_scale.clamp(*Self::UI_SCALES.start(), *Self::UI_SCALES.end()),
            // A page may only fill the screen in answer to a click.
            full_screen: stored.full_screen && cfg!(not(target_arch = "wasm32")),
            ..stored
        }
    }

    /// How strong decorative motion is.
    pub fn motion(&self) -> f32 {
        if self.reduced_motion { 0.0 } else { 1.0 }
    }
}

fn apply_full_screen(settings: Res<Settings>, mut window: Single<&mut Window>) {
    window.mode = if settings.full_screen {
        WindowMode::BorderlessFullscreen(MonitorSelection::Current)
    } else {
        WindowMode::Windowed
    };
}

fn remember(settings: Res<Settings>) {
    if !settings.is_added() {
        // They still apply to this visit. Storage that is failing is reported when the farm is saved.
        let _ = Shelf::named(FILE).write("", &serde_json::to_vec_pretty(&*settings).expect("plain data"));
    }
}
