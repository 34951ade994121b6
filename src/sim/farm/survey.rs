//! Looking at a farm: what the view, the panels and the bots may know.

use bevy::{math::ops, prelude::*};

use super::{
    Board, Clock, Estate, Farm, Land, Site, Status, Unit,
    land::{FARMLAND, TILE, footprint, tile_at},
    tending_cost,
};
use crate::sim::{
    content::{Design, Goal, Goods, Id, Kind, Milestone, Role, Stage},
    doom::Threat,
    fsm::{Body, States},
    raid::{Grounds, Nights, Raider},
};

/// A unit as it stands now.
#[derive(Clone, Copy)]
pub struct Seen<'a> {
    pub entity: Entity,
    pub unit: &'a Unit,
    pub status: Status,
}

impl Seen<'_> {
    /// What the unit is waiting for the player to bring.
    pub fn needs(self) -> Option<Goods> {
        let Seen { unit, status, .. } = self;
        let needs = match (unit.design.kind, status.stage) {
            (Kind::Animal, Stage::Free | Stage::Hungry) => {
                unit.design.products().next()?.made.as_ref()?.needs.clone()
            }
            _ => tending_cost(unit, status.stage)?,
        };
        (!needs.is_empty()).then_some(needs)
    }
}

impl Farm {
    pub fn world(&self) -> &World {
        &self.engine.world
    }
    pub fn clock(&self) -> &Clock {
        self.world().resource()
    }

    pub fn estate(&self) -> &Estate {
        self.world().resource()
    }

    pub fn land(&self) -> &Land {
        self.world().resource()
    }

    pub fn board(&self) -> &Board {
        self.world().resource()
    }

    pub fn nights(&self) -> &Nights {
        self.world().resource()
    }

    /// As it was when the latest tick began, or when the farm was loaded. Bots must not depend on which.
    pub fn grounds(&self) -> &Grounds {
        self.world().resource()
    }

    /// The circle where it is now. `Grounds` has it as it was when the latest tick began.
    pub fn circle(&self) -> Option<Threat> {
        self.nights().circle.map(|at| self.grounds().circle_at(at))
    }

    /// The ground under the hutch.
    pub fn hutch(&self) -> Rect {
        self.with_role(Role::Hutch).next().map_or(Rect::default(), |seen| seen.unit.area())
    }

    pub fn has_rabbits(&self) -> bool {
        self.engine.count::<Raider>() > 0
    }

    pub fn seen(&self, entity: Entity) -> Option<Seen<'_>> {
        let found = self.world().get_entity(entity).ok()?;
        Some(Seen { entity, unit: found.get()?, status: Status::of(found) })
    }

    pub fn unit(&self, id: u32) -> Option<Seen<'_>> {
        self.seen(self.land().entity(id)?)
    }

    /// In id order.
    pub fn units(&self) -> impl Iterator<Item = Seen<'_>> {
        self.land().entities().filter_map(|entity| self.seen(entity))
    }

    pub fn with_role(&self, role: Role) -> impl Iterator<Item = Seen<'_>> {
        self.units().filter(move |seen| seen.unit.is(role))
    }

    pub fn owned(&self, design: Id<Design>) -> u32 {
        self.units().filter(|seen| seen.unit.design == design).count() as u32
    }

    /// The middle of a unit, or of the animal itself if it is away from home. `lag` is in ticks.
    pub fn spot(&self, unit: &Unit, lag: f32) -> Vec2 {
        let hutch = if unit.tile().is_none() { self.hutch().center() } else { Vec2::ZERO };
        spot(unit, hutch, self.clock().tick as f64 - f64::from(lag))
    }

    /// The unit under a point: a loose animal, else what stands on the tile, else a roof from the row below.
    pub fn unit_at(&self, at: Vec2) -> Option<Seen<'_>> {
        let is_loose = |unit: &Unit| unit.tile().is_none() || unit.design.roams.is_some();
        let standing_on = |at: Vec2| self.unit(self.land().occupant(tile_at(at))?);
        self.units()
            .find(|seen| is_loose(seen.unit) && self.spot(seen.unit, 0.0).distance(at) < TILE * 0.45)
            .or_else(|| standing_on(at))
            .or_else(|| {
                standing_on(at + Vec2::Y * TILE * 0.7).filter(|seen| seen.unit.design.size.max_element() > 1)
            })
    }

    /// Every entity with this body, and its state, in id order.
    pub fn all<B: Body, M: States>(&self) -> Vec<(Entity, &B, M)> {
        crate::sim::fsm::all(self.world())
    }

    pub fn next_goal(&self) -> Option<Id<Goal>> {
        next_goal(self.estate(), |design| self.owned(design))
    }
}

pub(super) fn spot(unit: &Unit, hutch: Vec2, tick: f64) -> Vec2 {
    match (unit.site, unit.design.roams) {
        (Site::Seat(seat), _) => {
            let side = if seat % 2 == 0 { 1.0 } else { -1.0 };
            hutch + Vec2::new(side * 118.0, 40.0 - 42.0 * f32::from(seat / 2))
        }
        (Site::Tile(_), Some(range)) => {
            // Two slow circles of unrelated periods: an amble that needs no state of its own.
            let turn = |period: f64| {
                ((tick / period + f64::from(unit.id) * 0.37).fract() * std::f64::consts::TAU) as f32
            };
            let amble = Vec2::from_angle(turn(2900.0)) * 0.65
                + Vec2::new(ops::sin(turn(1130.0)), ops::cos(turn(1710.0))) * 0.35;
            let land = footprint(FARMLAND.min, FARMLAND.size()).inflate(-TILE / 2.0);
            (unit.area().center() + amble * range).clamp(land.min, land.max)
        }
        (Site::Tile(_), None) => unit.area().center(),
    }
}

pub(super) fn next_goal(estate: &Estate, owned: impl Fn(Id<Design>) -> u32) -> Option<Id<Goal>> {
    Id::<Goal>::all().skip(estate.records.goals_skipped as usize).find(|goal| match goal.until {
        Milestone::Made(good, count) => estate.records.made.count(good) < count,
        Milestone::Owns(design, count) => owned(design) < count,
        Milestone::Did(deed, count) => estate.records.count(deed) < count,
    })
}
