//! A crowd from afar. A speck has no hop, shadow, sorting or twin across the wrap, so it takes less than
//! half of a stamp's bytes, and every core can paint some.

use bevy::prelude::*;
use bytemuck::{Pod, Zeroable};

use crate::{art::Picture, sim::crowd};

const SHEETS: usize = 16;
/// The sign bit of an `f32`.
const MIRRORED: u32 = 1 << 31;

/// One instance, laid out as `canvas.wgsl` reads it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Speck {
    at: Vec2,
    picture: u32,
}

impl Speck {
    /// It is mirrored if its `direction` is to the left.
    #[inline]
    pub fn new(picture: Picture, at: Vec2, direction: f32) -> Self {
        Self { at, picture: picture.index() | direction.to_bits() & MIRRORED }
    }
}

#[derive(Default)]
pub struct Specks {
    /// Back to front.
    pub sheets: [Vec<Speck>; SHEETS],
    pub size: f32,
    /// How many stamps lie under them.
    pub depth: usize,
}

impl Specks {
    pub fn count(&self) -> usize {
        self.sheets.iter().map(Vec::len).sum()
    }

    pub fn clear(&mut self) {
        self.sheets.iter_mut().for_each(Vec::clear);
        self.depth = 0;
    }

    /// Later groups are painted over earlier ones.
    pub fn paint<G: Sync>(&mut self, groups: &[G], paint: impl Fn(&G, &mut Vec<Speck>) + Sync) {
        let shares = groups.chunks(groups.len().div_ceil(SHEETS).max(1));
        let mut work: Vec<_> = self.sheets.iter_mut().zip(shares).collect();
        crowd::spread(&mut work, |(sheet, share)| {
            // The sheets' lengths lie side by side, and two cores that wrote to them would fight over that line of cache.
            let mut own = std::mem::take(*sheet);
            share.iter().for_each(|group| paint(group, &mut own));
            **sheet = own;
        });
    }
}
