//! The player's settings, remembered between visits.

use std::ops::RangeInclusive;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{Bindings, Notice, SaveSlots};
use crate::{sim::content::Difficulty, storage::without_byte_order_mark};

/// A file that could not be read whole is copied to this, before a change writes over it.
const REFUSED: &str = ".refused";

pub(super) fn plugin(app: &mut App) {
    let slot = app.world().resource::<SaveSlots>().settings.clone();
    let (settings, complaint) =
        slot.read("").ok().flatten().map_or_else(default, |bytes| Settings::parse(&bytes));
    if let Some(complaint) = complaint {
        let _ = slot.copy("", REFUSED);
        app.world_mut().write_message(Notice::warning(format!("In settings.json, {complaint}.")));
    }
    app.insert_resource(settings).add_systems(Last, remember.run_if(resource_changed::<Settings>));
}

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub sound: f32,
    pub music: f32,
    pub muted: bool,
    pub full_screen: bool,
    pub ui_scale: f32,
    pub reduced_motion: bool,
    pub difficulty: Difficulty,
    pub game_speed: f32,
    pub stick_speed: f32,
    pub swap_sticks: bool,
    pub keys: Bindings<KeyCode>,
    pub buttons: Bindings<GamepadButton>,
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
            difficulty: default(),
            game_speed: 1.0,
            stick_speed: 1.0,
            swap_sticks: false,
            keys: default(),
            buttons: default(),
        }
    }
}

impl Settings {
    pub const UI_SCALES: RangeInclusive<f32> = 0.75..=2.0;
    pub const GAME_SPEEDS: RangeInclusive<f32> = 0.5..=1.0;
    pub const STICK_SPEEDS: RangeInclusive<f32> = 0.25..=2.0;

    /// Keeps every setting that can be read, and says which could not.
    pub fn parse(bytes: &[u8]) -> (Self, Option<String>) {
        let mut stored: Map<String, Value> = match serde_json::from_slice(without_byte_order_mark(bytes)) {
            Ok(stored) => stored,
            Err(error) => return (Self::default(), Some(format!("nothing could be read ({error:.80})"))),
        };
        // The first release had one switch in place of the difficulties.
        if stored.remove("calm") == Some(true.into()) {
            stored.entry("difficulty").or_insert("calm".into());
        }
        let read = |keys: Map<String, Value>| Self::deserialize(Value::Object(keys));
        let is_good = |setting: &(String, Value)| read(Map::from_iter([setting.clone()])).is_ok();
        let (good, bad): (Map<_, _>, Map<_, _>) = stored.into_iter().partition(is_good);
        let bad: Vec<_> =
            bad.iter().map(|(key, value)| format!("{key} cannot be {:.20}", value.to_string())).collect();
        let complaint = (!bad.is_empty()).then(|| format!("{}, so it is as usual", bad.join(" and ")));
        (Self::within_limits(read(good).expect("each was read alone")), complaint)
    }

    fn within_limits(stored: Self) -> Self {
        let within = |value: f32, range: RangeInclusive<f32>| value.clamp(*range.start(), *range.end());
        Self {
            sound: stored.sound.clamp(0.0, 1.0),
            music: stored.music.clamp(0.0, 1.0),
            ui_scale: within(stored.ui_scale, Self::UI_SCALES),
            game_speed: within(stored.game_speed, Self::GAME_SPEEDS),
            stick_speed: within(stored.stick_speed, Self::STICK_SPEEDS),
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

fn remember(settings: Res<Settings>, slots: Res<SaveSlots>) {
    if !settings.is_added() {
        // They still apply to this visit. Storage that is failing is reported when the farm is saved.
        let _ = slots.settings.write("", &serde_json::to_vec_pretty(&*settings).expect("plain data"));
    }
}
