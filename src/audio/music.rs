//! The day tune and the raid tune, each fading in as the other fades out.

use bevy::{audio::Volume, prelude::*};

use super::{Library, Piece};
use crate::{
    play::{Frame, Pace, Settings},
    sim::farm::Farm,
};

const FADE_SECONDS: f32 = 1.5;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, start_tunes).add_systems(Update, fade_tunes.in_set(Frame::Paint));
}

#[derive(Component)]
struct Tune {
    for_raids: bool,
    level: f32,
}

fn start_tunes(library: Res<Library>, mut commands: Commands) {
    for (name, for_raids) in [("spring", false), ("raid", true)] {
        // A tune loops by itself. Bevy's looping would keep every sample that it has played.
        let playback = PlaybackSettings::ONCE.paused().with_volume(Volume::SILENT);
        commands.spawn((
            AudioPlayer::<Piece>(library.0[name].clone()),
            playback,
            Tune { for_raids, level: 0.0 },
        ));
    }
}

fn fade_tunes(
    mut tunes: Query<(&mut Tune, &mut AudioSink)>,
    farm: Option<Res<Farm>>,
    settings: Res<Settings>,
    pace: Res<Pace>,
    time: Res<Time<Real>>,
) {
    let is_raid = farm.is_some_and(|farm| farm.raid_state().raid.is_some());
    for (mut tune, mut sink) in &mut tunes {
        let change = time.delta_secs() / FADE_SECONDS;
        tune.level = (tune.level + if tune.for_raids == is_raid { change } else { -change }).clamp(0.0, 1.0);
        // A still game runs too few frames for a fade.
        let volume = if settings.muted || pace.is_still() { 0.0 } else { tune.level * settings.music };
        sink.set_volume(Volume::Linear(volume));
        if volume > 0.0 { sink.play() } else { sink.pause() }
    }
}
