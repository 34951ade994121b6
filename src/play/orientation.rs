//! Which way round the field is shown. A trial may be mirrored, and turns to suit the window.

use bevy::prelude::*;

use crate::sim::{field::Field, trial::Mirror};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Orientation {
    field: Field,
    mirror: Mirror,
    /// A quarter turn to the left, so that on an upright phone most herds are driven away from the finger.
    pub is_turned: bool,
}

impl Orientation {
    pub fn plain(field: Field) -> Self {
        Self { field, ..default() }
    }

    /// With the field's longer side along the window's.
    pub fn to_suit(window: Vec2, field: Field, mirror: Mirror) -> Self {
        Self { field, mirror, is_turned: (window.x - window.y) * (field.width - field.height) < 0.0 }
    }

    /// The field's size as it is shown.
    pub fn size(&self) -> Vec2 {
        self.show_way(self.field.size()).abs()
    }

    fn flips(&self) -> Vec2 {
        let flip = |one_way| if self.mirror == one_way || self.mirror == Mirror::Both { -1.0 } else { 1.0 };
        Vec2::new(flip(Mirror::Across), flip(Mirror::Down))
    }

    #[inline]
    fn is_plain(&self) -> bool {
        self.mirror == Mirror::None && !self.is_turned
    }

    #[inline]
    pub fn show_way(&self, way: Vec2) -> Vec2 {
        let mirrored = way * self.flips();
        if self.is_turned { -mirrored.perp() } else { mirrored }
    }

    #[inline]
    pub fn show(&self, at: Vec2) -> Vec2 {
        if self.is_plain() { at } else { self.size() / 2.0 + self.show_way(at - self.field.size() / 2.0) }
    }

    /// The place of the field that is shown here.
    pub fn unshow(&self, shown: Vec2) -> Vec2 {
        let way = shown - self.size() / 2.0;
        let unturned = if self.is_turned { way.perp() } else { way };
        if self.is_plain() { shown } else { self.field.size() / 2.0 + unturned * self.flips() }
    }
}
