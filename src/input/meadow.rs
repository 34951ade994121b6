//! The pointer in the Meadow: it carries the circle, and drops carrots or rabbits.

use bevy::prelude::*;

use super::{Pointer, Stroke};
use crate::{
    audio::Cue,
    game::{AskMeadow, Frame, Pace},
    sim::meadow::{Command, Meadow},
    view::Viewport,
};

/// A drag drops one thing every this many points.
const SPACING: f32 = 34.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Brush>();
    app.add_systems(
        Update,
        (carry_circle, drop_things).in_set(Frame::Control).run_if(resource_exists::<Meadow>),
    );
}

#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub enum Brush {
    #[default]
    Carrots,
    Rabbits,
}

/// Only on a change, so that a scenario's own circle is left alone while the mouse is away.
fn carry_circle(pointer: Res<Pointer>, mut asks: MessageWriter<AskMeadow>, mut was_on_field: Local<bool>) {
    if std::mem::replace(&mut *was_on_field, pointer.over_field.is_some()) || *was_on_field {
        asks.write(AskMeadow::Do(Command::Circle(pointer.over_field)));
    }
}

fn drop_things(
    mut strokes: MessageReader<Stroke>,
    (brush, viewport, pace): (Res<Brush>, Res<Viewport>, Res<Pace>),
    (mut asks, mut cues): (MessageWriter<AskMeadow>, MessageWriter<Cue>),
    mut last_drop: Local<Vec2>,
) {
    let spacing = SPACING / viewport.scale();
    let mut drop_at = |at| {
        asks.write(AskMeadow::Do(if *brush == Brush::Carrots {
            Command::DropCarrot(at)
        } else {
            Command::DropRabbit(at)
        }));
        cues.write(Cue("drop"));
    };
    for &stroke in strokes.read() {
        match stroke {
            Stroke::Begin(at) => {
                *last_drop = at;
                // While paused, a tap selects.
                if !pace.paused {
                    drop_at(at);
                }
            }
            Stroke::Drag { to, .. } if viewport.field.contains(to) => {
                while last_drop.distance(to) >= spacing {
                    *last_drop = last_drop.move_towards(to, spacing);
                    drop_at(*last_drop);
                }
            }
            _ => {}
        }
    }
}
