//! Looking at a farm: what the view, the panels and the bots may know.

use bevy::prelude::*;

use super::{Farm, goals};
use crate::{
    fsm::{self, Body, StateEnum, Transition},
    sim::{
        Simulation, Subject,
        base::{Clock, Estate, Map, Place, Somebody, TILE, creature, map::tile_at},
        content::{Design, Goal, Goods, Id},
        doom::Threat,
        fair::{Fair, Standings},
        field::Field,
        helper::{Helper, HelperState},
        raid::{Grounds, Herding, RaidState, Raider, Toolbelt},
        tick::Engine,
        units::{Board, Land, Unit, UnitRef, roles::Bunny, undo::Receipts},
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

    pub fn fair(&self) -> &Fair {
        self.world().resource()
    }

    pub fn standings(&self) -> Standings {
        let favourite = self.helpers().into_iter().find(|helper| helper.is_favourite);
        Standings::of(self.fair(), self.clock(), self.raid_state(), self.estate(), favourite)
    }

    /// What the orders, the buyer and the neighbours ask for, beyond what is in stock or being made.
    pub fn still_wanted(&self) -> Goods {
        let (mut wanted, mut had) = (self.board().wants(self.clock().now), self.estate().stock.clone());
        let requests = self.estate().open_requests().map(|request| &request.get().wants);
        self.units().filter_map(UnitRef::wants).chain(requests).for_each(|goods| wanted.add_all(goods));
        let jobs = self.units().flat_map(|found| found.unit.ready.iter().chain(&found.unit.queue));
        jobs.for_each(|job| had.add_all(&job.gives));
        had.shortfalls(&wanted).collect()
    }

    /// The day that the player is still living: past dawn, a raid and a fair belong to the one before.
    pub fn day_in_play(&self) -> u32 {
        let fair_day = self.fair().verdict.is_some().then(|| self.fair().days().start() - 1);
        let raid_day = self.raid_state().raid.as_ref().map(|raid| raid.tally.day);
        fair_day.or(raid_day).unwrap_or(self.clock().day()).max(1)
    }

    /// Until a fair's verdict has been seen, it is still that year's pumpkin.
    pub fn pumpkin_grams(&self) -> u32 {
        self.fair().verdict.as_ref().map_or(self.raid_state().pumpkin.grams, |verdict| verdict.pumpkin_grams)
    }

    /// Every tame rabbit, in id order.
    pub fn helpers(&self) -> Vec<&Helper> {
        self.all::<Helper, HelperState>().into_iter().map(|(_, helper, _)| helper).collect()
    }

    /// Every rabbit with a name: the favourite, the other tame ones, and then the penned ones.
    pub fn own_rabbits(&self) -> Vec<&Somebody> {
        let mut tame = self.helpers();
        tame.sort_by_key(|helper| !helper.is_favourite);
        let penned =
            self.units().filter(|found| !found.unit.is_spent()).filter_map(|found| found.get::<Bunny>());
        tame.into_iter().map(|helper| &helper.somebody).chain(penned.map(|bunny| &bunny.0)).collect()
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

    pub fn is_being_raided(&self) -> bool {
        self.raid_state().is_under_way(self.clock())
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
        let loose = self.units().filter(|seen| is_loose(seen.unit));
        loose
            .map(|seen| (seen, self.spot(seen.unit, 0.0).distance(at)))
            .filter(|&(_, gap)| gap < TILE * 0.45)
            .min_by_key(|&(_, gap)| gap as u32)
            .map(|(seen, _)| seen)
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
        creature::eldest(self, most).chain(self.land().entities().map(Subject::from)).collect()
    }

    fn name_of(&self, subject: Subject) -> Option<String> {
        let found = self.find(subject)?;
        let unit = || found.get::<Unit>().map(|unit| format!("{} {}", unit.design.label, unit.id));
        found.get::<Name>().map(Name::to_string).or_else(unit)
    }

    fn place_of(&self, subject: Subject, lag: f32) -> Option<Vec2> {
        let found = self.find(subject)?;
        found
            .get::<Unit>()
            .map(|unit| self.spot(unit, lag))
            .or_else(|| Some(found.get::<Place>()?.middle(lag)))
    }

    fn nearest_creature(&self, at: Vec2) -> Option<(Subject, f32)> {
        creature::nearest(self, at)
    }
}

impl Herding for Farm {
    fn tools(&self) -> &Toolbelt {
        &self.raid_state().tools
    }

    fn combo(&self) -> (u64, u32) {
        self.raid_state().combo
    }

    fn is_held(&self) -> bool {
        self.clock().held
    }
}
