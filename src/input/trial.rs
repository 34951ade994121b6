//! The pointer in a trial: it carries the circle, and a press starts the clock or places a tool.

use bevy::prelude::*;

use super::Stroke;
use crate::{
    play::{Pace, Pointer, Tool, TrialRequest},
    sim::trial::Trial,
};

pub(super) fn herd(
    mut strokes: MessageReader<Stroke>,
    (trial, pointer, pace): (Res<Trial>, Res<Pointer>, Res<Pace>),
    mut tool: ResMut<Tool>,
    mut requests: MessageWriter<TrialRequest>,
) {
    requests.write(TrialRequest::Circle(pointer.over_field));
    for stroke in strokes.read().filter(|_| !pace.paused) {
        let (Stroke::Begin { .. }, Some(at)) = (stroke, pointer.over_field) else { continue };
        let aimed = std::mem::take(&mut *tool);
        let place = trial.course().tools.iter().position(|&tool| Tool::Aim(tool) == aimed);
        requests.write(place.map_or(TrialRequest::Start, |place| TrialRequest::Use(place, at)));
    }
}
