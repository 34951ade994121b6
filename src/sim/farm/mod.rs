//! The farm: units that turn jobs into goods, the stores that hold them, and the commands that run it.

mod building;
mod clock;
mod command;
mod estate;
mod hands;
mod kinds;
pub mod land;
mod layout;
mod orders;
mod produce;
mod report;
mod snapshot;
mod states;
mod survey;
mod unit;
mod validate;

use bevy::{ecs::system::SystemState, prelude::*};
pub use building::{price_of, refund_for, slot_cost};
pub use clock::{Clock, Lively, Raiding};
pub use command::{Command, Refusal};
pub use estate::{Estate, Records};
pub(crate) use hands::Hands;
pub use kinds::diagram_of;
pub use land::{FIELD, Land, TILE, Tile};
pub use orders::{Board, Order, can_make, stall_seconds};
pub use produce::{check_open_for_work, cost_of, tending_cost};
pub use report::{Report, Reports};
pub use snapshot::Snapshot;
pub use states::{AnyState, Baking, Building, Disable, Free, Gain, Hungry, Mature, Status};
pub use survey::Seen;
pub use unit::{Job, Site, Unit};

use super::{
    Simulation, dog,
    fsm::Transition,
    raid,
    tick::{Engine, Phase, Tick},
    vehicle,
};

#[derive(Resource)]
pub struct Farm {
    pub(super) engine: Engine,
    hands: SystemState<Hands<'static, 'static>>,
}

/// The order of the farm's work inside [`Phase::Sense`] and [`Phase::Settle`].
///
/// Bevy may run unordered systems in a different order on another platform, so none is left unordered.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Turn {
    SenseTime,
    SenseRoad,
    SenseRabbits,
    SenseDog,
    SettleUnits,
    SettleTraffic,
    SettleDog,
    SettleRabbits,
    SettleRaid,
}

/// The machines and their behaviour, which the Gallery shares.
pub(super) fn machines_plugin(app: &mut App) {
    use Turn::*;
    app.configure_sets(
        Tick,
        (
            (SenseTime, SenseRoad, SenseRabbits, SenseDog).chain().in_set(Phase::Sense),
            (SettleUnits, SettleTraffic, SettleDog, SettleRabbits, SettleRaid).chain().in_set(Phase::Settle),
        ),
    );
    app.init_resource::<Reports>().init_resource::<Land>();
    app.add_plugins((
        clock::plugin,
        states::plugin,
        kinds::plugin,
        vehicle::plugin,
        dog::plugin,
        raid::rabbits_plugin,
    ));
}

fn game_plugin(app: &mut App) {
    app.add_plugins((
        machines_plugin,
        produce::plugin,
        vehicle::errands_plugin,
        dog::finds_plugin,
        raid::plugin,
    ));
}

impl Simulation for Farm {
    fn engines(&self) -> &[Engine] {
        std::slice::from_ref(&self.engine)
    }

    fn transitions(&self) -> &[Transition] {
        self.engine.transitions()
    }

    fn tick(&mut self) {
        self.engine.tick();
    }
}

impl Farm {
    /// A new player's farm.
    pub fn new(seed: u64) -> Self {
        Self::restore(layout::first_day(seed))
    }

    /// Carries on from a snapshot that has passed [`Snapshot::check`].
    pub fn restore(snapshot: Snapshot) -> Self {
        Self::assemble(snapshot, game_plugin)
    }

    pub(super) fn assemble(snapshot: Snapshot, plugin: fn(&mut App)) -> Self {
        let mut engine = Engine::new(plugin);
        snapshot.unpack(&mut engine.world);
        Self { hands: SystemState::new(&mut engine.world), engine }
    }

    /// Carries out a command between two ticks. A refused one changes nothing.
    pub fn command(&mut self, command: Command) -> Result<(), Refusal> {
        if let Command::Away { ticks } = command {
            clock::skip(&mut self.engine, ticks);
            return Ok(());
        }
        let world = &mut self.engine.world;
        let result = self.hands.get_mut(world).expect("a farm has all its resources").obey(command);
        self.hands.apply(world);
        result
    }

    /// Brings what the rabbits sense up to date without a tick, so that a paused lens is right.
    pub fn look_around(&mut self) {
        raid::look_around(&mut self.engine.world);
    }

    /// Everything that has been reported since the last call.
    pub fn take_reports(&mut self) -> Vec<Report> {
        std::mem::take(&mut self.engine.world.resource_mut::<Reports>().0)
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot::of(self)
    }
}
