//! A crowd from afar: an orange glow where much of it is eating, and red stars where any of it is fleeing.

use bevy::prelude::*;

use super::{Canvas, Shape, Stamp};
use crate::{
    art::{
        self,
        palette::{BARN, CARROT, faded},
    },
    fsm::MachineState,
    sim::{
        meadow::Meadow,
        rabbit::{Eat, Flee},
    },
};

/// A cell is about this many points wide.
const CELL: f32 = 22.0;

/// The middle of each cell in view that has rabbits in state `S`, and how many.
fn tally<S: MachineState>(meadow: &Meadow, view: Rect, side: f32) -> Vec<(Vec2, u32)> {
    // The cells keep to the field, so that they do not swim when it is panned.
    let first = (view.min / side).floor();
    let shape = (view.size() / side).as_uvec2() + 2;
    let mut counts = vec![0; shape.element_product() as usize];
    for rabbit in meadow.rabbits_in::<S>().flatten().filter(|rabbit| view.contains(rabbit.at)) {
        let cell = (rabbit.at / side - first).as_uvec2().min(shape - 1);
        counts[(cell.y * shape.x + cell.x) as usize] += 1;
    }
    let middle = |index: u32| (first + UVec2::new(index % shape.x, index / shape.x).as_vec2() + 0.5) * side;
    (0..).zip(counts).filter(|&(_, count)| count > 0).map(|(index, count)| (middle(index), count)).collect()
}

pub(super) fn paint(canvas: &mut Canvas, meadow: &Meadow) {
    let (view, side) = (canvas.visible, CELL / canvas.scale);
    let eating = tally::<Eat>(meadow, view, side);
    let usual = eating.iter().map(|&(_, count)| count as f32).sum::<f32>() / eating.len().max(1) as f32;
    for (at, count) in eating {
        let heat = ((count as f32 / usual - 0.9) / 1.5).clamp(0.0, 1.0);
        canvas.lay(Stamp::shape(Shape::Glow, at, Vec2::splat(side * 1.3), faded(CARROT, heat)));
    }
    for (at, _) in tally::<Flee>(meadow, view, side) {
        canvas.lay(Stamp::shape(Shape::Glow, at, Vec2::splat(side * 1.3), BARN));
        canvas.lay(Stamp::new(art::MARKER_FLEE, at).scaled(side * 0.7 / art::MARKER_FLEE.size().x));
    }
}
