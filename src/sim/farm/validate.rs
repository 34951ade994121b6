//! Telling a farm that could have been played from one that only parses.

use bevy::prelude::*;

use super::Snapshot;
use crate::sim::{
    base::{END_OF_TIME, Somebody},
    content::{Goods, Kind, Role, Stage, economy},
    traffic::Model,
    units::{Board, Land, Site, Status, Unit, diagram_of},
};

/// No count that play can reach comes near this, and sums of a few such counts still fit their types.
const MOST: u32 = 1_000_000_000;
const MOST_VEHICLES: usize = 50;

fn require(holds: bool, what: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(format!("it has an impossible {what}")) }
}

/// Strictly rising, and all below `next`.
fn ids_are_fresh(ids: impl Iterator<Item = u32>, next: u32) -> bool {
    next <= MOST && ids.chain([next]).is_sorted_by(|a, b| a < b)
}

impl Snapshot {
    pub fn check(&self) -> Result<(), String> {
        let (clock, estate) = (&self.clock, &self.estate);
        require(
            clock.daylight <= clock.tick && clock.tick <= clock.now && clock.now <= END_OF_TIME,
            "clock",
        )?;
        require((1..=economy().top_level()).contains(&estate.level), "level")?;
        require(estate.stock.iter().all(|(_, count)| count <= Goods::MOST), "stock")?;
        require(
            estate.expansions.values().chain(estate.upgrades.values()).all(|&count| count <= 100_000),
            "upgrade",
        )?;
        require((1..=Board::MOST).contains(&self.board.orders.len()), "order board")?;
        require(
            estate.projects.iter().all(|(design, &built)| design.project.is_some() && built <= 100),
            "project",
        )?;
        require(self.fair.is_possible(clock), "fair")?;
        self.check_units()?;
        self.check_creatures()?;
        require(self.raid_state.is_possible(clock, self.map.field()), "raid")
    }

    fn check_units(&self) -> Result<(), String> {
        require(
            ids_are_fresh(self.units.iter().map(|(unit, _)| unit.id), self.estate.units_built),
            "unit id",
        )?;
        let mut land = Land::new(self.map);
        let mut seats = Vec::new();
        for (saved, status) in &self.units {
            let (unit, is_bunny) = (&saved.body(), saved.design.role == Some(Role::Bunny));
            let sited = match unit.site {
                Site::Tile(tile) => !is_bunny && land.check_site(&unit.design, tile, None).is_ok(),
                Site::Seat(seat) => is_bunny && seat < self.map.run().places && !seats.contains(&seat),
            };
            require(sited, &format!("place for {} {}", unit.design.name, unit.id))?;
            require(
                saved.wear <= MOST
                    && saved.somebody.as_ref().is_none_or(Somebody::is_possible)
                    && self.is_possible(unit, *status),
                &format!("state for {} {}", unit.design.name, unit.id),
            )?;
            land.enter(unit, Entity::PLACEHOLDER);
            if let Site::Seat(seat) = unit.site {
                seats.push(seat);
            }
        }
        let count = |role| self.units.iter().filter(|(unit, _)| unit.design.role == Some(role)).count();
        let landmarks = [Role::Hutch, Role::Barn, Role::Silo, Role::Farmhouse, Role::Board, Role::LayBy];
        require(landmarks.into_iter().all(|role| count(role) == 1), "set of buildings")?;
        require(count(Role::Prize) <= 1, "second pumpkin")?;
        require(self.units.iter().any(|(unit, _)| unit.design.kind == Kind::Plant), "lack of plots")
    }

    fn is_possible(&self, unit: &Unit, status: Status) -> bool {
        let stage = format!("{:?}", status.stage);
        // The hutch holds any amount of returned loot, a job for each good.
        let most_jobs = if unit.design.role == Some(Role::Hutch) { 1000 } else { unit.slots as usize };
        let needs_a_job = status.stage == Stage::Mature
            && matches!(unit.design.kind, Kind::Animal | Kind::Fish | Kind::Fruit);
        diagram_of(unit.design.kind).states.contains(&stage.as_str())
            && (1..=20).contains(&unit.slots)
            && unit.queue.len() + unit.ready.len() <= most_jobs
            && (unit.job().is_some() || !needs_a_job)
            && unit.last_made.is_none_or(|good| unit.design.products().any(|product| product == good))
            && unit.crop().is_none_or(|crop| crop.is_crop())
            && unit.queue.iter().chain(&unit.ready).all(|job| {
                job.ticks.max(job.on_sale) <= MOST && job.gives.iter().all(|(_, count)| count <= MOST)
            })
            && status
                .countdown
                .is_none_or(|timer| timer.length <= MOST && timer.left(self.clock.now) <= timer.length.into())
    }

    fn check_creatures(&self) -> Result<(), String> {
        self.impossible_creatures().map_or(Ok(()), |key| require(false, &format!("entry in `{key}`")))?;
        let vehicles = || self.vehicles.iter().map(|(vehicle, _)| vehicle);
        require(
            vehicles().len() <= MOST_VEHICLES
                && vehicles().filter(|vehicle| vehicle.model == Model::Truck).count() == 1
                && ids_are_fresh(vehicles().map(|vehicle| vehicle.id), self.traffic.vehicles_seen),
            "stream of traffic",
        )?;
        let rabbits = self.rabbits.iter().map(|(rabbit, _)| rabbit.id);
        require(ids_are_fresh(rabbits, self.raid_state.rabbits_seen), "crowd of rabbits")
    }
}
