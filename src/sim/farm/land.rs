//! The tiles, and which unit stands on each.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::{Refusal, Status, Unit, kinds};
use crate::sim::{
    content::{Design, Role, raids},
    field::Field,
};

/// Column and row. Row 0 is at the top.
pub type Tile = IVec2;

pub const TILE: f32 = 60.0;
pub const TILES: IVec2 = IVec2::new(32, 18);
pub const FIELD: Field = Field { width: TILE * TILES.x as f32, height: TILE * TILES.y as f32 };
/// Above these rows is the sky's share of the screen, and below them the road.
pub const FARMLAND: IRect = IRect { min: IVec2::new(0, 2), max: IVec2::new(TILES.x, 14) };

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

/// One bit for each tile.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TileSet([u32; TILES.y as usize]);

impl TileSet {
    pub fn has(&self, tile: Tile) -> bool {
        let tile = tile.rem_euclid(TILES);
        self.0[tile.y as usize] >> tile.x & 1 == 1
    }

    pub fn set(&mut self, tile: Tile, present: bool) {
        let tile = tile.rem_euclid(TILES);
        self.0[tile.y as usize] = self.0[tile.y as usize] & !(1 << tile.x) | u32::from(present) << tile.x;
    }
}

/// An index of the units. It is rebuilt from them when a farm is loaded.
#[derive(Resource, Default)]
pub struct Land {
    pub walls: TileSet,
    occupants: BTreeMap<[i32; 2], u32>,
    roster: BTreeMap<u32, Entity>,
}

impl Land {
    pub fn occupant(&self, tile: Tile) -> Option<u32> {
        self.occupants.get(&tile.to_array()).copied()
    }

    pub fn entity(&self, id: u32) -> Option<Entity> {
        self.roster.get(&id).copied()
    }

    /// Every unit, in id order.
    pub fn entities(&self) -> impl Iterator<Item = Entity> {
        self.roster.values().copied()
    }

    /// Whether `design` may stand at `tile`, taking no notice of the unit that is being moved.
    pub fn check_site(&self, design: &Design, tile: Tile, moving: Option<u32>) -> Result<(), Refusal> {
        if tile.cmplt(FARMLAND.min).any() || tile.cmpgt(FARMLAND.max - design.size).any() {
            return Err(Refusal::OffTheLand);
        }
        let inland = Rect { min: Vec2::ZERO, max: FIELD.size() }.inflate(-raids().hutch.from_edges);
        if design.role == Some(Role::Hutch) && !inland.contains(footprint(tile, design.size).center()) {
            return Err(Refusal::HutchNearEdge);
        }
        let mut ground = tiles_in(IRect { min: tile, max: tile + design.size });
        if ground.any(|tile| self.occupant(tile).is_some_and(|id| Some(id) != moving)) {
            return Err(Refusal::Occupied);
        }
        Ok(())
    }

    pub(super) fn enter(&mut self, unit: &Unit, entity: Entity) {
        self.roster.insert(unit.id, entity);
        for tile in ground_under(unit) {
            self.occupants.insert(tile.to_array(), unit.id);
            self.walls.set(tile, unit.design.solid);
        }
    }

    pub(super) fn leave(&mut self, unit: &Unit) {
        self.roster.remove(&unit.id);
        for tile in ground_under(unit) {
            self.occupants.remove(&tile.to_array());
            self.walls.set(tile, false);
        }
    }
}

pub(super) fn ground_under(unit: &Unit) -> impl Iterator<Item = Tile> {
    unit.tile().into_iter().flat_map(|min| tiles_in(IRect { min, max: min + unit.design.size }))
}

pub(super) fn spawn_unit(world: &mut World, unit: Unit, status: Status) {
    let mut entity = world.spawn(unit.clone());
    kinds::mark(unit.design.kind, &mut entity);
    status.insert_into(&mut entity);
    let entity = entity.id();
    world.resource_mut::<Land>().enter(&unit, entity);
}
