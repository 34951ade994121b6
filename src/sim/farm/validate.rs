//! Telling a farm that could have been played from one that only parses.

use bevy::prelude::*;

use super::{FIELD, Land, Site, Snapshot, Status, Unit, clock::END_OF_TIME, diagram_of};
use crate::sim::{
    content::{Goods, Kind, Role, Stage, economy, raids},
    fsm::States,
    rabbit::RabbitState,
    vehicle::Model,
};

/// No count that play can reach comes near this, and sums of a few such counts still fit their types.
const MOST: u32 = 1_000_000_000;
const MOST_RABBITS: usize = 20_000;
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
        require((1..=20).contains(&self.board.orders.len()), "order board")?;
        self.check_units()?;
        self.check_vehicles()?;
        self.check_creatures()?;
        require(self.nights.is_possible(clock), "raid")
    }

    fn check_units(&self) -> Result<(), String> {
        require(
            ids_are_fresh(self.units.iter().map(|(unit, _)| unit.id), self.estate.units_built),
            "unit id",
        )?;
        let mut land = Land::default();
        let mut seats = Vec::new();
        for (unit, status) in &self.units {
            let sited = match unit.site {
                Site::Tile(tile) => {
                    !unit.is(Role::Bunny) && land.check_site(&unit.design, tile, None).is_ok()
                }
                Site::Seat(seat) => {
                    unit.is(Role::Bunny) && seat < raids().hutch.seats && !seats.contains(&seat)
                }
            };
            require(sited, &format!("place for {} {}", unit.design.name, unit.id))?;
            require(self.is_possible(unit, *status), &format!("state for {} {}", unit.design.name, unit.id))?;
            land.enter(unit, Entity::PLACEHOLDER);
            if let Site::Seat(seat) = unit.site {
                seats.push(seat);
            }
        }
        let count = |role| self.units.iter().filter(|(unit, _)| unit.is(role)).count();
        let landmarks = [Role::Hutch, Role::Barn, Role::Silo, Role::Farmhouse, Role::Board, Role::LayBy];
        require(landmarks.into_iter().all(|role| count(role) == 1), "set of buildings")?;
        require(self.units.iter().any(|(unit, _)| unit.design.kind == Kind::Plant), "lack of plots")
    }

    fn is_possible(&self, unit: &Unit, status: Status) -> bool {
        let stage = format!("{:?}", status.stage);
        // The hutch holds any amount of returned loot, a job for each good.
        let most_jobs = if unit.is(Role::Hutch) { 1000 } else { unit.slots as usize };
        let needs_a_job = status.stage == Stage::Mature
            && matches!(unit.design.kind, Kind::Animal | Kind::Fish | Kind::Fruit);
        diagram_of(unit.design.kind).states.contains(&stage.as_str())
            && (1..=20).contains(&unit.slots)
            && unit.queue.len() + unit.ready.len() <= most_jobs
            && (unit.job().is_some() || !needs_a_job)
            && unit.crop().is_none_or(|crop| crop.is_crop())
            && unit.wear <= MOST
            && unit
                .queue
                .iter()
                .chain(&unit.ready)
                .all(|job| job.ticks <= MOST && job.gives.iter().all(|(_, count)| count <= MOST))
            && status
                .countdown
                .is_none_or(|timer| timer.length <= MOST && timer.left(self.clock.now) <= timer.length.into())
    }

    fn check_vehicles(&self) -> Result<(), String> {
        let ids = self.vehicles.iter().map(|(vehicle, _)| vehicle.id);
        require(
            self.vehicles.len() <= MOST_VEHICLES && ids_are_fresh(ids, self.traffic.vehicles_seen),
            "traffic",
        )?;
        let trucks = self.vehicles.iter().filter(|(vehicle, _)| vehicle.model == Model::Truck).count();
        let on_road = self.vehicles.iter().all(|(vehicle, state)| {
            vehicle.is_possible() && vehicle.diagram().states.contains(&state.name())
        });
        require(trucks == 1 && on_road, "vehicle")
    }

    fn check_creatures(&self) -> Result<(), String> {
        let ids = self.rabbits.iter().map(|(rabbit, _)| rabbit.id);
        require(
            self.rabbits.len() <= MOST_RABBITS && ids_are_fresh(ids, self.nights.rabbits_seen),
            "crowd of rabbits",
        )?;
        for (rabbit, state) in &self.rabbits {
            let remembered = match state {
                RabbitState::Seek(seek) => seek.at,
                RabbitState::Flee(flee) => flee.corner,
                _ => rabbit.at,
            };
            let in_field =
                [rabbit.at, rabbit.nature.home, remembered].into_iter().all(|at| FIELD.contains(at));
            let moves_well = rabbit.heading.is_normalized()
                && rabbit.remainder.length() < 1.0
                && (0.0..200.0).contains(&rabbit.pace);
            require(
                in_field
                    && moves_well
                    && rabbit.nature.bounty <= 100_000
                    && rabbit.nature.leaves_at <= END_OF_TIME,
                "rabbit",
            )?;
        }
        require(self.dog.as_ref().is_none_or(|(dog, _)| dog.is_possible()), "dog")
    }
}
