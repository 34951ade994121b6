//! Which unit stands where.

use std::{collections::BTreeMap, sync::OnceLock};

use bevy::{math::ops, prelude::*};

use super::{Site, Unit};
use crate::sim::{
    base::{
        Map, Paths, Refusal, TILE, Tile,
        map::{TileSet, footprint, tile_at, tiles_in},
    },
    content::{Design, Id, Perk, Role, raids},
};

/// An index of the units. It is rebuilt from them when a farm is loaded.
#[derive(Resource)]
pub struct Land {
    pub walls: TileSet,
    /// The ground under the hutch.
    pub hutch: Rect,
    to_hutch: OnceLock<Paths>,
    occupants: BTreeMap<[i32; 2], u32>,
    roster: BTreeMap<u32, Entity>,
    owned: BTreeMap<Id<Design>, u32>,
}

impl Land {
    pub fn new(map: Map) -> Self {
        Self {
            walls: TileSet::on(map),
            hutch: default(),
            to_hutch: default(),
            occupants: default(),
            roster: default(),
            owned: default(),
        }
    }

    pub fn map(&self) -> &Map {
        &self.walls.map
    }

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

    pub fn owned(&self, design: Id<Design>) -> u32 {
        self.owned.get(&design).copied().unwrap_or(0)
    }

    /// Whether `design` may stand at `tile`, taking no notice of the unit that is being moved.
    pub fn check_site(&self, design: &Design, tile: Tile, moving: Option<u32>) -> Result<(), Refusal> {
        let farmland = self.map().farmland;
        let is_the_spare_bed = design.role == Some(Role::Prize) && tile == self.map().spare_bed();
        if !is_the_spare_bed
            && (tile.cmplt(farmland.min).any() || tile.cmpgt(farmland.max - design.size).any())
        {
            return Err(Refusal::OffTheLand);
        }
        let inland = self.map().inland(raids().hutch.from_edges);
        let is_a_hutch = design.role == Some(Role::Hutch)
            || design.project.as_ref().is_some_and(|project| project.perks.contains_key(&Perk::SecondHutch));
        if is_a_hutch && !inland.contains(footprint(tile, design.size).center()) {
            return Err(Refusal::HutchNearEdge);
        }
        let mut ground = tiles_in(IRect { min: tile, max: tile + design.size });
        if ground.any(|tile| self.occupant(tile).is_some_and(|id| Some(id) != moving)) {
            return Err(Refusal::Occupied);
        }
        Ok(())
    }

    /// The way to drive a rabbit from here: round whatever stands between it and the hutch.
    pub fn way_to_hutch(&self, at: Vec2) -> Vec2 {
        const TILES_AHEAD: usize = 3;
        let paths = self.to_hutch.get_or_init(|| {
            let (mut paths, ground) =
                (Paths::default(), IRect { min: tile_at(self.hutch.min), max: tile_at(self.hutch.max) });
            paths.lead_to(tiles_in(ground).collect(), &self.walls);
            paths
        });
        let path = std::iter::successors(Some(tile_at(at)), |&tile| Some(tile + paths.step_from(tile)?));
        let ahead = path.take(TILES_AHEAD + 1).last().unwrap_or_default() - tile_at(at);
        let straight = (self.hutch.center() - at).normalize_or(Vec2::X);
        let is_blocked = |step: usize| {
            let ahead = at + straight * TILE / 2.0 * step as f32;
            self.walls.has(tile_at(ahead)) && !self.hutch.contains(ahead)
        };
        let steps = (at.distance(self.hutch.center()) / TILE * 2.0) as usize;
        if (1..steps).any(is_blocked) { ahead.as_vec2().normalize_or(straight) } else { straight }
    }

    /// The middle of a unit, or of the animal itself if it is away from home.
    pub fn spot(&self, unit: &Unit, tick: f64) -> Vec2 {
        match (unit.site, unit.design.roams) {
            (Site::Seat(seat), _) => self.map().run().spot(seat, tick),
            (Site::Tile(_), Some(range)) => {
                // Two slow circles of unrelated periods: an amble that needs no state of its own.
                let turn = |period: f64| {
                    ((tick / period + f64::from(unit.id) * 0.37).fract() * std::f64::consts::TAU) as f32
                };
                let amble = Vec2::from_angle(turn(2900.0)) * 0.65
                    + Vec2::new(ops::sin(turn(1130.0)), ops::cos(turn(1710.0))) * 0.35;
                let land = self.map().land().inflate(-TILE / 2.0);
                (unit.area().center() + amble * range).clamp(land.min, land.max)
            }
            (Site::Tile(_), None) => unit.area().center(),
        }
    }

    pub(in crate::sim) fn enter(&mut self, unit: &Unit, entity: Entity) {
        self.to_hutch.take();
        self.roster.insert(unit.id, entity);
        *self.owned.entry(unit.design).or_default() += 1;
        for tile in ground_under(unit) {
            self.occupants.insert(tile.to_array(), unit.id);
            self.walls.set(tile, unit.design.solid);
        }
        if unit.design.role == Some(Role::Hutch) {
            self.hutch = unit.area();
        }
    }

    pub(super) fn leave(&mut self, unit: &Unit) {
        self.to_hutch.take();
        self.roster.remove(&unit.id);
        self.owned.entry(unit.design).and_modify(|owned| *owned -= 1);
        for tile in ground_under(unit) {
            self.occupants.remove(&tile.to_array());
            self.walls.set(tile, false);
        }
    }
}

fn ground_under(unit: &Unit) -> impl Iterator<Item = Tile> {
    unit.tile().into_iter().flat_map(|min| tiles_in(IRect { min, max: min + unit.design.size }))
}
