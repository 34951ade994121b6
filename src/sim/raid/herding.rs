//! What the view, the panels and the bots may know of any place where the farm's rabbit is herded.

use bevy::prelude::*;

use super::{Grounds, Toolbelt};
use crate::{
    fsm::{self, Body, StateEnum},
    sim::{
        Simulation,
        base::{Clock, Estate, Map, Pest, Place},
    },
};

/// The farm, or a trial.
pub trait Herding: Simulation {
    fn tools(&self) -> &Toolbelt;

    /// When the last rabbit was penned, and how many have come in without a break.
    fn combo(&self) -> (u64, u32);

    /// Whether the rabbits stood still in the latest tick.
    fn is_held(&self) -> bool;
}

impl dyn Herding + '_ {
    pub fn world(&self) -> &World {
        &self.engines()[0].world
    }

    pub fn clock(&self) -> &Clock {
        self.world().resource()
    }

    pub fn estate(&self) -> &Estate {
        self.world().resource()
    }

    pub fn grounds(&self) -> &Grounds {
        self.world().resource()
    }

    pub fn map(&self) -> &Map {
        self.world().resource()
    }

    /// Where each rabbit is, and the King.
    pub fn pests(&self) -> Vec<Vec2> {
        let pests = self.world().try_query_filtered::<&Place, With<Pest>>();
        pests.map(|mut pests| pests.iter(self.world()).map(|place| place.at).collect()).unwrap_or_default()
    }

    /// Every entity with this body, and its state, in id order.
    pub fn all<B: Body, M: StateEnum>(&self) -> Vec<(Entity, &B, M)> {
        fsm::all(self.world())
    }
}
