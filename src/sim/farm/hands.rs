//! The one way to change a farm. Commands and the farm's own systems share it.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    AnyState, Board, Clock, Estate, Land, Refusal, Report, Reports, Site, Status, Unit, land, survey,
};
use crate::sim::{
    content::{Design, Good, Goods, Id, Role, Stage, economy},
    fsm::Countdown,
    raid::Nights,
    tick::ticks,
};

#[derive(SystemParam)]
pub(crate) struct Hands<'w, 's> {
    pub clock: ResMut<'w, Clock>,
    pub estate: ResMut<'w, Estate>,
    pub land: ResMut<'w, Land>,
    pub board: ResMut<'w, Board>,
    pub nights: ResMut<'w, Nights>,
    pub commands: Commands<'w, 's>,
    units: Query<'w, 's, (&'static mut Unit, AnyState)>,
    reports: ResMut<'w, Reports>,
}

impl Hands<'_, '_> {
    pub fn unit(&self, id: u32) -> Result<(&Unit, Status), Refusal> {
        let (unit, state) =
            self.land.entity(id).and_then(|entity| self.units.get(entity).ok()).ok_or(Refusal::Gone)?;
        Ok((unit, state.into()))
    }

    pub fn unit_mut(&mut self, id: u32) -> Result<&mut Unit, Refusal> {
        let found = self.land.entity(id).and_then(|entity| self.units.get_mut(entity).ok());
        found.map(|(unit, _)| unit.into_inner()).ok_or(Refusal::Gone)
    }

    /// In id order.
    pub fn units(&self) -> impl Iterator<Item = (&Unit, Status)> {
        self.units.iter_many(self.land.entities()).map(|(unit, state)| (unit, state.into()))
    }

    pub fn with_role(&self, role: Role) -> Option<(&Unit, Status)> {
        self.units().find(|(unit, _)| unit.is(role))
    }

    pub fn owned(&self, design: Id<Design>) -> u32 {
        self.units.iter().filter(|(unit, _)| unit.design == design).count() as u32
    }

    /// Where a landmark stands.
    pub fn place_of(&self, role: Role) -> Vec2 {
        self.with_role(role).map_or(Vec2::ZERO, |(unit, _)| unit.area().center())
    }

    pub fn spot_of(&self, unit: &Unit) -> Vec2 {
        let hutch = if unit.tile().is_none() { self.place_of(Role::Hutch) } else { Vec2::ZERO };
        survey::spot(unit, hutch, self.clock.tick as f64)
    }

    pub fn report(&mut self, report: Report) {
        self.reports.0.push(report);
    }

    /// The unit appears once the current system or command has finished.
    pub fn build(&mut self, design: Id<Design>, site: Site) {
        let unit = Unit::new(self.estate.units_built, design, site);
        self.estate.units_built += 1;
        let countdown = Some(Countdown::new(self.clock.now, ticks(design.seconds_in(Stage::Disable))));
        let status = Status { stage: Stage::Disable, countdown };
        self.commands.queue(move |world: &mut World| land::spawn_unit(world, unit, status));
    }

    pub fn remove(&mut self, id: u32) -> Result<(), Refusal> {
        let unit = self.unit(id)?.0.clone();
        self.report(Report::Removed { at: self.spot_of(&unit) });
        self.commands.entity(self.land.entity(id).ok_or(Refusal::Gone)?).despawn();
        self.land.leave(&unit);
        Ok(())
    }

    /// Adds earnings to the stock. The caller has made sure that there is room.
    pub fn gain(&mut self, at: Vec2, goods: Goods, xp: u32) {
        let estate = &mut *self.estate;
        estate.stock.add_all(&goods);
        estate.records.coins_earned = estate.records.coins_earned.saturating_add(goods.count(Good::coins()));
        estate.xp = estate.xp.saturating_add(xp);
        self.reports.0.push(Report::Gained { at, goods, xp });
        while economy().levels.get(estate.level as usize - 1).is_some_and(|&needed| estate.xp >= needed) {
            estate.level += 1;
            self.reports.0.push(Report::LevelUp(estate.level));
        }
    }

    pub(super) fn skip_goal(&mut self) {
        if let Some(goal) = survey::next_goal(&self.estate, |design| self.owned(design)) {
            self.estate.records.goals_skipped = goal.index() as u32 + 1;
        }
    }
}
