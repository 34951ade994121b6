//! A unit as one flat record, which is how a save has it, and how that maps to its components.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    Edible, Job, Land, Site, Status, Unit, UnitRef,
    kinds::{Animal, Consumer, Decoration, Fish, Fruit, Plant, Workshop},
    roles::{self, Bunny, Lure, Scarecrow},
};
use crate::sim::{
    base::Somebody,
    content::{Design, Good, Goods, Id, Kind, economy},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedUnit {
    pub id: u32,
    pub design: Id<Design>,
    pub site: Site,
    pub queue: Vec<Job>,
    pub ready: Vec<Job>,
    pub slots: u32,
    /// [`Edible::generation`] if there is one, or else [`Unit::harvests`].
    pub harvests: u32,
    /// [`Plant::bites`], [`Lure::bites`] or [`Scarecrow::ticks_near_rabbits`].
    pub wear: u32,
    pub worn_out: bool,
    pub revived: bool,
    pub expecting: bool,
    pub wants: Goods,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_made: Option<Id<Good>>,
    /// A penned rabbit that is nobody yet is named after its id.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub somebody: Option<Somebody>,
}

impl SavedUnit {
    pub fn new(id: u32, design: Id<Design>, site: Site) -> Self {
        let slots = if design.kind == Kind::Machine { economy().machines.slots } else { 1 };
        let (queue, ready, harvests, wear, worn_out, revived, expecting, wants, last_made, somebody) =
            default();
        Self {
            id,
            design,
            site,
            queue,
            ready,
            slots,
            harvests,
            wear,
            worn_out,
            revived,
            expecting,
            wants,
            last_made,
            somebody,
        }
    }

    pub fn of(found: UnitRef) -> Self {
        let Unit { id, design, site, queue, ready, slots, harvests, last_made } = found.unit.clone();
        let wear = (found.get::<Plant>().map(|plant| plant.bites))
            .or_else(|| Some(found.get::<Lure>()?.bites))
            .or_else(|| Some(found.get::<Scarecrow>()?.ticks_near_rabbits));
        let Consumer { expecting, wants } = found.get().cloned().unwrap_or_default();
        Self {
            id,
            design,
            site,
            queue,
            ready,
            slots,
            harvests: found.get::<Edible>().map_or(harvests, |edible| edible.generation),
            wear: wear.unwrap_or(0),
            worn_out: found.is_worn_out(),
            revived: found.get::<Fruit>().is_some_and(|fruit| fruit.revived),
            expecting,
            wants,
            last_made,
            somebody: found.get::<Bunny>().map(|bunny| bunny.0.clone()),
        }
    }

    pub fn body(&self) -> Unit {
        let Self { id, design, site, queue, ready, slots, harvests, last_made, .. } = self.clone();
        Unit { id, design, site, queue, ready, slots, harvests, last_made }
    }

    pub fn spawn(self, status: Status, world: &mut World) {
        let unit = self.body();
        let mut entity = world.spawn(unit.clone());
        match unit.design.kind {
            Kind::Plant => entity.insert((Plant { bites: self.wear }, Edible { generation: self.harvests })),
            Kind::Animal => entity.insert(Animal),
            Kind::Fish => entity.insert(Fish),
            Kind::Machine => entity.insert(Workshop),
            Kind::Consumer => {
                entity.insert(Consumer { expecting: self.expecting, wants: self.wants.clone() })
            }
            Kind::Decoration => entity.insert(Decoration { worn_out: self.worn_out }),
            Kind::Fruit => entity.insert(Fruit { revived: self.revived }),
        };
        if let Some(role) = unit.design.role {
            roles::insert(role, &self, &mut entity);
        }
        if unit.design.project.is_some() {
            entity.insert(roles::ProjectSite);
        }
        status.insert_into(&mut entity);
        let entity = entity.id();
        world.resource_mut::<Land>().enter(&unit, entity);
    }
}
