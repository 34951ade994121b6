//! Choosing the thing that a card or the lens is about.

use bevy::prelude::*;

use super::Stroke;
use crate::play::{Lens, Pace, Screen, Selection, Tool, Viewport, Watched, unit_under};

/// A tap this many points from a creature picks it.
const NEAR: f32 = 32.0;

/// While the game runs, a tap farms or drops a carrot instead.
pub(super) fn select_by_tap(
    mut strokes: MessageReader<Stroke>,
    (watched, viewport, pace, screen): (Watched, Res<Viewport>, Res<Pace>, Res<State<Screen>>),
    tool: Res<Tool>,
    (mut selection, mut lens): (ResMut<Selection>, ResMut<Lens>),
) {
    let is_placing = watched.farm.as_ref().is_some_and(|farm| tool.placing(farm).is_some());
    for &stroke in strokes.read().filter(|_| (pace.paused && !is_placing) || *screen.get() == Screen::Gallery)
    {
        if let Stroke::End { at, was_tap: true } = stroke {
            let mover = watched
                .simulation()
                .and_then(|simulation| simulation.nearest_creature(at))
                .filter(|&(_, distance)| distance * viewport.scale() < NEAR);
            let unit = watched.farm.as_ref().and_then(|farm| unit_under(farm, at));
            selection.0 = mover.map(|(subject, _)| subject).or(unit.map(|seen| seen.entity.into()));
            lens.is_open |= selection.0.is_some();
        }
    }
}
