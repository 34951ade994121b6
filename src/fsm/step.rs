//! One tick of a machine: every entity decides, then all the transitions are taken together.

use std::marker::PhantomData;

use bevy::{
    ecs::schedule::{InternedScheduleLabel, ScheduleLabel},
    prelude::*,
};

use super::{Body, Journal, Machine, MachineState, Senses, StateEnum, Transition, fetch, handle, journal};

/// Runs machine `M`, which senses `Z`, one tick in each run of a schedule.
pub struct MachinePlugin<M, Z> {
    schedule: InternedScheduleLabel,
    machine: PhantomData<(M, Z)>,
}

impl<M, Z> MachinePlugin<M, Z> {
    pub fn new(schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern(), machine: PhantomData }
    }
}

impl<M: Machine<Z>, Z: Senses> Plugin for MachinePlugin<M, Z> {
    fn build(&self, app: &mut App) {
        let schedule = self.schedule;
        configure_phases(app, schedule);
        // An entity is in one state at a time, so the systems of two states never meet on it.
        app.configure_sets(schedule, systems_of::<M>().ambiguous_with(systems_of::<M>()));
        app.insert_resource(Batch::<M>(Vec::new()));
        let switch = move |world: &mut World| take_transitions::<M, Z>(world, schedule);
        // Each machine switches only its own entities.
        app.add_systems(
            schedule,
            switch.in_set(Phase::Switch).in_set(systems_of::<M>()).ambiguous_with(Phase::Switch),
        );
        M::watch_every_state(app, schedule);
        journal::open_page(app, schedule);
        handle::register::<M, Z>(app);
    }
}

/// The order of work in a tick. The core fills `Decide` and `Switch`, and the app fills the rest.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    /// Clocks move on, and what the machines can sense is gathered.
    Sense,
    /// Every state tests its edges. Nothing changes yet.
    Decide,
    /// The edges that fired are taken, in one batch.
    Switch,
    /// Every state does its work.
    Act,
    /// Effects that several entities share are applied.
    Settle,
}

fn configure_phases(app: &mut App, schedule: InternedScheduleLabel) {
    app.configure_sets(
        schedule,
        (Phase::Sense, Phase::Decide, Phase::Switch, Phase::Act, Phase::Settle).chain(),
    );
}

/// The set that holds a machine's systems, for pausing them together.
pub fn systems_of<M: StateEnum>() -> impl SystemSet + Clone {
    #[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
    struct SystemsOf(&'static str);
    SystemsOf(M::DIAGRAM.name)
}

/// An entity whose edges fire only on request.
#[derive(Component)]
pub struct ByHand;

#[derive(Clone, Copy)]
pub(super) struct Change<M> {
    pub report: Transition,
    pub from: M,
    pub to: M,
}

#[derive(Resource)]
struct Batch<M: Send + Sync + 'static>(Vec<Change<M>>);

/// Adds the system that tests the edges out of state `S`.
pub fn watch<M: Machine<Z>, Z: Senses, S: MachineState>(
    app: &mut App,
    schedule: InternedScheduleLabel,
    as_machine: impl Fn(S) -> M + Send + Sync + 'static,
) {
    let decide = move |in_state: Query<(Entity, &S, &M::Body, &M::Mark), Without<ByHand>>,
                       senses: Res<Z>,
                       mut batch: ResMut<Batch<M>>| {
        for table in in_state.contiguous_iter().expect("states are table components") {
            decide_all(table, &*senses, &as_machine, &mut batch.0);
        }
    };
    app.add_systems(schedule, decide.in_set(Phase::Decide).in_set(systems_of::<M>()));
}

/// As an argument, `senses` is known not to change, so it is read once and not for each row.
#[inline(never)]
fn decide_all<M: Machine<Z>, Z: Senses, S: MachineState>(
    (entities, states, bodies, marks): (&[Entity], &[S], &[M::Body], &[M::Mark]),
    senses: &Z,
    as_machine: &impl Fn(S) -> M,
    changes: &mut Vec<Change<M>>,
) {
    for (((entity, state), body), mark) in entities.iter().zip(states).zip(bodies).zip(marks) {
        if let Some((edge, to)) = as_machine(*state).decide(body, mark, senses) {
            changes.push(Change {
                report: Transition { entity: *entity, id: body.id(), edge },
                from: as_machine(*state),
                to,
            });
        }
    }
}

fn take_transitions<M: Machine<Z>, Z: Senses>(world: &mut World, schedule: InternedScheduleLabel) {
    let mut changes = std::mem::take(&mut world.resource_mut::<Batch<M>>().0);
    handle::grant_requests::<M, Z>(world, &mut changes);
    if !changes.is_empty() {
        fetch::fetch(world, changes.iter().map(|change| change.report.entity));
        changes.sort_by_cached_key(|change| change.report.id);
        world.resource_scope(|world, mut senses: Mut<Z>| {
            for change in &changes {
                // A system outside the phases may have despawned it since it decided.
                if let Ok(mut entity) = world.get_entity_mut(change.report.entity) {
                    switch(&mut entity, change.from, change.to, &mut *senses);
                }
            }
        });
        world.resource_mut::<Journal>().page(schedule).extend(changes.drain(..).map(|change| change.report));
    }
    changes.shrink_to(journal::USUAL_MOST);
    world.resource_mut::<Batch<M>>().0 = changes;
}

pub(super) fn switch<M: Machine<Z>, Z: Senses>(
    entity: &mut EntityWorldMut,
    from: M,
    mut to: M,
    senses: &mut Z,
) {
    let body =
        entity.get_mut::<M::Body>().expect("a machine drives only entities with its body").into_inner();
    from.exit(body, senses);
    to.enter(body, senses);
    from.remove_from(entity);
    to.insert_into(entity);
}
