//! Which sound answers what, and making sure that a thousand rabbits do not make a thousand sounds.

use bevy::{audio::Volume, prelude::*};

use super::{Library, Piece};
use crate::{
    fsm::Edge,
    play::{Cue, Frame, GameTick, Listen, Settings, Watched},
    sim::{
        base::{Refusal, Report},
        content::{Effect, Good, Kind, Store},
        dog::Chase,
        king::{Rally, Reel},
        rabbit::{Eat, Flee},
        units::{
            Building, Gain, Hungry,
            kinds::{ConsumerState, FishState, FruitState},
        },
    },
};

/// The same cue starts at most once in this many seconds.
const SPACING: f32 = 0.09;
/// Cues that a crowd sets off all the time are further apart.
const CROWD_SPACING: f32 = 0.45;
/// With no sound device nothing ever finishes playing, so every cue is cleared away after this long.
const LONGEST_CUE: f32 = 5.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(GameTick, listen_to_transitions.in_set(Listen));
    app.add_systems(Update, (listen_to_reports, play_cues).chain().in_set(Frame::Paint));
}

#[derive(Component)]
struct Playing {
    cue: &'static str,
    since: f32,
}

fn listen_to_transitions(watched: Watched, mut cues: MessageWriter<Cue>) {
    let transitions = watched.simulation().map_or(&[][..], |simulation| simulation.transitions());
    // A sample is plenty: these are spaced out anyway.
    let edges = transitions.iter().take(32).map(|change| change.edge);
    cues.write_batch(edges.filter_map(|edge| cue_for_edge(edge, watched.herding().is_some())).map(Cue));
}

fn cue_for_edge(edge: &Edge, is_herding: bool) -> Option<&'static str> {
    let cues = [
        (edge.enters::<Flee>(), "scare"),
        (edge.enters::<Eat>() && is_herding, "nibble"),
        (edge.enters::<Rally>(), "king"),
        (edge.enters::<Reel>(), "shove"),
        (edge.enters::<Chase>(), "bark"),
        (edge.is_of::<ConsumerState>() && edge.enters::<Hungry>(), "honk"),
        (edge.is_of::<FruitState>() && edge.leaves::<Hungry>(), "revive"),
        (edge.leaves::<Building>(), "build"),
        (edge.is_of::<FishState>() && edge.enters::<Gain>(), "splash"),
    ];
    cues.into_iter().find_map(|(is_heard, cue)| is_heard.then_some(cue))
}

fn listen_to_reports(
    mut reports: MessageReader<Report>,
    mut refusals: MessageReader<Refusal>,
    mut cues: MessageWriter<Cue>,
) {
    cues.write_batch(refusals.read().map(|_| Cue("refuse")));
    cues.write_batch(reports.read().filter_map(cue_for).map(Cue));
}

fn cue_for(report: &Report) -> Option<&'static str> {
    Some(match report {
        Report::Gained { goods, .. } if goods.count(Good::coins()) > 0 => "coins",
        Report::Gained { goods, .. } if goods.total_in(Store::Silo) > 0 => "harvest",
        Report::Gained { .. } => "collect",
        Report::Started { design, .. } => match design.kind {
            Kind::Plant => "sow",
            Kind::Animal => "feed",
            Kind::Fish => "splash",
            _ => "queue",
        },
        Report::Fertilised { .. } => "sow",
        Report::Placed { .. } => "place",
        Report::Removed { .. } => "clear",
        Report::Dawn => "upgrade",
        Report::RaidWarned => "warning",
        Report::Wave { .. } => "wave",
        Report::RaidEnded(summary) if summary.stars >= 2 => "star_won",
        Report::RaidEnded(_) => "raid_over",
        Report::HerdPenned(_) => "herd_penned",
        Report::StarLost(_) => "star_lost",
        Report::PumpkinBitten { .. } => "pumpkin_bite",
        Report::PumpkinGrew { .. } => "water",
        Report::ToolUsed { tool, .. } => match tool.effect {
            Effect::Carrot => "throw",
            Effect::Circle => "plant_circle",
            Effect::Whistle => "whistle",
            Effect::Gate => "gate",
            Effect::Tunnel => "tunnel",
        },
        Report::NewBreed(_) | Report::Pedlar(_) | Report::Upgraded(_) => "unlock",
        Report::CropEaten { .. } => "crop_lost",
        Report::Penned { combo: 0, .. } => "penned",
        Report::Penned { .. } => "combo",
        Report::Splash { .. } => "splash",
        Report::TurnedAway { .. } => "refuse",
        Report::NewCoat(_) => "rare",
        Report::Asked(_) => "honk",
        Report::Granted(_) | Report::MovedIn(_) | Report::Exhibited(_) => "thanks",
        Report::Built { .. } => "hammer",
        Report::WentHome { .. }
        | Report::Receipt { .. }
        | Report::GoalMet(_)
        | Report::Fair
        | Report::LevelUp(_) => return None,
    })
}

/// A herd going in climbs a scale.
fn climbing(streak: u32) -> f32 {
    const SEMITONES: [f32; 8] = [-5.0, -3.0, 0.0, 2.0, 4.0, 7.0, 9.0, 12.0];
    (SEMITONES[(streak as usize / 2).min(SEMITONES.len() - 1)] / 12.0).exp2()
}

fn play_cues(
    mut cues: MessageReader<Cue>,
    playing: Query<(Entity, &Playing)>,
    (library, settings, time): (Res<Library>, Res<Settings>, Res<Time<Real>>),
    watched: Watched,
    mut commands: Commands,
) {
    let now = time.elapsed_secs();
    let mut recent = Vec::new();
    for (entity, Playing { cue, since }) in &playing {
        if now - since < if matches!(*cue, "scare" | "nibble") { CROWD_SPACING } else { SPACING } {
            recent.push(*cue);
        } else if now - since > LONGEST_CUE {
            commands.entity(entity).despawn();
        }
    }
    for &Cue(cue) in cues.read().filter(|_| !settings.muted) {
        if let Some(piece) = library.0.get(cue).filter(|_| !recent.contains(&cue)) {
            recent.push(cue);
            let streak = watched.herding().filter(|_| cue == "combo").map(|place| place.combo().1);
            let pitch = streak.map_or(0.96 + 0.08 * (now * 37.0).fract(), climbing);
            let playback =
                PlaybackSettings::ONCE.with_speed(pitch).with_volume(Volume::Linear(settings.sound));
            commands.spawn((AudioPlayer::<Piece>(piece.clone()), playback, Playing { cue, since: now }));
        }
    }
}
