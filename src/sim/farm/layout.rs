//! The farm that a new player starts with.

use bevy::prelude::*;
use rand::seq::SliceRandom;

use super::Snapshot;
use crate::sim::{
    base::{Clock, Map, map::tiles_in},
    chance::Purpose,
    content::{Design, Good, Goods, Id, Kind, Stage, economy},
    traffic::Traffic,
    units::{Job, Land, Order, SavedUnit, Site, Status},
};

pub(super) fn first_day(seed: u64) -> Snapshot {
    let (start, clock) = (&economy().start, Clock::new(seed));
    let mut snapshot = Snapshot::bare(clock.clone(), Map::default());
    snapshot.vehicles.push(Traffic::parked_truck());
    start.units.iter().for_each(|&(design, tile)| snapshot.place(design, Site::Tile(tile)));

    let mut land = Land::new(snapshot.map);
    snapshot.units.iter().for_each(|(unit, _)| land.enter(&unit.body(), Entity::PLACEHOLDER));
    let clearing = IRect::from_corners(start.clearing[0], start.clearing[1]);
    // Clear of the screen's edges, and of the roofs that rise above the buildings.
    let is_wild = |&tile: &IVec2| {
        !clearing.contains(tile) && (0..2).all(|down| land.occupant(tile + IVec2::Y * down).is_none())
    };
    let mut wild: Vec<_> = tiles_in(snapshot.map.farmland.inflate(-1)).filter(is_wild).collect();
    wild.shuffle(&mut clock.dice(Purpose::Land, 0));
    let obstacles = start.obstacles.iter().flat_map(|(&design, &count)| (0..count).map(move |_| design));
    obstacles.zip(wild).for_each(|(design, tile)| snapshot.place(design, Site::Tile(tile)));

    for (unit, status) in snapshot.units.iter_mut().filter(|(unit, _)| unit.design.kind == Kind::Plant) {
        unit.ready.push(Job::making(start.ripe));
        status.stage = Stage::Gain;
    }
    snapshot.estate.stock = start.stock.clone();
    snapshot.board.orders = first_orders();
    snapshot
}

/// Small orders for the first crops, so that the first harvest already fills one.
fn first_orders() -> Vec<Order> {
    let trade = &economy().trade;
    let crops = Id::<Good>::all().filter(|good| good.is_crop() && good.level <= 1).cycle();
    crops
        .zip(4..)
        .take(trade.orders)
        .map(|(crop, count)| Order::for_goods(Goods::of(crop, count), trade.order_pay))
        .collect()
}

impl Snapshot {
    /// Adds a unit that is ready for use.
    pub fn place(&mut self, design: Id<Design>, site: Site) {
        let unit = SavedUnit::new(self.estate.units_built, design, site);
        self.units.push((unit, Status { stage: Stage::Free, countdown: None }));
        self.estate.units_built += 1;
    }
}
