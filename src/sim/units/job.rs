//! One piece of work, from being paid for until it is collected.

use serde::{Deserialize, Serialize};

use crate::sim::{
    content::{Good, Goods, Id, Task},
    tick::ticks,
};

/// Work that has been paid for. It carries its own time and yield, so retuning never changes it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Job {
    /// What it makes, or at a stall what it sells.
    pub good: Option<Id<Good>>,
    pub gives: Goods,
    pub xp: u32,
    pub ticks: u32,
    /// Ticks still to be added to its timer: more after a rabbit, fewer with fertiliser.
    pub delay: i32,
    /// How many of `good` a stall has on show.
    #[serde(default)]
    pub on_sale: u32,
}

impl Job {
    /// One batch of a good, before upgrades. It gives nothing if the good has no recipe.
    pub fn making(good: Id<Good>) -> Self {
        let Some(recipe) = &good.made else { return Self::default() };
        let gives = recipe.also.iter().chain([(good, recipe.count)]).collect();
        Self { good: Some(good), gives, xp: good.xp, ticks: ticks(recipe.seconds), ..Self::default() }
    }

    pub fn doing(task: &Task) -> Self {
        Self { gives: task.gives.clone(), xp: task.xp, ticks: ticks(task.seconds), ..Self::default() }
    }
}
