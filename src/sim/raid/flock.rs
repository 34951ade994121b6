//! Bunching: fleeing rabbits align with their neighbours and draw together.

use bevy::prelude::*;

use super::Raider;
use crate::sim::base::{
    Map, TILE,
    map::{tile_at, tiles_in},
};

/// Neighbours are those within this many tiles: 120 units.
const RANGE: i32 = 2;
/// Headings are summed in steps this fine.
const FINENESS: f32 = 256.0;

/// The fleeing rabbits, summed up for each tile. Whole numbers add up the same in any order.
#[derive(Default)]
pub struct Flock(Vec<Sum>);

#[derive(Clone, Copy, Default)]
struct Sum {
    count: i32,
    /// Measured from the tile's corner.
    places: IVec2,
    headings: IVec2,
}

impl Flock {
    pub fn gather<'a>(&mut self, fleeing: impl Iterator<Item = &'a Raider>, map: &Map) {
        self.0.clear();
        for rabbit in fleeing {
            self.0.resize(map.tiles.element_product() as usize, Sum::default());
            let tile = tile_at(rabbit.at);
            let sum = &mut self.0[map.index_of(tile)];
            sum.count += 1;
            sum.places += (rabbit.at - tile.as_vec2() * TILE).as_ivec2();
            sum.headings += (rabbit.heading * FINENESS).as_ivec2();
        }
    }

    /// Whether rabbits are fleeing within about a tile of this point.
    pub fn is_stirring(&self, at: Vec2, map: &Map) -> bool {
        let around = IRect::from_center_half_size((at / TILE).round().as_ivec2(), IVec2::ONE);
        tiles_in(around).any(|tile| self.0.get(map.index_of(tile)).is_some_and(|sum| sum.count > 0))
    }

    /// Which way the herd draws a rabbit at this point. At most 1 long, and zero for one on its own.
    pub fn pull(&self, at: Vec2, map: &Map) -> Vec2 {
        let corner = (at / TILE).round().as_ivec2();
        let mut herd = Sum::default();
        for tile in tiles_in(IRect::from_center_half_size(corner, IVec2::splat(RANGE))) {
            let sum = self.0.get(map.index_of(tile)).copied().unwrap_or_default();
            herd.count += sum.count;
            herd.places += sum.places + tile * TILE as i32 * sum.count;
            herd.headings += sum.headings;
        }
        if herd.count < 2 {
            return Vec2::ZERO;
        }
        let count = herd.count as f32;
        let together = (herd.places.as_vec2() / count - at) / TILE;
        (herd.headings.as_vec2() / FINENESS / count + together).clamp_length_max(1.0)
    }
}
