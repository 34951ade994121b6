//! The ground that a farm stands on: its size in tiles, what can be built on, and where the road runs.

use bevy::prelude::*;

use super::Paddock;
use crate::sim::field::Field;

/// Column and row. Row 0 is at the top.
pub type Tile = IVec2;

pub const TILE: f32 = 60.0;

#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct Map {
    pub tiles: IVec2,
    pub farmland: IRect,
    /// The middle of the road, which runs from side to side. With no road it is 0.
    pub road_y: f32,
}

/// The map of every saved farm. Above its farmland is the sky's share of the screen, and below it the road.
impl Default for Map {
    fn default() -> Self {
        Self { tiles: IVec2::new(32, 18), farmland: IRect::new(0, 2, 32, 14), road_y: 912.0 }
    }
}

impl Map {
    #[inline]
    pub fn field(&self) -> Field {
        Field::from(self.tiles.as_vec2() * TILE)
    }

    pub fn every_tile(&self) -> impl Iterator<Item = Tile> + use<> {
        tiles_in(IRect { min: IVec2::ZERO, max: self.tiles })
    }

    /// All that is at least this far from every edge.
    pub fn inland(&self, from_edges: f32) -> Rect {
        Rect { min: Vec2::ZERO, max: self.field().size() }.inflate(-from_edges)
    }

    /// Where penned rabbits live. Like the yard, it is on ground that cannot be built on.
    pub fn run(&self) -> Paddock {
        self.paddock(1400.0, 280.0, 10)
    }

    /// Where tame rabbits live.
    pub fn yard(&self) -> Paddock {
        self.paddock(450.0, 430.0, 16)
    }

    fn paddock(&self, x: f32, width: f32, places: u8) -> Paddock {
        Paddock {
            area: Rect::from_center_size(Vec2::new(x, self.road_y + 112.0), Vec2::new(width, 100.0)),
            places,
        }
    }

    /// Where the pumpkin grows on a farm that has no room for it.
    pub fn spare_bed(&self) -> Tile {
        Tile::new(21, self.farmland.min.y - 2)
    }

    /// The ground under the farmland's tiles.
    pub fn land(&self) -> Rect {
        footprint(self.farmland.min, self.farmland.size())
    }

    /// A tile's place in a list of them all. Tiles wrap, as the field does.
    #[inline]
    pub fn index_of(&self, tile: Tile) -> usize {
        let is_inside = (tile.x as u32) < self.tiles.x as u32 && (tile.y as u32) < self.tiles.y as u32;
        let tile = if is_inside { tile } else { tile.rem_euclid(self.tiles) };
        (tile.y * self.tiles.x + tile.x) as usize
    }
}

pub fn tile_at(at: Vec2) -> Tile {
    (at / TILE).floor().as_ivec2()
}

pub fn footprint(tile: Tile, size: IVec2) -> Rect {
    Rect { min: tile.as_vec2() * TILE, max: (tile + size).as_vec2() * TILE }
}

pub fn middle_of(tile: Tile) -> Vec2 {
    footprint(tile, IVec2::ONE).center()
}

pub fn tiles_in(area: IRect) -> impl Iterator<Item = Tile> {
    (area.min.y..area.max.y)
        .flat_map(move |row| (area.min.x..area.max.x).map(move |column| Tile::new(column, row)))
}

/// Some of a map's tiles.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TileSet {
    pub map: Map,
    /// It grows as tiles are set, so an empty set costs nothing.
    present: Vec<bool>,
}

impl TileSet {
    pub fn on(map: Map) -> Self {
        Self { map, present: Vec::new() }
    }

    #[inline]
    pub fn has(&self, tile: Tile) -> bool {
        self.present.get(self.map.index_of(tile)) == Some(&true)
    }

    pub fn of(map: Map, tiles: impl IntoIterator<Item = Tile>) -> Self {
        let mut set = Self::on(map);
        tiles.into_iter().for_each(|tile| set.set(tile, true));
        set
    }

    /// Whether no tile has ever been set.
    #[inline]
    pub fn is_blank(&self) -> bool {
        self.present.is_empty()
    }

    pub fn set(&mut self, tile: Tile, present: bool) {
        self.present.resize(self.map.tiles.element_product() as usize, false);
        self.present[self.map.index_of(tile)] = present;
    }
}
