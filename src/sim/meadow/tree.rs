//! A k-d tree, for points that lie too unevenly for a grid: in a heap, along a line, or all on one spot.
//!
//! Unlike a general one, it measures round the field's edges, and of equally near points finds the lowest slot.

use bevy::math::{Vec2, Vec4};

use crate::sim::field::{Field, wide};

const MOST_IN_A_LEAF: usize = 16;

/// A slot and its place.
pub type Point = (u32, Vec2);

/// A squared distance above a slot. Distances are never negative, so their bits sort as they do.
#[inline]
pub fn rank(distance_squared: f32, slot: u32) -> u64 {
    (u64::from(distance_squared.to_bits()) << 32) | u64::from(slot)
}

pub struct Tree {
    /// The corners of the box round its points.
    low: Vec2,
    high: Vec2,
    lowest_slot: u32,
    count: usize,
    parts: Parts,
}

enum Parts {
    Leaf(Vec<Point>),
    /// The second half has the points that come at `pivot` or after it, along `axis`.
    Halves {
        axis: usize,
        pivot: u64,
        halves: Box<[Tree; 2]>,
    },
}

/// The slot parts points that are on one spot. Adding 0 turns -0 into 0.
fn order(axis: usize, (slot, at): Point) -> u64 {
    rank(at[axis] + 0.0, slot)
}

impl Tree {
    pub fn of(points: &mut [Point]) -> Self {
        if points.len() <= MOST_IN_A_LEAF {
            return Self::round(Parts::Leaf(points.to_vec()));
        }
        let (low, high) = box_round(points.iter().map(|&(_, at)| (at, at)));
        let (axis, middle) = ((high - low).max_position(), points.len() / 2);
        let pivot = order(axis, *points.select_nth_unstable_by_key(middle, |&point| order(axis, point)).1);
        let halves = <[_; 2]>::from(points.split_at_mut(middle)).map(Self::of);
        Self::round(Parts::Halves { axis, pivot, halves: Box::new(halves) })
    }

    fn round(parts: Parts) -> Self {
        let ((low, high), lowest_slot, count) = match &parts {
            Parts::Leaf(points) => (
                box_round(points.iter().map(|&(_, at)| (at, at))),
                points.iter().fold(u32::MAX, |lowest, &(slot, _)| lowest.min(slot)),
                points.len(),
            ),
            Parts::Halves { halves, .. } => (
                box_round(halves.iter().map(|half| (half.low, half.high))),
                halves[0].lowest_slot.min(halves[1].lowest_slot),
                halves[0].count + halves[1].count,
            ),
        };
        Self { low, high, lowest_slot, count, parts }
    }

    pub fn insert(&mut self, point: Point) {
        self.change_leaf(point, &|points| points.push(point));
    }

    pub fn remove(&mut self, point: Point) {
        self.change_leaf(point, &|points| points.retain(|&(slot, _)| slot != point.0));
    }

    /// Changes the leaf where this point belongs, and builds again whatever that leaves lopsided.
    fn change_leaf(&mut self, point: Point, change: &dyn Fn(&mut Vec<Point>)) {
        let is_lopsided = match &mut self.parts {
            Parts::Leaf(points) => {
                change(points);
                points.len() > MOST_IN_A_LEAF
            }
            Parts::Halves { axis, pivot, halves } => {
                halves[usize::from(order(*axis, point) >= *pivot)].change_leaf(point, change);
                halves[0].count.min(halves[1].count) * 5 < self.count
            }
        };
        let parts = std::mem::replace(&mut self.parts, Parts::Leaf(Vec::new()));
        *self = if is_lopsided { Self::of(&mut parts.into_points()) } else { Self::round(parts) };
    }

    /// Lowers `best` to the [`rank`] of any point that beats it.
    pub fn search(&self, from: Vec2, field: Field, best: &mut u64) {
        match &self.parts {
            Parts::Leaf(points) => {
                *best = points
                    .iter()
                    .fold(*best, |best, &(slot, at)| best.min(rank(field.distance_squared(from, at), slot)));
            }
            Parts::Halves { halves, .. } => {
                let hopes = [halves[0].best_possible(from, field), halves[1].best_possible(from, field)];
                let first = usize::from(hopes[1] < hopes[0]);
                for half in [first, 1 - first] {
                    if hopes[half] <= *best {
                        halves[half].search(from, field, best);
                    }
                }
            }
        }
    }

    /// It rounds as `Field::distance_squared` does, so no point inside ranks lower.
    #[inline]
    fn best_possible(&self, from: Vec2, field: Field) -> u64 {
        let (before, past) = (wide(self.low) - wide(from), wide(from) - wide(self.high));
        let (direct, round) = (before.max(past).max(Vec4::ZERO), wide(field.size()) + before.min(past));
        let gap = direct.min(round);
        let squares = gap * gap;
        rank(squares.x + squares.y, self.lowest_slot)
    }
}

impl Parts {
    fn into_points(self) -> Vec<Point> {
        match self {
            Self::Leaf(points) => points,
            Self::Halves { halves, .. } => (*halves).map(|half| half.parts.into_points()).concat(),
        }
    }
}

fn box_round(boxes: impl Iterator<Item = (Vec2, Vec2)>) -> (Vec2, Vec2) {
    boxes.fold((Vec2::INFINITY, Vec2::NEG_INFINITY), |all, (low, high)| (all.0.min(low), all.1.max(high)))
}
