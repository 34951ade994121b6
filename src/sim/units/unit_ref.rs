//! Looking at a whole unit.

use bevy::{ecs::resource::IsResource, prelude::*};

use super::{
    Status, Unit,
    kinds::{Consumer, Decoration, Fruit},
    roles::{Lure, Obstacle},
};
use crate::sim::content::{Good, Goods, Kind, Stage};

/// A unit as it stands now.
#[derive(Clone, Copy)]
pub struct UnitRef<'a> {
    pub entity: Entity,
    pub unit: &'a Unit,
    pub status: Status,
    parts: EntityRef<'a>,
}

/// For a system that makes [`UnitRef`]s.
pub type UnitRefs<'w, 's> = Query<'w, 's, EntityRef<'static>, (With<Unit>, Without<IsResource>)>;

impl<'a> UnitRef<'a> {
    pub fn new(parts: EntityRef<'a>) -> Option<Self> {
        Some(Self { entity: parts.id(), unit: parts.get()?, status: Status::of(parts), parts })
    }

    /// Whether it has this kind or role.
    pub fn is<C: Component>(self) -> bool {
        self.parts.contains::<C>()
    }

    pub fn get<C: Component>(self) -> Option<&'a C> {
        self.parts.get()
    }

    pub fn is_worn_out(self) -> bool {
        self.get::<Decoration>().is_some_and(|decoration| decoration.worn_out)
    }

    /// What the buyer standing here asks for.
    pub fn wants(self) -> Option<&'a Goods> {
        self.get::<Consumer>().map(|consumer| &consumer.wants).filter(|wants| !wants.is_empty())
    }

    /// What tending it takes from the stock, or `None` if it needs no tending now.
    pub fn tending_cost(self) -> Option<Goods> {
        let task_cost = || Some(self.unit.design.task.as_ref()?.needs.clone());
        match (self.unit.design.kind, self.status.stage) {
            (Kind::Fruit, Stage::Hungry) if !self.get::<Fruit>()?.revived => {
                Some(Goods::of(Good::friend(), 1))
            }
            (Kind::Consumer, Stage::Hungry) => self.wants().cloned(),
            (Kind::Decoration, Stage::Free) if self.is::<Obstacle>() && self.unit.job().is_none() => {
                task_cost()
            }
            (Kind::Decoration, _) if self.is::<Lure>() && self.is_worn_out() => task_cost(),
            _ => None,
        }
    }

    /// What it is waiting for the player to bring.
    pub fn needs(self) -> Option<Goods> {
        let needs = match (self.unit.design.kind, self.status.stage) {
            (Kind::Animal, Stage::Free | Stage::Hungry) => {
                self.unit.design.products().next()?.made.as_ref()?.needs.clone()
            }
            _ => self.tending_cost()?,
        };
        (!needs.is_empty()).then_some(needs)
    }
}
