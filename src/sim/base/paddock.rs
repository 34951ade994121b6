//! A paddock beyond the road, where rabbits hop about in two rows so that each can be seen.

use bevy::prelude::*;
use rand::RngExt;

use crate::sim::chance::{Purpose, dice};

/// A rabbit hops to a new spot once in this many ticks, and spends this share of them on the way.
const HOP_TICKS: f64 = 210.0;
const HOP_SHARE: f32 = 0.2;

#[derive(Clone, Copy, Debug)]
pub struct Paddock {
    pub area: Rect,
    pub places: u8,
}

impl Paddock {
    /// The middle of the rabbit that has this place. It needs no state of its own.
    pub fn spot(&self, place: u8, tick: f64) -> Vec2 {
        let floor = Rect::from_center_size(
            self.area.center() + Vec2::X * 8.0,
            self.area.size() - Vec2::new(70.0, 52.0),
        );
        let columns = f32::from(self.places / 2);
        // The rows are filled in turn and staggered, so that a few rabbits still spread out.
        let (column, row) = (f32::from(place % (self.places / 2)), f32::from(place / (self.places / 2)));
        let row = (row + column) % 2.0;
        let home =
            floor.min + floor.size() * Vec2::new((column + 0.3 + row * 0.4) / columns, 0.3 + row * 0.7);
        let hops = tick / HOP_TICKS + f64::from(place) * 0.37;
        let offset = |hop: u64| {
            let mut dice = dice(0, Purpose::Heading, place.into(), hop);
            Vec2::new(dice.random_range(-12.0..12.0), dice.random_range(-4.0..4.0))
        };
        home + offset(hops as u64).lerp(offset(hops as u64 + 1), (hops.fract() as f32 / HOP_SHARE).min(1.0))
    }
}
