//! The farm on screen: commands go in, and reports and refusals come out as messages.

use bevy::prelude::*;

use super::{GameTick, Listen, Pace, Screen, Settings};
use crate::{
    fsm::Transition,
    sim::{
        Simulation,
        base::{Refusal, Report},
        farm::{Farm, FarmCommand},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<FarmCommand>()
        .add_message::<Refusal>()
        .add_message::<Report>()
        .add_message::<Transition>();
    for screen in [Screen::Farm, Screen::Gallery] {
        app.add_systems(OnExit(screen), |mut commands: Commands| commands.remove_resource::<Farm>());
    }
    app.add_systems(GameTick, pass_on_transitions.in_set(Listen).run_if(resource_exists::<Farm>));
}

fn pass_on_transitions(farm: Res<Farm>, mut transitions: MessageWriter<Transition>) {
    transitions.write_batch(farm.transitions().iter().copied());
}

pub(super) fn follow_difficulty(
    farm: Res<Farm>,
    settings: Res<Settings>,
    mut requests: MessageWriter<FarmCommand>,
) {
    if farm.raid_state().difficulty != settings.difficulty {
        requests.write(FarmCommand::SetDifficulty(settings.difficulty));
    }
}

pub(super) fn obey(
    mut requests: MessageReader<FarmCommand>,
    mut farm: ResMut<Farm>,
    pace: Res<Pace>,
    mut refusals: MessageWriter<Refusal>,
    mut reports: MessageWriter<Report>,
) {
    refusals.write_batch(requests.read().filter_map(|&command| farm.command(command).err()));
    reports.write_batch(farm.take_reports());
    if pace.paused {
        farm.look_around();
    }
}
