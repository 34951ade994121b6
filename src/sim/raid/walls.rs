//! Fences and buildings: what a rabbit can see past, and how it slides along them.

use bevy::prelude::*;

use super::Raider;
use crate::sim::base::{
    TILE,
    map::{TileSet, middle_of, tile_at},
};

/// Longer moves are cut into steps this short, so that no speed jumps a tile.
const STEP: f32 = TILE / 4.0;

pub(super) fn blocks(walls: &TileSet, at: Vec2) -> bool {
    // Inside the field, dropping the fraction is `tile_at`, and much quicker.
    walls.has((walls.map.field().wrap(at) / TILE).as_ivec2())
}

/// Each axis is tried too, so that nothing slips between two fences that touch at a corner.
fn is_open(walls: &TileSet, from: Vec2, step: Vec2) -> bool {
    [step, step.with_y(0.0), step.with_x(0.0)].into_iter().all(|step| !blocks(walls, from + step))
}

/// A short step, or the part of it that runs along a wall.
pub(super) fn as_far_as_open(walls: &TileSet, from: Vec2, step: Vec2) -> Vec2 {
    [step, step.with_y(0.0), step.with_x(0.0)]
        .into_iter()
        .find(|&step| is_open(walls, from, step))
        .unwrap_or_default()
}

pub fn can_see(walls: &TileSet, from: Vec2, to: Vec2) -> bool {
    let way = walls.map.field().way(from, to);
    let steps = (way.length() / STEP).ceil();
    (0..steps as u32).all(|taken| is_open(walls, from + way * (taken as f32 / steps), way / steps))
}

pub(super) fn slide(walls: &TileSet, rabbit: &mut Raider, distance: f32) {
    if blocks(walls, rabbit.at) {
        // Something was built on top of it.
        rabbit.at = nearest_open(walls, rabbit.at);
    }
    rabbit.pace = 0.0;
    let steps = (distance / STEP).ceil();
    let step = distance / steps;
    for _ in 0..steps as u32 {
        let heading = rabbit.heading;
        // Not `signum`, which tells -0 from 0. A save does not.
        let sign = Vec2::select(heading.cmplt(Vec2::ZERO), Vec2::NEG_ONE, Vec2::ONE);
        let (across, down) = (Vec2::X * sign, Vec2::Y * sign);
        let (major, minor) = if heading.x.abs() > heading.y.abs() { (across, down) } else { (down, across) };
        let ways = [heading, major, minor, -minor, -major];
        let Some(way) = ways.into_iter().find(|&way| is_open(walls, rabbit.at, way * step)) else { return };
        (rabbit.heading, rabbit.at) = (way, walls.map.field().wrap(rabbit.at + way * step));
        rabbit.pace += step;
    }
}

/// The middle of the nearest tile without a wall.
pub(super) fn nearest_open(walls: &TileSet, at: Vec2) -> Vec2 {
    let open = walls.map.every_tile().filter(|&tile| !walls.has(tile)).map(middle_of);
    open.min_by(|&a, &b| {
        walls.map.field().distance_squared(at, a).total_cmp(&walls.map.field().distance_squared(at, b))
    })
    .unwrap_or(at)
}

/// The tiles that a rabbit can walk to from `from`.
pub(super) fn reachable(walls: &TileSet, from: Vec2) -> TileSet {
    let (mut reached, mut frontier) = (TileSet::on(walls.map), vec![tile_at(from)]);
    while let Some(tile) = frontier.pop() {
        if !walls.has(tile) && !reached.has(tile) {
            reached.set(tile, true);
            frontier.extend([IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|step| tile + step));
        }
    }
    reached
}
