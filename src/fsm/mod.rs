//! State machines for any Bevy app. Nothing here knows of this game: `examples/rabbits.rs` uses it alone.
//!
//! A state is a component that holds its own data, and its behaviour is an ordinary system. [`machine!`]
//! declares the states and edges once; running, inspecting and drawing a machine all read that.
//!
//! The smallest machine reads a number's bits, highest first, and ends on even or odd:
//!
//! ```
//! use bevy::prelude::*;
//! use burrowfield::fsm::{Body, MachinePlugin, MachineState, Phase, Senses, StateEnum};
//! use burrowfield::machine;
//!
//! #[derive(Component, Clone, Copy, Default)]
//! struct Even;
//! #[derive(Component, Clone, Copy, Default)]
//! struct Odd;
//! impl MachineState for Even {}
//! impl MachineState for Odd {}
//!
//! #[derive(Component)]
//! struct Number(u8);
//! impl Body for Number {
//!     fn id(&self) -> u32 { self.0.into() }
//! }
//!
//! #[derive(Resource)]
//! struct BitsRead(u64);
//! impl Senses for BitsRead {
//!     fn now(&self) -> u64 { self.0 }
//! }
//!
//! fn reads_one<S>(_: &S, number: &Number, read: &BitsRead) -> bool {
//!     (number.0 << read.0) & 0x80 != 0
//! }
//! fn reads_zero(odd: &Odd, number: &Number, read: &BitsRead) -> bool {
//!     !reads_one(odd, number, read)
//! }
//!
//! machine! {
//!     enum Parity as "parity";
//!     body: Number, marked: Number, senses: BitsRead;
//!     Even { => Odd if reads_one, "read a 1"; }
//!     Odd { => Even if reads_zero, "read a 0"; }
//! }
//!
//! let mut app = App::new();
//! app.insert_resource(BitsRead(0))
//!     .add_plugins(MachinePlugin::<Parity, BitsRead>::new(Update))
//!     .add_systems(Update, (|mut read: ResMut<BitsRead>| read.0 += 1).in_set(Phase::Act));
//! let numbers = [42, 43].map(|number| app.world_mut().spawn((Number(number), Even)).id());
//! (0..8).for_each(|_| app.update());
//!
//! let ends_on = numbers.map(|number| Parity::of(app.world().entity(number)).unwrap().name());
//! assert_eq!(ends_on, ["Even", "Odd"]);
//! ```

mod countdown;
mod declare;
mod diagram;
mod fetch;
mod handle;
mod journal;
mod step;
mod verdict;

use bevy::{
    ecs::{component::Mutable, schedule::InternedScheduleLabel},
    prelude::*,
};
pub use countdown::Countdown;
pub use declare::Condition;
pub use diagram::{Diagram, Edge, name_of};
pub use handle::{Exit, Reading, Undeclared, read, request, request_edge, reset};
pub use journal::{Journal, Transition};
pub use step::{ByHand, MachinePlugin, Phase, systems_of, watch};
pub use verdict::{Because, Check, Verdict};

/// Every entity that has body `B` and a state of `M`, in id order.
pub fn all<B: Body, M: StateEnum>(world: &World) -> Vec<(Entity, &B, M)> {
    let Some(mut query) = world.try_query::<(EntityRef, &B)>() else { return Vec::new() };
    let mut all: Vec<_> =
        query.iter(world).filter_map(|(entity, body)| Some((entity.id(), body, M::of(entity)?))).collect();
    all.sort_unstable_by_key(|(_, body, _)| body.id());
    all
}

/// One state of a machine. `Default` is the data that it starts with when no condition supplies any.
pub trait MachineState: Component<Mutability = Mutable> + Copy + Default {
    /// This state's timer, for showing.
    fn ticks_left(&self, _now: u64) -> Option<u64> {
        None
    }
}

/// What a machine's conditions know about the entity itself.
pub trait Body: Component<Mutability = Mutable> {
    /// Orders transitions. Unlike an `Entity`, it is the same in every run and after loading a save.
    fn id(&self) -> u32;
}

/// What a machine's conditions know about everything else.
pub trait Senses: Resource<Mutability = Mutable> {
    /// The clock that this machine's timers run on.
    fn now(&self) -> u64;

    /// An edge that is cut is passed over, as if it had not been declared.
    #[inline(always)]
    fn is_cut(&self, _edge: &Edge) -> bool {
        false
    }
}

/// Any one of a machine's states, with its data: the enum that [`machine!`] writes.
pub trait StateEnum: Copy + Send + Sync + 'static {
    const DIAGRAM: &'static Diagram;

    fn named(name: &str) -> Option<Self>;
    fn name(&self) -> &'static str;
    fn ticks_left(&self, now: u64) -> Option<u64>;
    fn of(entity: EntityRef) -> Option<Self>;
    fn insert_into(self, entity: &mut EntityWorldMut);
    fn remove_from(self, entity: &mut EntityWorldMut);
}

/// The edges and hooks of a machine that senses `Z`. [`machine!`] writes this too.
pub trait Machine<Z: Senses>: StateEnum {
    type Body: Body;
    /// Marks the entities that this machine drives. Several machines may share states and a body, and each
    /// keep data of its own here.
    type Mark: Component;

    fn watch_every_state(app: &mut App, schedule: InternedScheduleLabel);
    /// The first edge out of this state whose condition holds, and the state that it leads to.
    fn decide(&self, body: &Self::Body, mark: &Self::Mark, senses: &Z) -> Option<(&'static Edge, Self)>;
    /// Whether each edge out of this state has its condition met, and on what figures, in the order declared.
    fn conditions(&self, body: &Self::Body, mark: &Self::Mark, senses: &Z) -> Vec<(bool, String)>;
    fn is_uninterruptible(&self, body: &Self::Body, senses: &Z) -> bool;
    fn enter(&mut self, body: &mut Self::Body, senses: &mut Z);
    fn exit(&self, body: &mut Self::Body, senses: &mut Z);
}
