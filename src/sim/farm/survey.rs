//! Looking at a farm: what the view, the panels and the bots may know.

use bevy::prelude::*;

use super::{Farm, goals};
use crate::{
    fsm::{self, Body, StateEnum, Transition},
    sim::{
        Simulation, Subject,
        base::{Clock, Estate, Identity, Map, Place, TILE, map::tile_at},
        content::{Design, Goal, Id},
        doom::Threat,
        field::Field,
        raid::{Grounds, RaidState, Raider},
        tick::Engine,
        units::{Board, Land, Unit, UnitRef, undo::Receipts},
    },
};

impl Farm {
    pub fn world(&self) -> &World {
        &self.engine.world
    }

    pub fn map(&self) -> &Map {
        self.world().resource()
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

    pub fn raid_state(&self) -> &RaidState {
        self.world().resource()
    }

    /// As it was when the latest tick began, or when the farm was loaded. Bots must not depend on which.
    pub fn grounds(&self) -> &Grounds {
        self.world().resource()
    }

    /// The circle where it is now. `Grounds` has it as it was when the latest tick began.
    pub fn circle(&self) -> Option<Threat> {
        self.raid_state().circle.map(|at| self.grounds().circle_at(at))
    }

    /// The ground under the hutch.
    pub fn hutch(&self) -> Rect {
        self.land().hutch
    }

    /// Whether the first wave is out, and the raid not yet over.
    pub fn is_being_raided(&self) -> bool {
        self.raid_state().raid.as_ref().is_some_and(|raid| raid.starts_at <= self.clock().daylight)
    }

    pub fn can_undo(&self, unit: u32) -> bool {
        self.world().resource::<Receipts>().is_valid(unit, self.clock())
    }

    pub fn has_rabbits(&self) -> bool {
        self.engine.count::<Raider>() > 0
    }

    pub fn as_unit(&self, entity: Entity) -> Option<UnitRef<'_>> {
        UnitRef::new(self.world().get_entity(entity).ok()?)
    }

    pub fn unit(&self, id: u32) -> Option<UnitRef<'_>> {
        self.as_unit(self.land().entity(id)?)
    }

    /// In id order.
    pub fn units(&self) -> impl Iterator<Item = UnitRef<'_>> {
        self.land().entities().filter_map(|entity| self.as_unit(entity))
    }

    pub fn with<C: Component>(&self) -> impl Iterator<Item = UnitRef<'_>> {
        self.units().filter(|seen| seen.is::<C>())
    }

    pub fn owned(&self, design: Id<Design>) -> u32 {
        self.land().owned(design)
    }

    /// The middle of a unit, or of the animal itself if it is away from home. `lag` is in ticks.
    pub fn spot(&self, unit: &Unit, lag: f32) -> Vec2 {
        self.land().spot(unit, self.clock().tick as f64 - f64::from(lag))
    }

    /// The unit under a point: a loose animal, else what stands on the tile, else a roof from the row below.
    pub fn unit_at(&self, at: Vec2) -> Option<UnitRef<'_>> {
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
    pub fn all<B: Body, M: StateEnum>(&self) -> Vec<(Entity, &B, M)> {
        fsm::all(self.world())
    }

    pub fn next_goal(&self) -> Option<Id<Goal>> {
        goals::next_goal(self.estate())
    }
}

impl Simulation for Farm {
    fn engines(&self) -> &[Engine] {
        std::slice::from_ref(&self.engine)
    }

    fn field(&self) -> Field {
        self.map().field()
    }

    fn transitions(&self) -> &[Transition] {
        self.engine.transitions()
    }

    fn tick(&mut self) {
        self.engine.tick();
    }

    fn subjects(&self, most: usize) -> Vec<Subject> {
        let mut creatures: Vec<_> = <dyn Simulation>::each::<Identity>(self).collect();
        creatures.sort_unstable_by_key(|&(_, identity)| identity);
        let eldest = creatures
            .chunk_by(|(_, a), (_, b)| a.machine == b.machine)
            .flat_map(|kind| kind.iter().take(most));
        eldest.map(|&(subject, _)| subject).chain(self.land().entities().map(Subject::from)).collect()
    }

    fn name_of(&self, subject: Subject) -> Option<String> {
        let found = self.find(subject)?;
        let unit = found.get::<Unit>().map(|unit| format!("{} {}", unit.design.label, unit.id));
        unit.or_else(|| found.get::<Name>().map(Name::to_string))
    }

    fn place_of(&self, subject: Subject, lag: f32) -> Option<Vec2> {
        let found = self.find(subject)?;
        found
            .get::<Unit>()
            .map(|unit| self.spot(unit, lag))
            .or_else(|| Some(found.get::<Place>()?.middle(lag)))
    }

    fn nearest_creature(&self, at: Vec2) -> Option<(Subject, f32)> {
        let gap = |(subject, place): (_, &Place)| (subject, place.middle(0.0).distance(at) - place.radius);
        <dyn Simulation>::each(self).map(gap).min_by(|a, b| a.1.total_cmp(&b.1))
    }
}
