//! Reading and steering an entity's machine without knowing its type, for inspectors and tests.

use bevy::prelude::*;

use super::{
    Body, Diagram, Edge, Machine, Senses, Transition,
    step::{Change, switch},
};

/// A machine as it stands now.
#[derive(Clone, Debug)]
pub struct Reading {
    pub diagram: &'static Diagram,
    pub id: u32,
    pub state: &'static str,
    pub ticks_left: Option<u64>,
    pub uninterruptible: bool,
    pub exits: Vec<Exit>,
}

/// An edge out of the state that a machine is in.
#[derive(Clone, Debug)]
pub struct Exit {
    pub edge: &'static Edge,
    pub holds: bool,
    /// What its condition went by, if it says.
    pub figures: String,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("There is no way from {from} to {to}")]
pub struct Undeclared {
    pub from: &'static str,
    pub to: &'static str,
}

#[derive(Clone, Copy)]
struct Handle {
    read: fn(&World, Entity) -> Option<Reading>,
    reset: fn(&mut World, Entity),
}

#[derive(Resource, Default)]
struct Handles(Vec<Handle>);

#[derive(Resource, Default)]
struct Requests(Vec<(Entity, &'static Edge)>);

pub(super) fn register<M: Machine<Z>, Z: Senses>(app: &mut App) {
    app.init_resource::<Handles>().init_resource::<Requests>();
    let handle = Handle { read: read_as::<M, Z>, reset: reset_as::<M, Z> };
    app.world_mut().resource_mut::<Handles>().0.push(handle);
}

/// `None` if the entity is gone, or no machine drives it.
pub fn read(world: &World, entity: Entity) -> Option<Reading> {
    world.resource::<Handles>().0.iter().find_map(|handle| (handle.read)(world, entity))
}

/// Asks for a state, whatever the edge's condition says. It is entered on the next tick, or once an
/// uninterruptible state has finished.
pub fn request(world: &mut World, entity: Entity, to: &'static str) -> Result<(), Undeclared> {
    let reading = read(world, entity).ok_or(Undeclared { from: "nowhere", to })?;
    let edge = reading.diagram.edge(reading.state, to).ok_or(Undeclared { from: reading.state, to })?;
    request_edge(world, entity, edge);
    Ok(())
}

/// Like [`request`], where two edges join the same states. It replaces an earlier request.
pub fn request_edge(world: &mut World, entity: Entity, edge: &'static Edge) {
    withdraw_request(world, entity);
    world.resource_mut::<Requests>().0.push((entity, edge));
}

/// Puts the entity in its machine's default state at once, from any state.
pub fn reset(world: &mut World, entity: Entity) {
    withdraw_request(world, entity);
    for handle in world.resource::<Handles>().0.clone() {
        (handle.reset)(world, entity);
    }
}

fn withdraw_request(world: &mut World, entity: Entity) {
    world.resource_mut::<Requests>().0.retain(|&(waiting, _)| waiting != entity);
}

pub(super) fn grant_requests<M: Machine<Z>, Z: Senses>(world: &mut World, changes: &mut Vec<Change<M>>) {
    for (entity, wanted) in world.resource::<Requests>().0.clone() {
        let Some((from, body, _)) = driven::<M, Z>(world, entity) else { continue };
        let already_moving = changes.iter().any(|change| change.report.entity == entity);
        if already_moving || from.is_uninterruptible(body, world.resource::<Z>()) {
            continue;
        }
        // The state may have moved on while the request waited.
        let edge = M::DIAGRAM.edges_from(from.name()).find(|&edge| edge == wanted);
        if let Some((edge, to)) = edge.or(M::DIAGRAM.edge(from.name(), wanted.to)).zip(M::named(wanted.to)) {
            changes.push(Change { report: Transition { entity, id: body.id(), edge }, from, to });
        }
        withdraw_request(world, entity);
    }
}

fn driven<M: Machine<Z>, Z: Senses>(world: &World, entity: Entity) -> Option<(M, &M::Body, &M::Mark)> {
    let entity = world.get_entity(entity).ok()?;
    let mark = entity.get()?;
    Some((M::of(entity)?, entity.get()?, mark))
}

fn read_as<M: Machine<Z>, Z: Senses>(world: &World, entity: Entity) -> Option<Reading> {
    let (state, body, mark) = driven::<M, Z>(world, entity)?;
    let senses = world.resource::<Z>();
    let exits = M::DIAGRAM.edges_from(state.name()).zip(state.conditions(body, mark, senses));
    Some(Reading {
        diagram: M::DIAGRAM,
        id: body.id(),
        state: state.name(),
        ticks_left: state.ticks_left(senses.now()),
        uninterruptible: state.is_uninterruptible(body, senses),
        exits: exits.map(|(edge, (holds, figures))| Exit { edge, holds, figures }).collect(),
    })
}

fn reset_as<M: Machine<Z>, Z: Senses>(world: &mut World, entity: Entity) {
    if let Some(((from, ..), to)) = driven::<M, Z>(world, entity).zip(M::named(M::DIAGRAM.states[0])) {
        world.resource_scope(|world, mut senses: Mut<Z>| {
            switch(&mut world.entity_mut(entity), from, to, &mut *senses);
        });
    }
}
