//! The player's hand: where it is, what it holds, and what it has picked out.

use bevy::prelude::*;

use super::{Device, PadMake, Rebinding, Watched, for_each_screen};
use crate::sim::{
    Subject,
    base::{Refusal, TILE, Tile},
    content::{Design, Good, Goods, HerdingTool, Id, economy},
    farm::Farm,
    units::building::check_purchase,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Pointer>().init_resource::<PadMake>().init_resource::<Rebinding>();
    #[cfg(target_arch = "wasm32")]
    if crate::host::is_touch_screen() {
        app.insert_resource(Pointer { device: Device::Finger, ..default() });
    }
    app.add_plugins((
        for_each_screen::<Tool>,
        for_each_screen::<Seed>,
        for_each_screen::<Brush>,
        for_each_screen::<Selection>,
    ));
}

#[derive(Resource, Default)]
pub struct Pointer {
    /// In field units. `None` outside the field, or over a panel except in a raid.
    pub over_field: Option<Vec2>,
    /// Where `over_field` last was.
    pub last_on_field: Option<Vec2>,
    /// In points.
    pub on_screen: Option<Vec2>,
    pub device: Device,
    pub is_dragging: bool,
    /// The drag moves the view, and works nothing.
    pub is_panning: bool,
    /// Any finger is on the screen.
    pub is_touching: bool,
    /// How many strokes have begun.
    pub strokes: u32,
}

impl Pointer {
    pub fn is_finger(&self) -> bool {
        self.device == Device::Finger
    }
}

/// The ids of the buttons that the player most likely wants, which the panels leave in egui's memory.
#[derive(Clone, Default)]
pub struct Invited(pub Vec<u64>);

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub enum Tool {
    /// It harvests, feeds, and sows the [`Seed`].
    #[default]
    Hand,
    Fertiliser,
    /// A tap only opens a card, even on something ripe or bare.
    Arrange,
    Place(Id<Design>),
    Move(u32),
    /// A mouse has to leave the field to reach a tool's button, so its next click says where.
    Aim(Id<HerdingTool>),
}

#[derive(Resource, Clone, Copy, PartialEq)]
pub struct Seed(pub Id<Good>);

impl Default for Seed {
    fn default() -> Self {
        Self(economy().crops.free_seed)
    }
}

impl Tool {
    /// Changes to a tool, unless the farm could do nothing with it.
    pub fn take_up(&mut self, tool: Self, farm: &Farm) -> Result<(), Refusal> {
        match tool {
            Self::Fertiliser => farm.estate().check_stock(&Goods::of(Good::fertiliser(), 1))?,
            Self::Place(design) => drop(check_purchase(design, farm.land(), farm.estate())?),
            _ => {}
        }
        *self = tool;
        Ok(())
    }

    /// What is being put down, and its id if it is already on the farm.
    pub fn placing(self, farm: &Farm) -> Option<(Id<Design>, Option<u32>)> {
        match self {
            Self::Place(design) => Some((design, None)),
            Self::Move(id) => Some((farm.unit(id)?.unit.design, Some(id))),
            _ => None,
        }
    }
}

/// Where a unit's top left tile is when the pointer holds it by the middle.
pub fn tile_under(at: Vec2, design: &Design) -> Tile {
    (at / TILE - design.size.as_vec2() / 2.0).round().as_ivec2()
}

/// What a click drops in the Meadow.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub enum Brush {
    #[default]
    Carrots,
    Rabbits,
}

/// What a card or the lens is about.
#[derive(Resource, Default)]
pub struct Selection(pub Option<Subject>);

impl Selection {
    /// The entity, for the farm and the Gallery.
    pub fn on_farm(&self) -> Option<Entity> {
        self.0.map(|subject| subject.entity)
    }
}

pub(super) fn forget_what_is_gone(
    mut selection: ResMut<Selection>,
    mut tool: ResMut<Tool>,
    watched: Watched,
) {
    selection.0.take_if(|&mut subject| watched.place_of(subject, 0.0).is_none());
    let is_used_up = watched.farm.is_some_and(|farm| match *tool {
        Tool::Fertiliser => farm.estate().stock.count(Good::fertiliser()) == 0,
        Tool::Move(unit) => farm.unit(unit).is_none(),
        Tool::Aim(_) => farm.raid_state().raid.is_none(),
        _ => false,
    });
    if is_used_up {
        *tool = Tool::Hand;
    }
}
