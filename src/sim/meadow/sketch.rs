//! A rough copy of one grid cell, in eight bytes.
//!
//! Most looks find nothing new, and on a large field each would wait for the grid to come from memory.
//! Sketches are small enough to stay in the cache, and are enough to rule a search out.

use bevy::math::{IVec2, Vec2};
use bytemuck::cast;
use wide::{i16x8, i32x4, u8x16};

/// A place is kept to this fraction of its cell.
const STEPS: i32 = 128;

/// The x and y of four points.
#[derive(Clone, Copy, PartialEq)]
pub struct Sketch(u64);

impl Sketch {
    /// A missing point is put two cells away, which is out of every look's range.
    pub const EMPTY: Self = Self(u64::MAX);
    /// For a cell with more points than a sketch holds.
    pub const CROWDED: Self = Self(u64::MAX - 1);

    /// Takes up to four points, each from 0 to 1 across the cell.
    pub fn of(points: impl Iterator<Item = Vec2>) -> Self {
        let mut lanes: [[u8; 2]; 4] = cast(Self::EMPTY.0);
        for (lane, point) in lanes.iter_mut().zip(points) {
            *lane = (point.min(Vec2::ONE) * STEPS as f32).to_array().map(|steps| steps as u8);
        }
        Self(cast(lanes))
    }

    /// How many points of a two-by-two block may be within `radius` of `from`. Both are in cells, from the
    /// block's corner, and `radius` is at most a half.
    #[inline]
    pub fn count_near([a, b, c, d]: [Self; 4], from: Vec2, radius: f32) -> u32 {
        if a == Self::CROWDED || b == Self::CROWDED || c == Self::CROWDED || d == Self::CROWDED {
            return u32::MAX;
        }
        // `splat` would be a loop in a build for size.
        let four = |lane: i32| i32x4::from_array([lane, lane, lane, lane]);
        let in_every_lane = |at: IVec2| cast::<_, i16x8>(four(cast([at.x as i16, at.y as i16])));
        let from = in_every_lane((from * STEPS as f32).as_ivec2());
        // Both ends were rounded down, which moves them apart by under a step on each axis.
        let reach = radius * STEPS as f32 + 1.5;
        let beyond = four((reach * reach) as i32 + 1);
        // A true lane is -1.
        let are_near = |widened: u8x16, cell: IVec2| {
            let way = cast::<_, i16x8>(widened) + in_every_lane(cell * STEPS) - from;
            way.dot(way).simd_lt(beyond)
        };
        let (upper, lower): (u8x16, u8x16) = (cast([a.0, b.0]), cast([c.0, d.0]));
        let near = are_near(upper.interleave_low(u8x16::ZERO), IVec2::ZERO)
            + are_near(upper.interleave_high(u8x16::ZERO), IVec2::X)
            + are_near(lower.interleave_low(u8x16::ZERO), IVec2::Y)
            + are_near(lower.interleave_high(u8x16::ZERO), IVec2::ONE);
        -near.reduce_add() as u32
    }
}
