//! Geometry on a field that wraps on both axes.

use bevy::math::{Vec2, Vec4, Vec4Swizzles};
use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::chance::Dice;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Field {
    pub width: f32,
    pub height: f32,
}

impl Default for Field {
    fn default() -> Self {
        Self { width: 1280.0, height: 720.0 }
    }
}

impl From<Vec2> for Field {
    fn from(size: Vec2) -> Self {
        Self { width: size.x, height: size.y }
    }
}

/// In four lanes, `min` and `select` are one instruction everywhere. In two, they may be branches.
#[inline(always)]
pub(super) fn wide(at: Vec2) -> Vec4 {
    (at, Vec2::ZERO).into()
}

/// The same as `Vec2::length`, which in a browser works its root out by hand.
#[inline]
pub fn length(way: Vec2) -> f32 {
    way.length_squared().sqrt()
}

impl Field {
    #[inline]
    pub fn size(self) -> Vec2 {
        Vec2::new(self.width, self.height)
    }

    #[inline]
    pub fn contains(self, at: Vec2) -> bool {
        let twice = Vec4::new(at.x, at.y, at.x, at.y);
        // Below both far edges, and below neither near one.
        twice.cmplt(Vec4::new(self.width, self.height, 0.0, 0.0)).bitmask() == 0b0011
    }

    /// The same place, inside the field.
    #[inline]
    pub fn wrap(self, at: Vec2) -> Vec2 {
        if self.contains(at) { at } else { self.bring_inside(at) }
    }

    #[cold]
    fn bring_inside(self, at: Vec2) -> Vec2 {
        let inside = at.rem_euclid(self.size());
        // A hair below zero rounds up to the full side, which is outside.
        Vec2::select(inside.cmplt(self.size()), inside, Vec2::ZERO)
    }

    /// The shortest way round from one point of the field to another.
    #[inline]
    pub fn way(self, from: Vec2, to: Vec2) -> Vec2 {
        let (gap, size) = (wide(to) - wide(from), wide(self.size()));
        Vec4::select(gap.abs().cmpgt(size * 0.5), gap - size.copysign(gap), gap).xy()
    }

    #[inline]
    pub fn distance_squared(self, from: Vec2, to: Vec2) -> f32 {
        let gap = (wide(to) - wide(from)).abs();
        let shortest = gap.min(wide(self.size()) - gap);
        let squares = shortest * shortest;
        squares.x + squares.y
    }

    /// To four points at once.
    #[inline]
    pub fn distances_squared(self, from: Vec2, xs: Vec4, ys: Vec4) -> Vec4 {
        let (across, down) = ((xs - from.x).abs(), (ys - from.y).abs());
        let (across, down) = (across.min(self.width - across), down.min(self.height - down));
        across * across + down * down
    }

    #[inline]
    pub fn distance(self, from: Vec2, to: Vec2) -> f32 {
        self.distance_squared(from, to).sqrt()
    }

    /// How far one can run straight away from a point, in any direction, before closing in on it again.
    pub fn half_shorter_side(self) -> f32 {
        self.width.min(self.height) / 2.0
    }

    pub fn anywhere(self, dice: &mut Dice) -> Vec2 {
        self.wrap(Vec2::new(dice.random(), dice.random()) * self.size())
    }
}
