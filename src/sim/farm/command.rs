//! Everything that a player or a bot can do to a farm, and the system that does it.

use bevy::prelude::*;

use super::{Farm, away, goals};
use crate::sim::{
    base::{Clock, Refusal, Tile},
    content::{Design, Difficulty, Good, HerdingTool, Id, Request, Store, Upgrade},
    fair::{Fair, exhibits},
    helper::{Chore, yard},
    raid::{Care, RaidState, calendar, pumpkin, tools, waves},
    units::{
        building,
        kinds::Plant,
        orders, produce, projects, requests,
        roles::{Prize, lay_by, stall, station, stores},
        undo,
    },
};

/// Units are named by their stable ids.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum FarmCommand {
    Circle(Option<Vec2>),
    /// The player cannot herd: rabbits, the dog and the day wait.
    Hold(bool),
    Away {
        ticks: u64,
    },

    /// Sows, feeds, casts or queues.
    Start {
        unit: u32,
        good: Id<Good>,
    },
    Collect(u32),
    /// Clears, opens, revives, restores or serves, whichever the unit needs.
    Tend(u32),
    Fertilise(u32),

    Buy {
        design: Id<Design>,
        tile: Tile,
    },
    Move {
        unit: u32,
        tile: Tile,
    },
    Sell(u32),
    /// Takes back the unit's purchase, move or sale, if that was moments ago.
    Undo(u32),
    AddSlot(u32),
    Expand(Store),

    SellGoods {
        good: Id<Good>,
        count: u32,
    },
    Deliver(usize),
    /// Sends every order that is ready, in one trip.
    DeliverAll,
    Grant(Id<Request>),
    /// Pays for a project's next stage.
    Build(Id<Design>),
    Exhibit(Id<Good>),
    /// Gives a tame rabbit a job, or lets it rest.
    Assign {
        helper: u32,
        chore: Option<Chore>,
    },
    Favour(u32),
    Rehome(u32),
    /// Takes back what is on a stall.
    Withdraw(u32),
    Discard(usize),
    RefuseBuyer(u32),
    /// Puts goods on a stall, at `price` for the lot.
    List {
        stall: u32,
        good: Id<Good>,
        count: u32,
        price: u32,
    },
    /// Sends a penned rabbit to a new home from this station.
    Adopt(u32),

    Pick(Id<Upgrade>),
    RingBell,
    SetDifficulty(Difficulty),
    CareFor(Care),
    /// Takes this tool for the next night, in place of the one that was chosen longest ago.
    Carry(Id<HerdingTool>),
    Use {
        tool: Id<HerdingTool>,
        at: Vec2,
    },
    /// The raid's summary, or else the fair's verdict, has been seen.
    Dismiss,
    SkipGoal,
}

impl Farm {
    /// Carries out a command between two ticks. A refused one changes nothing.
    pub fn command(&mut self, command: FarmCommand) -> Result<(), Refusal> {
        use FarmCommand::*;
        let field = self.map().field();
        if self.is_being_raided() && self.changes_the_stakes(command) {
            return Err(Refusal::NotInARaid);
        }
        match command {
            Start { unit, good } => self.run(produce::start, (self.entity(unit)?, good))?,
            Collect(unit) => self.run(produce::collect, self.entity(unit)?)?,
            Tend(unit) => self.run(produce::tend, self.entity(unit)?)?,
            Fertilise(unit) => self.run(produce::fertilise, self.entity(unit)?)?,
            Buy { design, tile } => self.run(building::buy, (design, tile))?,
            Move { unit, tile } => self.run(building::relocate, (self.entity(unit)?, tile))?,
            Sell(unit) => self.run(building::sell, self.entity(unit)?)?,
            Undo(unit) => self.run(undo::undo, unit)?,
            AddSlot(unit) => self.run(building::add_slot, self.entity(unit)?)?,
            Expand(store) => self.run(stores::expand, store)?,
            SellGoods { good, count } => self.run(stores::sell_goods, (good, count))?,
            Deliver(order) => self.run(orders::deliver, Some(order))?,
            DeliverAll => self.run(orders::deliver, None)?,
            Grant(request) => self.run(requests::grant, request)?,
            Build(project) => self.run(projects::build_stage, project)?,
            Exhibit(good) => self.run(exhibits::enter, good)?,
            Assign { helper, chore } => self.run(yard::assign, (helper, chore))?,
            Favour(helper) => self.run(yard::favour, helper)?,
            Rehome(helper) => self.run(yard::rehome, helper)?,
            Withdraw(stall) => self.run(stall::withdraw, self.entity(stall)?)?,
            Discard(order) => self.run(orders::discard, order)?,
            RefuseBuyer(unit) => self.run(lay_by::refuse, self.entity(unit)?)?,
            List { stall, good, count, price } => {
                self.run(stall::list, (self.entity(stall)?, good, count, price))?
            }
            Adopt(station) => self.run(station::adopt, self.entity(station)?)?,
            Pick(upgrade) => self.run(calendar::pick, upgrade)?,
            RingBell => self.run(waves::call_raid, ())?,
            SkipGoal => self.run(goals::skip, ())?,
            Circle(at) => self.engine.world.resource_mut::<RaidState>().move_circle(at, field),
            CareFor(care) => self.run(pumpkin::care_for, care)?,
            Carry(tool) => self.run(tools::carry, tool)?,
            Use { tool, at } => self.run(tools::use_tool, (tool, at))?,
            SetDifficulty(to) => self.engine.world.resource_mut::<RaidState>().set_difficulty(to),
            Dismiss if self.raid_state().summary.is_some() => {
                self.engine.world.resource_mut::<RaidState>().summary = None
            }
            Dismiss => self.engine.world.resource_mut::<Fair>().verdict = None,
            Hold(held) => self.engine.world.resource_mut::<Clock>().held = held,
            Away { ticks } => away::skip(&mut self.engine, ticks),
        }
        Ok(())
    }

    /// A night is played with the crops, the pumpkin and the tools that it began with.
    fn changes_the_stakes(&self, command: FarmCommand) -> bool {
        use FarmCommand::*;
        match command {
            Start { unit, .. } | Collect(unit) | Move { unit, .. } | Undo(unit) => {
                self.unit(unit).is_some_and(|found| found.is::<Plant>() || found.is::<Prize>())
            }
            Carry(_) => true,
            _ => false,
        }
    }

    fn entity(&self, unit: u32) -> Result<Entity, Refusal> {
        self.land().entity(unit).ok_or(Refusal::Gone)
    }

    fn run<I: SystemInput + 'static, M>(
        &mut self,
        system: impl IntoSystem<I, Result<(), Refusal>, M> + 'static,
        input: I::Inner<'_>,
    ) -> Result<(), Refusal> {
        self.engine.world.run_system_cached_with(system, input).expect("a farm has all its resources")
    }
}
