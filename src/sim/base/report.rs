//! What a farm or a trial tells the view, the sound and the statistics, beyond its transitions.

use bevy::prelude::*;

use super::{Harm, Looks, Somebody, Summary};
use crate::sim::content::{Breed, Coat, Design, Goal, Good, Goods, HerdingTool, Id, Request, Upgrade};

#[derive(Message, Clone, Debug, PartialEq)]
pub enum Report {
    Gained {
        at: Vec2,
        goods: Goods,
        xp: u32,
    },
    Started {
        at: Vec2,
        design: Id<Design>,
        good: Option<Id<Good>>,
    },
    Fertilised {
        at: Vec2,
    },
    Placed {
        at: Vec2,
    },
    Removed {
        at: Vec2,
    },
    /// The player has done something that can be undone for a while.
    Receipt {
        unit: u32,
        design: Id<Design>,
        for_a: Dealing,
    },
    GoalMet(Id<Goal>),
    LevelUp(u32),
    Pedlar(Id<Design>),
    Dawn,
    Upgraded(Id<Upgrade>),
    RaidWarned,
    Wave {
        at: Vec2,
    },
    RaidEnded(Summary),
    NewBreed(Id<Breed>),
    CropEaten {
        at: Vec2,
    },
    Penned {
        at: Vec2,
        looks: Looks,
        combo: u32,
    },
    /// So many have gone in without a break, and the last is in.
    HerdPenned(u32),
    StarLost(Harm),
    PumpkinBitten {
        at: Vec2,
    },
    PumpkinGrew {
        at: Vec2,
        grams: u32,
    },
    ToolUsed {
        at: Vec2,
        tool: Id<HerdingTool>,
    },
    WentHome {
        at: Vec2,
    },
    Splash {
        at: Vec2,
    },
    /// It went into a pen that is not for it, and is put back at `to`.
    TurnedAway {
        at: Vec2,
        to: Vec2,
        looks: Looks,
    },
    /// The first of its kind has been penned.
    NewCoat(Id<Coat>),
    MovedIn(Somebody),
    Asked(Id<Request>),
    Granted(Id<Request>),
    Built {
        at: Vec2,
        project: Id<Design>,
        is_finished: bool,
    },
    Exhibited(Id<Good>),
    Fair,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dealing {
    Purchase,
    Move,
    Sale,
}

#[derive(Resource, Default, Deref, DerefMut)]
pub struct Reports(Vec<Report>);
