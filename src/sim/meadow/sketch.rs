//! A rough copy of one grid cell, in eight bytes.
//!
//! Most looks find nothing new, and on a large field each would wait for the grid to come from memory.
//! Sketches are small enough to stay in the cache, and are enough to rule a search out.

use bevy::math::Vec2;

/// A place is kept to this fraction of its cell.
const STEPS: f32 = 250.0;
const NOBODY: u8 = 255;
const CROWDED: u8 = 254;

#[derive(Clone, Copy)]
pub struct Sketch {
    xs: [u8; 4],
    ys: [u8; 4],
}

impl Sketch {
    pub const EMPTY: Self = Self { xs: [NOBODY; 4], ys: [0; 4] };
    /// For a cell with more points than a sketch holds.
    pub const CROWDED: Self = Self { xs: [CROWDED; 4], ys: [0; 4] };

    /// Takes up to four points, each from 0 to 1 across the cell.
    pub fn of(points: impl Iterator<Item = Vec2>) -> Self {
        let mut sketch = Self::EMPTY;
        for (lane, point) in points.enumerate() {
            let steps = (point * STEPS).min(Vec2::splat(STEPS));
            (sketch.xs[lane], sketch.ys[lane]) = (steps.x as u8, steps.y as u8);
        }
        sketch
    }

    /// How many points of a two-by-two block may be within `radius` of `from`. Both are in cells, from the
    /// block's corner, and `radius` is at most a half. It is written for the compiler to vectorise.
    #[inline]
    pub fn count_near(block: [Self; 4], from: Vec2, radius: f32) -> u32 {
        const CELL: i16 = STEPS as i16;
        const RIGHT: [i16; 16] = [0, 0, 0, 0, CELL, CELL, CELL, CELL, 0, 0, 0, 0, CELL, CELL, CELL, CELL];
        const DOWN: [i16; 16] = [0, 0, 0, 0, 0, 0, 0, 0, CELL, CELL, CELL, CELL, CELL, CELL, CELL, CELL];
        let [a, b, c, d] = block;
        let [xs, ys]: [[u8; 16]; 2] = bytemuck::cast([a.xs, b.xs, c.xs, d.xs, a.ys, b.ys, c.ys, d.ys]);
        let (x, y) = ((from.x * STEPS) as i32 as i16, (from.y * STEPS) as i32 as i16);
        // Both ends were rounded down, each by under a step on each axis.
        let reach = (radius * STEPS) as i16 + 3;
        let mut count = 0_i16;
        for lane in 0..16 {
            let across = (i16::from(xs[lane]) + RIGHT[lane] - x).abs().min(127);
            let down = (i16::from(ys[lane]) + DOWN[lane] - y).abs().min(127);
            let is_near = across * across + down * down <= reach * reach;
            count += i16::from((is_near & (xs[lane] != NOBODY)) | (xs[lane] == CROWDED));
        }
        count as u32
    }
}
