//! What the farm tells the view, the sound and the statistics, beyond its transitions.

use bevy::prelude::*;

use crate::sim::{
    content::{Breed, Design, Good, Goods, Id, Upgrade},
    raid::Summary,
};

#[derive(Message, Clone, Debug, PartialEq)]
pub enum Report {
    Gained { at: Vec2, goods: Goods, xp: u32 },
    Started { at: Vec2, design: Id<Design>, good: Option<Id<Good>> },
    Fertilised { at: Vec2 },
    Placed { at: Vec2 },
    Removed { at: Vec2 },
    LevelUp(u32),
    Pedlar(Id<Design>),
    Dawn,
    Upgraded(Id<Upgrade>),
    RaidWarned,
    Wave { at: Vec2 },
    RaidEnded(Summary),
    NewBreed(Id<Breed>),
    CropEaten { at: Vec2 },
    Penned { at: Vec2, breed: Id<Breed>, combo: u32 },
    WentHome { at: Vec2 },
    Fair,
}

#[derive(Resource, Default)]
pub struct Reports(pub Vec<Report>);
