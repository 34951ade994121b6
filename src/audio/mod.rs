//! Sound: short cues for what happens, and tunes for the seasons, raids and the fair. All of it is synthesised.

mod cues;
mod music;
mod score;
mod synth;

use bevy::{audio::AddAudioSource, platform::collections::HashMap, prelude::*};
pub use score::{Piece, pieces};

pub(super) fn plugin(app: &mut App) {
    app.add_audio_source::<Piece>();
    let loaded = pieces().expect("a test reads the same files");
    let handles = loaded.into_iter().map(|(name, piece)| (name, app.world_mut().add_asset(piece))).collect();
    app.insert_resource(Library(handles)).add_plugins((cues::plugin, music::plugin));
}

/// Every cue and tune, by name.
#[derive(Resource)]
struct Library(HashMap<String, Handle<Piece>>);
