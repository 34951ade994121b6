//! The Farm and Gallery screens: commands go in, and reports come out as messages.

use bevy::prelude::*;

use super::{Frame, GameTick, Listen, Pace, Screen, Settings};
use crate::sim::{
    Simulation,
    farm::{Command, Farm, Refusal, Report},
    fsm::Transition,
    gallery::Gallery,
};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Ask>().add_message::<Refused>().add_message::<Report>().add_message::<Transition>();
    app.add_systems(OnEnter(Screen::Gallery), open_gallery);
    app.add_systems(OnExit(Screen::Gallery), close_farm).add_systems(OnExit(Screen::Farm), close_farm);
    app.add_systems(
        GameTick,
        (pass_on_transitions, keep_gallery_time).chain().in_set(Listen).run_if(resource_exists::<Farm>),
    );
    app.add_systems(
        Update,
        (follow_calm_setting.run_if(in_state(Screen::Farm)), obey)
            .chain()
            .in_set(Frame::Obey)
            .run_if(resource_exists::<Farm>),
    );
}

/// A command on its way to the farm.
#[derive(Message, Clone, Copy, Debug)]
pub struct Ask(pub Command);

#[derive(Message, Clone, Copy, Debug)]
pub struct Refused(pub Refusal);

fn open_gallery(mut commands: Commands) {
    commands.insert_resource(Gallery::farm());
    commands.insert_resource(Gallery::default());
}

fn close_farm(mut commands: Commands) {
    commands.remove_resource::<Farm>();
    commands.remove_resource::<Gallery>();
}

fn pass_on_transitions(farm: Res<Farm>, mut transitions: MessageWriter<Transition>) {
    transitions.write_batch(farm.transitions().iter().copied());
}

fn keep_gallery_time(mut gallery: If<ResMut<Gallery>>, mut farm: ResMut<Farm>) {
    gallery.keep_time(&mut farm);
}

fn follow_calm_setting(farm: Res<Farm>, settings: Res<Settings>, mut asks: MessageWriter<Ask>) {
    if farm.nights().calm != settings.calm {
        asks.write(Ask(Command::Calm(settings.calm)));
    }
}

fn obey(
    mut asks: MessageReader<Ask>,
    mut farm: ResMut<Farm>,
    pace: Res<Pace>,
    mut refused: MessageWriter<Refused>,
    mut reports: MessageWriter<Report>,
) {
    refused.write_batch(asks.read().filter_map(|&Ask(command)| farm.command(command).err().map(Refused)));
    reports.write_batch(farm.take_reports());
    if pace.paused {
        farm.look_around();
    }
}
