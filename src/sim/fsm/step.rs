//! One tick of a machine: every entity decides, then all the transitions are taken together.

use bevy::prelude::*;

use super::{Body, Edge, Machine, Senses, State, States, fetch, handle};
use crate::sim::tick::{Phase, Tick};

pub fn plugin<M: Machine<Z>, Z: Senses>(app: &mut App) {
    app.insert_resource(Batch::<M>(Vec::new()));
    app.add_systems(Tick, take_transitions::<M, Z>.in_set(Phase::Switch).in_set(systems_of::<M>()));
    M::watch_every_state(app);
    handle::register::<M, Z>(app);
}

/// The set that holds a machine's systems, for pausing them together.
pub fn systems_of<M: States>() -> impl SystemSet {
    #[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
    struct SystemsOf(&'static str);
    SystemsOf(M::DIAGRAM.name)
}

/// An entity whose edges fire only on request.
#[derive(Component)]
pub struct ByHand;

/// The report of one edge taken.
#[derive(Message, Clone, Copy, Debug)]
pub struct Transition {
    pub entity: Entity,
    pub id: u32,
    pub edge: &'static Edge,
}

/// The transitions of the latest tick, in id order for each machine.
#[derive(Resource, Default)]
pub struct Journal(pub Vec<Transition>);

#[derive(Clone, Copy)]
pub(super) struct Change<M> {
    pub report: Transition,
    pub from: M,
    pub to: M,
}

#[derive(Resource)]
struct Batch<M: Send + Sync + 'static>(Vec<Change<M>>);

/// Adds the system that tests the edges out of state `S`.
pub fn watch<M: Machine<Z>, Z: Senses, S: State>(
    app: &mut App,
    as_machine: impl Fn(S) -> M + Send + Sync + 'static,
) {
    let decide = move |in_state: Query<(Entity, &S, &M::Body), (With<M::Mark>, Without<ByHand>)>,
                       senses: Res<Z>,
                       mut batch: ResMut<Batch<M>>| {
        let (senses, changes) = (&*senses, &mut batch.0);
        for (entities, states, bodies) in in_state.contiguous_iter().expect("states are table components") {
            for ((&entity, &state), body) in entities.iter().zip(states).zip(bodies) {
                if let Some((edge, to)) = as_machine(state).decide(body, senses) {
                    let report = Transition { entity, id: body.id(), edge };
                    changes.push(Change { report, from: as_machine(state), to });
                }
            }
        }
    };
    app.add_systems(Tick, decide.in_set(Phase::Decide).in_set(systems_of::<M>()));
}

fn take_transitions<M: Machine<Z>, Z: Senses>(world: &mut World) {
    let mut changes = std::mem::take(&mut world.resource_mut::<Batch<M>>().0);
    handle::grant_requests::<M, Z>(world, &mut changes);
    if !changes.is_empty() {
        changes.sort_by_cached_key(|change| change.report.id);
        world.resource_scope(|world, mut senses: Mut<Z>| {
            for changes in changes.chunks(fetch::BATCH) {
                fetch::fetch(world, changes.iter().map(|change| change.report.entity));
                for change in changes {
                    switch(&mut world.entity_mut(change.report.entity), change.from, change.to, &mut *senses);
                }
            }
        });
        world.resource_mut::<Journal>().0.extend(changes.drain(..).map(|change| change.report));
    }
    world.resource_mut::<Batch<M>>().0 = changes;
}

pub(super) fn switch<M: Machine<Z>, Z: Senses>(
    entity: &mut EntityWorldMut,
    from: M,
    mut to: M,
    senses: &mut Z,
) {
    let mut body = entity.get_mut::<M::Body>().expect("a machine drives only entities with its body");
    let body = body.bypass_change_detection();
    from.exit(body, senses);
    to.enter(body, senses);
    from.remove_from(entity);
    to.insert_into(entity);
}
