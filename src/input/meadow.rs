//! The pointer in the Meadow: it carries the circle, and drops carrots or rabbits.

use bevy::prelude::*;

use super::Stroke;
use crate::{
    play::{Brush, Cue, MeadowRequest, Pace, Pointer, Viewport},
    sim::meadow::MeadowCommand,
};

/// A drag drops one thing every this many points.
const SPACING: f32 = 34.0;

/// Only on a change, so that a scenario's own circle is left alone while the mouse is away.
pub(super) fn carry_circle(
    pointer: Res<Pointer>,
    mut requests: MessageWriter<MeadowRequest>,
    mut was_on_field: Local<bool>,
) {
    if std::mem::replace(&mut *was_on_field, pointer.over_field.is_some()) || *was_on_field {
        requests.write(MeadowRequest::Do(MeadowCommand::Circle(pointer.over_field)));
    }
}

pub(super) fn drop_things(
    mut strokes: MessageReader<Stroke>,
    (brush, viewport, pace): (Res<Brush>, Res<Viewport>, Res<Pace>),
    (mut requests, mut cues): (MessageWriter<MeadowRequest>, MessageWriter<Cue>),
    mut last_drop: Local<Vec2>,
) {
    let spacing = SPACING / viewport.scale();
    let mut drop_at = |at| {
        requests.write(MeadowRequest::Do(if *brush == Brush::Carrots {
            MeadowCommand::DropCarrot(at)
        } else {
            MeadowCommand::DropRabbit(at)
        }));
        cues.write(Cue("drop"));
    };
    for &stroke in strokes.read() {
        match stroke {
            Stroke::Begin { at, .. } => {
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
