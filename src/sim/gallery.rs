//! The Gallery: one of everything, on a farm where nothing happens until it is asked to.

use std::collections::VecDeque;

use bevy::{platform::collections::HashMap, prelude::*};

use super::{
    content::{Design, Good, Id, Kind},
    dog::{Dog, DogState, Meditate},
    farm::{
        self, Clock, FIELD, Farm, Job, Site, Snapshot, Tile, Unit,
        land::{FARMLAND, TILES},
    },
    fsm::{self, ByHand, Edge, Reading, Undeclared},
    tick::ticks,
    vehicle::{Leg, Model, Road, Stop, Vehicle, VehicleState},
};

/// How long a sample job takes here.
const SAMPLE_SECONDS: f32 = 9.0;
/// The states that move on by themselves when their timers run out.
const TIMED: [&str; 6] = ["Building", "Baking", "Mature", "TurnAround", "Load", "Unload"];

/// The edges that each exhibit has shown so far.
#[derive(Resource, Default)]
pub struct Gallery {
    toured: HashMap<Entity, Vec<&'static Edge>>,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Stalled {
    #[error("{0}. Cargo work, turning and running each start from Stop.")]
    NoEdge(#[from] Undeclared),
    #[error("The other lane is taken")]
    NoRoom,
}

impl Gallery {
    pub fn farm() -> Farm {
        let mut snapshot = Snapshot::bare(Clock::new(0));
        let crops = Id::<Good>::all().filter(|good| good.is_crop()).count();
        let copies = |design: Id<Design>| {
            std::iter::repeat_n(design, if design.kind == Kind::Plant { crops } else { 1 })
        };
        // Rows of exhibits standing on a line, clear of the card at the right.
        let mut corner = Tile::new(1, FARMLAND.min.y + 2);
        for design in Id::all().flat_map(copies) {
            if corner.x + design.size.x > TILES.x - 8 {
                corner = Tile::new(1, corner.y + 3);
            }
            snapshot.place(design, Site::Tile(corner - IVec2::Y * design.size.y));
            corner.x += design.size.x + i32::from(design.size.x == 1 && design.pen.is_some());
        }
        let car = |id: u32| Vehicle::new(id, Model::Car, 500.0 + 300.0 * id as f32, id == 1);
        snapshot.vehicles.extend((1..3).map(|id| (car(id), VehicleState::Stop(Stop::default()))));
        snapshot.dog = Some((Dog::new(FIELD.size() * Vec2::new(0.5, 0.75)), DogState::Meditate(Meditate)));

        let mut farm = Farm::assemble(snapshot, farm::machines_plugin);
        let world = &mut farm.engine.world;
        for exhibit in Self::exhibits(world) {
            world.entity_mut(exhibit).insert(ByHand);
        }
        farm
    }

    fn exhibits(world: &mut World) -> Vec<Entity> {
        world.query_filtered::<Entity, Or<(With<Unit>, With<Vehicle>, With<Dog>)>>().iter(world).collect()
    }

    /// Moves on whatever has finished its timed work. Call it after each tick.
    pub fn keep_time(&mut self, farm: &mut Farm) {
        for exhibit in Self::exhibits(&mut farm.engine.world) {
            let Some(reading) = fsm::read(farm.world(), exhibit) else { continue };
            let is_idle = farm.world().get::<Unit>(exhibit).is_none_or(|unit| unit.queue.is_empty());
            let is_over =
                TIMED.contains(&reading.state) && reading.ticks_left.map_or(is_idle, |left| left == 0);
            let is_parked = reading.state == "Run" && reading.edges.iter().any(|&(_, holds)| holds);
            if let Some(&(edge, _)) = reading.edges.last().filter(|_| is_over || is_parked) {
                self.take(farm, exhibit, edge);
            }
        }
    }

    /// Takes the next edge of a tour of them all. Where no edge leads on, the exhibit is reset.
    pub fn step(&mut self, farm: &mut Farm, exhibit: Entity) {
        let Some(reading) = fsm::read(farm.world(), exhibit) else { return };
        let toured = self.toured.entry(exhibit).or_default();
        if toured.len() == reading.diagram.edges.len() {
            toured.clear();
        }
        match next_on_tour(&reading, toured) {
            Some(edge) if edge.to == "TurnAround" && !has_room_to_turn(farm, exhibit) => {}
            Some(edge) => self.take(farm, exhibit, edge),
            None => fsm::reset(&mut farm.engine.world, exhibit),
        }
    }

    pub fn reset(&mut self, farm: &mut Farm, exhibit: Entity) {
        self.toured.remove(&exhibit);
        fsm::reset(&mut farm.engine.world, exhibit);
    }

    /// Asks a vehicle for a state.
    pub fn drive(&mut self, farm: &mut Farm, vehicle: Entity, to: &'static str) -> Result<(), Stalled> {
        if to == "TurnAround" && !has_room_to_turn(farm, vehicle) {
            return Err(Stalled::NoRoom);
        }
        fsm::request(&mut farm.engine.world, vehicle, to)?;
        prepare(&mut farm.engine.world, vehicle, to);
        Ok(())
    }

    fn take(&mut self, farm: &mut Farm, exhibit: Entity, edge: &'static Edge) {
        let toured = self.toured.entry(exhibit).or_default();
        if !toured.contains(&edge) {
            toured.push(edge);
        }
        prepare(&mut farm.engine.world, exhibit, edge.to);
        fsm::request_edge(&mut farm.engine.world, exhibit, edge);
    }
}

fn has_room_to_turn(farm: &Farm, entity: Entity) -> bool {
    farm.world()
        .get::<Vehicle>(entity)
        .is_none_or(|vehicle| farm.world().resource::<Road>().has_room_to_turn(vehicle))
}

/// The first step of the shortest way to an edge that has not been shown.
fn next_on_tour(reading: &Reading, toured: &[&'static Edge]) -> Option<&'static Edge> {
    let mut ways: VecDeque<_> = reading.diagram.edges_from(reading.state).map(|edge| (edge, edge)).collect();
    let mut passed = vec![reading.state];
    while let Some((first, last)) = ways.pop_front() {
        if !toured.contains(&last) {
            return Some(first);
        }
        if !passed.contains(&last.to) {
            passed.push(last.to);
            ways.extend(reading.diagram.edges_from(last.to).map(|edge| (first, edge)));
        }
    }
    None
}

/// Gives an exhibit what it would have on entering this state in a real game.
fn prepare(world: &mut World, exhibit: Entity, state: &str) {
    if let Some(mut vehicle) = world.get_mut::<Vehicle>(exhibit) {
        let end = if vehicle.eastbound { FIELD.width - 600.0 } else { 150.0 };
        vehicle.plan = Vec::from_iter((state == "Run").then_some(Leg::DriveTo(end)));
    }
    if let Some(mut unit) = world.get_mut::<Unit>(exhibit) {
        let products: Vec<_> = unit.design.products().collect();
        let sample = products.get(unit.id as usize % products.len().max(1)).copied().map(Job::making);
        let job = Job { ticks: ticks(SAMPLE_SECONDS), ..sample.unwrap_or_default() };
        (unit.queue, unit.ready) = match state {
            "Mature" | "Baking" => (vec![job], Vec::new()),
            "Gain" => (Vec::new(), vec![job]),
            _ => default(),
        };
    }
}
