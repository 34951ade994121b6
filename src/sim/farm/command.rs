//! Everything that a player or a bot can do to a farm, and every reason for saying no.

use bevy::math::Vec2;

use super::{Hands, Tile};
use crate::sim::content::{Design, Good, Id, Store, Upgrade};

/// Units are named by their stable ids.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Circle(Option<Vec2>),
    /// A panel covers the field: rabbits, the dog and the day wait.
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
    AddSlot(u32),
    Expand(Store),

    SellGoods {
        good: Id<Good>,
        count: u32,
    },
    Deliver(usize),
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
    Calm(bool),
    /// The raid's summary, or else the fair's score, has been read.
    Dismiss,
    SkipGoal,
}

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("That is no longer here")]
    Gone,
    #[error("That can't be done here")]
    WrongUnit,
    #[error("Not ready yet")]
    NotReady,
    #[error("It is busy")]
    Busy,
    #[error("Every slot is taken")]
    NoSlot,
    #[error("It has all the slots that it can hold")]
    MostSlots,
    #[error("You need {1} more {label}. {source}.", label = .0.label.to_lowercase(), source = .0.source())]
    Missing(Id<Good>, u32),
    #[error("The {} is full", format!("{:?}", .0).to_lowercase())]
    Full(Store),
    #[error("That comes at level {0}")]
    Locked(u32),
    #[error("The pedlar brings that at dusk on day {0}")]
    NotUntil(u32),
    #[error("You have all that a farm may own")]
    SoldOut,
    #[error("Something is in the way")]
    Occupied,
    #[error("That is off your land")]
    OffTheLand,
    #[error("The hutch must stay away from the edges")]
    HutchNearEdge,
    #[error("That has to stay")]
    Fixed,
    #[error("A farm keeps its first plots")]
    LastPlots,
    #[error("Empty it first")]
    NotEmpty,
    #[error("The truck is still out")]
    TruckOut,
    #[error("Nobody would buy that")]
    Unsaleable,
    #[error("You need a penned rabbit that is between meals")]
    NoRabbit,
    #[error("That upgrade is not on offer")]
    NotOffered,
    #[error("The rabbits have already come today")]
    AlreadyRaided,
}

impl Hands<'_, '_> {
    pub(super) fn obey(&mut self, command: Command) -> Result<(), Refusal> {
        match command {
            Command::Start { unit, good } => return self.start(unit, good),
            Command::Collect(unit) => return self.collect(unit),
            Command::Tend(unit) => return self.tend(unit),
            Command::Fertilise(unit) => return self.fertilise(unit),
            Command::Buy { design, tile } => return self.buy(design, tile),
            Command::Move { unit, tile } => return self.relocate(unit, tile),
            Command::Sell(unit) => return self.sell(unit),
            Command::AddSlot(unit) => return self.add_slot(unit),
            Command::Expand(store) => return self.expand(store),
            Command::SellGoods { good, count } => return self.sell_goods(good, count),
            Command::Deliver(order) => return self.deliver(order),
            Command::Discard(order) => return self.discard(order),
            Command::RefuseBuyer(unit) => return self.refuse_buyer(unit),
            Command::List { stall, good, count, price } => return self.list(stall, good, count, price),
            Command::Adopt(station) => return self.adopt(station),
            Command::Pick(upgrade) => return self.pick(upgrade),
            Command::RingBell => return self.call_raid(),
            Command::SkipGoal => self.skip_goal(),
            Command::Circle(at) => self.nights.move_circle(at),
            Command::Calm(calm) => self.nights.calm = calm,
            Command::Dismiss => self.nights.dismiss(),
            Command::Hold(held) => self.clock.held = held,
            Command::Away { .. } => {
                unreachable!("time away runs the whole tick, so `Farm::command` takes it")
            }
        }
        Ok(())
    }
}
