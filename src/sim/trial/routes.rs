//! The way to drive a rabbit, round the walls and the water. The dog and the bots go by it.

use bevy::prelude::*;

use crate::sim::{
    base::{
        Paths, TILE,
        map::{TileSet, middle_of, tile_at, tiles_in},
    },
    raid::can_see,
};

const TILES_AHEAD: usize = 6;
/// A way counts as clear only if it is this clear to each side.
const ELBOW_ROOM: f32 = TILE * 0.3;

pub struct Route {
    paths: Paths,
    /// Without the goals, which may be walls themselves.
    obstacles: TileSet,
}

impl Route {
    /// To the nearest of these.
    pub fn to(goals: &[Rect], obstacles: &TileSet) -> Self {
        let tiles = |goal: &Rect| tiles_in(IRect { min: tile_at(goal.min), max: tile_at(goal.max) });
        let (mut paths, mut obstacles) = (Paths::default(), obstacles.clone());
        goals.iter().flat_map(tiles).for_each(|tile| obstacles.set(tile, false));
        paths.lead_to(goals.iter().flat_map(tiles).collect(), &obstacles);
        Self { paths, obstacles }
    }

    /// Towards the furthest tile of the path that is in plain view. There is none at the goal, or with no way.
    pub fn way_from(&self, at: Vec2) -> Option<Vec2> {
        let path = std::iter::successors(Some(tile_at(at)), |&tile| Some(tile + self.paths.step_from(tile)?));
        let mut ahead = path.skip(1).take(TILES_AHEAD).map(middle_of);
        let next = ahead.next()?;
        let is_clear = |&spot: &Vec2| {
            let side = (spot - at).normalize_or_zero().perp() * ELBOW_ROOM;
            [side, -side]
                .into_iter()
                .all(|side| can_see(&self.obstacles, at.lerp(spot + side, 0.2), spot + side))
        };
        (ahead.take_while(is_clear).last().unwrap_or(next) - at).try_normalize()
    }
}
