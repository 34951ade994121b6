//! Every reason that a farm has for saying no.

use bevy::ecs::{message::Message, query::QueryEntityError};

use crate::sim::content::{Good, Id, Store};

#[derive(Message, Clone, Copy, Debug, PartialEq, thiserror::Error)]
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
    #[error("The {} has room for {room} more, and this needs {needed}", format!("{store:?}").to_lowercase())]
    Full { store: Store, room: u32, needed: u32 },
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
    #[error("It is too late to undo that")]
    TooLate,
    #[error("The truck is still out")]
    TruckOut,
    #[error("Nobody would buy that")]
    Unsaleable,
    #[error("You need a penned rabbit in a plain coat that is between meals")]
    NoRabbit,
    #[error("That upgrade is not on offer")]
    NotOffered,
    #[error("The rabbits have already come today")]
    AlreadyRaided,
    #[error("That can wait until the raid is over")]
    NotInARaid,
    #[error("Tools are for raids")]
    OnlyInARaid,
    #[error("You are not carrying that tool")]
    NoTool,
    #[error("The whistle needs a dog. The shop has one.")]
    NoDog,
    #[error("It has had that today")]
    CaredFor,
    #[error("It is finished")]
    Finished,
    #[error("It needs somewhere to stand first")]
    NoSite,
    #[error("No order is ready to send")]
    NoOrder,
    #[error("No more rabbits can take a job. Let one rest first.")]
    NoHelper,
    #[error("The judges take only what a machine makes")]
    NoExhibit,
    #[error("That would score no more than the exhibit that it replaces")]
    NoBetter,
}

/// A command's query names the kind of unit that it works on.
impl From<QueryEntityError> for Refusal {
    fn from(_: QueryEntityError) -> Self {
        Self::WrongUnit
    }
}
