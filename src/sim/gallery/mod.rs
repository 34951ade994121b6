//! The Gallery: one of everything, on a farm where nothing happens until it is asked to.

mod props;
mod tour;

use bevy::{platform::collections::HashMap, prelude::*};

use super::{
    base::{Clock, Identity, Map, Tile},
    content::{Design, Good, Id, Kind},
    farm::{self, Farm, Snapshot},
    tick::Tick,
    traffic::{Load, Road, Run, TurnAround, Unload, Vehicle},
    units::{Baking, Building, Mature, Site, Unit},
};
use crate::fsm::{self, ByHand, Edge, Exit, Phase, Undeclared, name_of};

/// The edges that each exhibit has shown so far.
#[derive(Resource, Default)]
pub struct Gallery {
    toured: HashMap<Entity, Vec<&'static Edge>>,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Stalled {
    #[error("{0}. Cargo work, turning and running each start from Stop.")]
    NoEdge(#[from] Undeclared),
    #[error("The other lane is taken. Move the vehicle that is in it, or run on.")]
    NoRoom,
}

fn plugin(app: &mut App) {
    // Everything that a farm does by itself, from paying to sending raids, is in this phase.
    app.add_plugins(farm::plugin).configure_sets(Tick, Phase::Settle.run_if(|| false));
    let aim_seekers = props::aim_seekers.after(Phase::Switch).before(Phase::Act);
    app.add_systems(Tick, aim_seekers);
}

impl Gallery {
    pub fn farm() -> Farm {
        let mut snapshot = Snapshot::bare(Clock::new(0), Map::default());
        let crops = Id::<Good>::all().filter(|good| good.is_crop()).count();
        let copies = |design: Id<Design>| {
            std::iter::repeat_n(design, if design.kind == Kind::Plant { crops } else { 1 })
        };
        // Rows of exhibits standing on a line.
        let mut corner = Tile::new(1, snapshot.map.farmland.min.y + 2);
        // A project is a decoration like any other, and all twelve would not fit.
        for design in Id::<Design>::all().filter(|design| design.project.is_none()).flat_map(copies) {
            if corner.x + design.size.x > snapshot.map.tiles.x - 1 {
                corner = Tile::new(1, corner.y + 3);
            }
            snapshot.place(design, Site::Tile(corner - IVec2::Y * design.size.y));
            corner.x += design.size.x + i32::from(design.size.x == 1 && design.pen.is_some());
        }
        snapshot.add_exhibits();

        let mut farm = Farm::assemble(snapshot, plugin);
        let world = &mut farm.engine.world;
        for exhibit in Self::exhibits(world) {
            world.entity_mut(exhibit).insert(ByHand);
        }
        farm
    }

    fn exhibits(world: &mut World) -> Vec<Entity> {
        world.query_filtered::<Entity, Or<(With<Unit>, With<Identity>)>>().iter(world).collect()
    }

    /// Moves on whatever has finished its timed work. Call it after each tick.
    pub fn keep_time(&mut self, farm: &mut Farm) {
        let timed = [
            name_of::<Building>(),
            name_of::<Baking>(),
            name_of::<Mature>(),
            name_of::<TurnAround>(),
            name_of::<Load>(),
            name_of::<Unload>(),
        ];
        for exhibit in Self::exhibits(&mut farm.engine.world) {
            let Some(reading) = fsm::read(farm.world(), exhibit) else { continue };
            let Some(&Exit { edge, holds, .. }) = reading.exits.last() else { continue };
            let is_idle = farm.world().get::<Unit>(exhibit).is_none_or(|unit| unit.queue.is_empty());
            let is_over =
                timed.contains(&reading.state) && reading.ticks_left.map_or(is_idle, |left| left == 0);
            let is_parked = edge.leaves::<Run>() && holds;
            if is_over || is_parked || props::has_fled_enough(farm.world().entity(exhibit), edge) {
                self.take(farm, exhibit, edge);
            }
        }
    }

    /// Takes the next edge of a tour of them all. Where no edge leads on, the exhibit is reset.
    pub fn step(&mut self, farm: &mut Farm, exhibit: Entity) -> Result<(), Stalled> {
        let Some(reading) = fsm::read(farm.world(), exhibit) else { return Ok(()) };
        let toured = self.toured.entry(exhibit).or_default();
        if toured.len() == reading.diagram.edges.len() {
            toured.clear();
        }
        match tour::next_on_tour(&reading, toured) {
            Some(edge) => {
                check_room(farm, exhibit, edge.to)?;
                self.take(farm, exhibit, edge);
            }
            None => start_over(farm, exhibit),
        }
        Ok(())
    }

    pub fn reset(&mut self, farm: &mut Farm, exhibit: Entity) {
        self.toured.remove(&exhibit);
        start_over(farm, exhibit);
    }

    /// Asks a vehicle for a state.
    pub fn drive(&mut self, farm: &mut Farm, vehicle: Entity, to: &'static str) -> Result<(), Stalled> {
        check_room(farm, vehicle, to)?;
        fsm::request(&mut farm.engine.world, vehicle, to)?;
        props::prepare(&mut farm.engine.world, vehicle, to);
        Ok(())
    }

    fn take(&mut self, farm: &mut Farm, exhibit: Entity, edge: &'static Edge) {
        let toured = self.toured.entry(exhibit).or_default();
        if !toured.contains(&edge) {
            toured.push(edge);
        }
        props::prepare(&mut farm.engine.world, exhibit, edge.to);
        fsm::request_edge(&mut farm.engine.world, exhibit, edge);
    }
}

fn start_over(farm: &mut Farm, exhibit: Entity) {
    fsm::reset(&mut farm.engine.world, exhibit);
    if let Some(reading) = fsm::read(farm.world(), exhibit) {
        props::prepare(&mut farm.engine.world, exhibit, reading.state);
    }
}

fn check_room(farm: &Farm, exhibit: Entity, to: &str) -> Result<(), Stalled> {
    let turning = farm.world().get::<Vehicle>(exhibit).filter(|_| to == name_of::<TurnAround>());
    let is_blocked =
        turning.is_some_and(|vehicle| !farm.world().resource::<Road>().has_room_to_turn(vehicle));
    if is_blocked { Err(Stalled::NoRoom) } else { Ok(()) }
}
