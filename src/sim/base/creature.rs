//! What all creatures have in common. `docs/creatures.md` is the recipe for a new one.
//!
//! A creature's machine works on its own body. The rest of the game knows it only by the components here,
//! which are brought up to date once every state has acted.

use bevy::{ecs::resource::IsResource, prelude::*};
use serde::{Serialize, de::DeserializeOwned};

use super::{Map, take_turns};
use crate::{
    fsm::{Body, Diagram, Phase, StateEnum},
    sim::{Simulation, Subject, content::ContentError, tick::Tick},
};

pub(super) fn plugin(app: &mut App) {
    // Each kind of creature writes only to its own entities.
    app.configure_sets(Tick, Appear.after(Phase::Act).before(Phase::Settle).ambiguous_with(Appear));
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Appear;

/// The body of something that moves about the farm on a machine of its own.
pub trait Creature: Body + Clone + Serialize + DeserializeOwned {
    type State: StateEnum + Serialize + DeserializeOwned;

    /// Its machine and its systems. They go in its [`Turn`](super::Turn)s.
    fn plugin(app: &mut App);

    fn name(&self) -> String;

    fn place(&self, map: &Map) -> Place;

    /// Whether a save that holds it could have been played.
    fn is_possible(&self, state: Self::State, map: &Map) -> bool;

    /// What stands for it in the Gallery.
    fn exhibits(map: &Map) -> Vec<(Self, Self::State)>;

    /// Adds the components that are not in a save. With [`Scary`] it can frighten rabbits, and with
    /// [`Figure`] it is drawn.
    fn equip(&self, entity: &mut EntityWorldMut);

    fn scariness(&self, _state: Self::State, _map: &Map) -> Scary {
        Scary::Harmless
    }

    /// Its picture is `MACHINE_POSE`, in lower case.
    fn pose(&self, state: Self::State) -> (&'static str, Gait) {
        (state.name(), Gait::Bound)
    }

    /// Loads its data file, if it has one.
    fn check_data() -> Result<(), ContentError> {
        Ok(())
    }

    fn diagrams() -> Vec<&'static Diagram> {
        vec![Self::State::DIAGRAM]
    }
}

/// Puts creatures in an order that is the same in every run.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Identity {
    pub machine: &'static str,
    pub id: u32,
}

#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Place {
    pub at: Vec2,
    /// Its move in the latest tick.
    pub step: Vec2,
    /// How far above `at` the middle of its picture is.
    pub rise: f32,
    /// How far from that middle a click still lands on it.
    pub radius: f32,
}

impl Place {
    /// Where it was `lag` of a tick ago.
    pub fn earlier(&self, lag: f32) -> Vec2 {
        self.at - self.step * lag
    }

    pub fn middle(&self, lag: f32) -> Vec2 {
        self.earlier(lag) - Vec2::Y * self.rise
    }
}

#[derive(Component, Clone, Copy, Debug, Default)]
pub enum Scary {
    #[default]
    Harmless,
    Within {
        radius: f32,
        safe_distance: f32,
    },
}

/// A creature that is after the crops.
#[derive(Component)]
pub struct Pest;

#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Figure {
    pub pose: &'static str,
    pub gait: Gait,
    pub faces_left: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub enum Gait {
    #[default]
    Still,
    Bound,
    Float,
}

/// Adds a kind of creature to a farm.
pub fn add<C: Creature>(app: &mut App) {
    give_turns::<C>(app);
    C::plugin(app);
}

/// For a place that is not a farm, and adds only the creature's behaviour.
pub fn give_turns<C: Creature>(app: &mut App) {
    take_turns::<C>(app);
    app.add_systems(Tick, (follow_places::<C>, follow_states::<C>).in_set(Appear));
}

/// Queue it, or apply it to a world.
pub fn spawn<C: Creature>(body: C, state: C::State) -> impl FnOnce(&mut World) + Send {
    move |world| {
        let map = *world.resource::<Map>();
        let identity = Identity { machine: C::State::DIAGRAM.name, id: body.id() };
        let mut entity = world.spawn((identity, Name::new(body.name()), body.place(&map), body.clone()));
        body.equip(&mut entity);
        state.insert_into(&mut entity);
        follow_state::<C>(entity.into(), &map);
    }
}

/// The `most` eldest of each kind.
pub fn eldest(simulation: &dyn Simulation, most: usize) -> impl Iterator<Item = Subject> {
    let mut creatures: Vec<_> = simulation.each::<Identity>().collect();
    creatures.sort_unstable_by_key(|&(_, identity)| identity);
    let kinds = creatures.chunk_by(|(_, a), (_, b)| a.machine == b.machine);
    kinds.flat_map(|kind| kind.iter().take(most)).map(|&(subject, _)| subject).collect::<Vec<_>>().into_iter()
}

/// The one nearest to a point, and how far it is.
pub fn nearest(simulation: &dyn Simulation, at: Vec2) -> Option<(Subject, f32)> {
    let gap = |(subject, place): (_, &Place)| (subject, place.middle(0.0).distance(at) - place.radius);
    simulation.each().map(gap).min_by(|a, b| a.1.total_cmp(&b.1))
}

fn follow_places<C: Creature>(mut creatures: Query<(&C, &mut Place)>, map: Res<Map>) {
    creatures.iter_mut().for_each(|(body, mut place)| *place = body.place(&map));
}

fn follow_states<C: Creature>(
    mut creatures: Query<EntityMut, (With<C>, Or<(With<Scary>, With<Figure>)>, Without<IsResource>)>,
    map: Res<Map>,
) {
    creatures.iter_mut().for_each(|entity| follow_state::<C>(entity, &map));
}

fn follow_state<C: Creature>(mut entity: EntityMut, map: &Map) {
    let Some((body, state)) = entity.get::<C>().zip(C::State::of(entity.as_readonly())) else { return };
    let (scariness, (pose, gait), step) =
        (body.scariness(state, map), body.pose(state), body.place(map).step);
    if let Some(mut scary) = entity.get_mut::<Scary>() {
        *scary = scariness;
    }
    if let Some(mut figure) = entity.get_mut::<Figure>() {
        // Going straight up or down, it keeps facing the way that it was.
        *figure = Figure {
            pose,
            gait,
            faces_left: if step.x.abs() > 0.3 { step.x < 0.0 } else { figure.faces_left },
        };
    }
}
