//! The circle of doom, and everything else that frightens a rabbit in the same way.

use bevy::math::Vec2;

use super::field::Field;
use crate::{because, fsm::Check};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Threat {
    pub at: Vec2,
    pub radius: f32,
    /// How far from `at` a frightened rabbit runs.
    pub safe_distance: f32,
}

impl Threat {
    #[inline]
    pub fn touches(&self, field: Field, at: Vec2, radius: f32) -> bool {
        let reach = self.radius + radius;
        field.distance_squared(self.at, at) < reach * reach
    }

    #[inline]
    pub fn is_left_behind(&self, field: Field, at: Vec2) -> bool {
        field.distance_squared(self.at, at) >= self.safe_distance * self.safe_distance
    }

    /// Whether there is a threat, and it touches something of this radius.
    #[inline]
    pub fn check_touch(threat: Option<Self>, field: Field, at: Vec2, radius: f32) -> impl Check {
        because!(
            threat.is_some_and(|threat| threat.touches(field, at, radius)),
            "{}",
            Self::describe(threat, field, at, "touches at", |threat| threat.radius + radius)
        )
    }

    /// Such as `circle 212, safe at 200`.
    pub fn describe(
        threat: Option<Self>,
        field: Field,
        at: Vec2,
        limit: &str,
        of: impl Fn(Self) -> f32,
    ) -> String {
        threat.map_or("no circle".into(), |threat| {
            format!("circle {:.0}, {limit} {:.0}", field.distance(threat.at, at), of(threat))
        })
    }

    /// Straight away from the centre. Exactly on it there is no such way, so `heading` is kept.
    pub fn away(&self, field: Field, at: Vec2, heading: Vec2) -> Vec2 {
        field.way(self.at, at).normalize_or(heading)
    }
}
