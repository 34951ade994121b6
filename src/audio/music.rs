//! A tune for each season, for raids and for the fair, each fading in as the last fades out.

use bevy::{audio::Volume, prelude::*};

use super::{Library, Piece};
use crate::{
    play::{Attempt, Ceremony, Frame, Heat, Pace, Settings},
    sim::{
        content::{Id, Season},
        farm::Farm,
    },
};

const FADE_SECONDS: f32 = 1.5;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, start_tunes).add_systems(Update, fade_tunes.in_set(Frame::Paint));
}

#[derive(Component)]
struct Tune {
    name: &'static str,
    level: f32,
}

fn start_tunes(library: Res<Library>, mut commands: Commands) {
    for name in Id::<Season>::all().map(|season| season.get().name.as_str()).chain(["raid", "fair"]) {
        // A tune loops by itself. Bevy's looping would keep every sample that it has played.
        let playback = PlaybackSettings::ONCE.paused().with_volume(Volume::SILENT);
        commands.spawn((AudioPlayer::<Piece>(library.0[name].clone()), playback, Tune { name, level: 0.0 }));
    }
}

fn fade_tunes(
    mut tunes: Query<(&mut Tune, &mut AudioSink)>,
    (farm, attempt): (Option<Res<Farm>>, Option<Res<Attempt>>),
    settings: Res<Settings>,
    (pace, ceremony): (Res<Pace>, Res<Ceremony>),
    time: Res<Time<Real>>,
) {
    let wanted = match &farm {
        _ if ceremony.act.is_some() => "fair",
        _ if attempt.is_some_and(|attempt| attempt.heat == Heat::Running) => "raid",
        Some(farm) if farm.raid_state().raid.is_some() => "raid",
        farm => &Season::on(farm.as_ref().map_or(1, |farm| farm.day_in_play())).get().name,
    };
    for (mut tune, mut sink) in &mut tunes {
        let change = time.delta_secs() / FADE_SECONDS;
        tune.level = (tune.level + if tune.name == wanted { change } else { -change }).clamp(0.0, 1.0);
        // A still game runs too few frames for a fade.
        let volume = if settings.muted || pace.is_still() { 0.0 } else { tune.level * settings.music };
        sink.set_volume(Volume::Linear(volume));
        if volume > 0.0 { sink.play() } else { sink.pause() }
    }
}
