//! A rough copy of the grid, in eight bytes a cell.
//!
//! Most looks find nothing new, and on a large field each would wait for the grid to come from memory.
//! Sketches are small enough to stay in the cache, and are enough to rule a search out.

use bevy::math::{UVec2, Vec2, Vec4};
use bytemuck::cast;
use wide::{f32x4, i16x8, i32x4, u8x16};

use crate::sim::field::wide;

/// A place is kept to this fraction of its cell.
const STEPS: i32 = 128;

/// The x and y of four points.
type Sketch = [u8; 8];
/// A missing point is put two cells away, which is out of every look's range.
const EMPTY: Sketch = [255; 8];
/// For a cell with more points than a sketch holds.
const CROWDED: Sketch = [254; 8];

pub struct Sketches {
    shape: UVec2,
    /// With a border that repeats the far side, so that a look never has to wrap.
    cells: Vec<Sketch>,
    /// In steps: for each unit along x and y, the larger of those, and how far off rounding can put a place.
    per_unit: Vec4,
    most_per_unit: f32,
    rounding: f32,
}

impl Sketches {
    /// `rounding` is in cells.
    pub fn new(shape: UVec2, cells_per_unit: Vec2, rounding: f32) -> Self {
        let per_unit = cells_per_unit * STEPS as f32;
        Self {
            shape,
            cells: vec![EMPTY; (shape + 2).element_product() as usize],
            per_unit: wide(per_unit),
            most_per_unit: per_unit.max_element(),
            rounding: rounding * STEPS as f32,
        }
    }

    /// Takes up to four points, each from 0 to 1 across the cell, or `None` if it has more.
    pub fn redraw(&mut self, cell: UVec2, points: Option<impl Iterator<Item = Vec2>>) {
        let mut sketch = if points.is_some() { EMPTY } else { CROWDED };
        for (lane, point) in sketch.as_chunks_mut().0.iter_mut().zip(points.into_iter().flatten()) {
            *lane = (point.min(Vec2::ONE) * STEPS as f32).to_array().map(|steps| steps as u8);
        }
        let copies = |line: u32, count: u32| {
            [Some(line + 1), (line == 0).then_some(count + 1), (line + 1 == count).then_some(0)]
                .into_iter()
                .flatten()
        };
        for row in copies(cell.y, self.shape.y) {
            copies(cell.x, self.shape.x)
                .for_each(|column| self.cells[(row * (self.shape.x + 2) + column) as usize] = sketch);
        }
    }

    /// At least the number of points within `radius` of a place on the field, and usually exact for half a cell or less.
    #[inline(always)]
    pub fn at_most_near(&self, from: Vec2, radius: f32) -> u32 {
        let radius = radius * self.most_per_unit + self.rounding;
        if radius > (STEPS / 2) as f32 {
            return u32::MAX;
        }
        // Half a cell back, and one cell on for the border, is the first cell of the two-by-two block round it.
        let shifted = wide(from) * self.per_unit + (STEPS / 2) as f32;
        let [x, y, ..] = cast::<_, f32x4>(shifted).fast_trunc_int().to_array().map(|steps| steps as u32);
        let (across, steps) = (self.shape.x as usize + 2, STEPS as u32);
        let first = (y / steps) as usize * across + (x / steps) as usize;
        let Some(block) = self.cells.get(first..first + across + 2) else { return u32::MAX };
        let (upper, lower): (u8x16, u8x16) =
            (cast([block[0], block[1]]), cast([block[across], block[across + 1]]));
        let crowded: u8x16 = cast([CROWDED; 2]);
        if (upper.simd_eq(crowded) | lower.simd_eq(crowded)).any() {
            return u32::MAX;
        }

        // `splat` would be a loop in a build for size.
        let four = |lane: u32| i32x4::from_array([lane as i32, lane as i32, lane as i32, lane as i32]);
        let in_every_lane = |x: u32, y: u32| cast::<_, i16x8>(four(x | y << 16));
        let from = in_every_lane(x % steps + steps / 2, y % steps + steps / 2);
        // Both ends were rounded down, which moves them apart by under a step on each axis.
        let beyond = four(((radius + 1.5) * (radius + 1.5)) as u16 as u32 + 1);
        // A true lane is -1.
        let are_near = |widened: u8x16, right: u32, down: u32| {
            let way = cast::<_, i16x8>(widened) + in_every_lane(right * steps, down * steps) - from;
            way.dot(way).simd_lt(beyond)
        };
        let near = are_near(upper.interleave_low(u8x16::ZERO), 0, 0)
            + are_near(upper.interleave_high(u8x16::ZERO), 1, 0)
            + are_near(lower.interleave_low(u8x16::ZERO), 0, 1)
            + are_near(lower.interleave_high(u8x16::ZERO), 1, 1);
        -near.reduce_add() as u32
    }
}
