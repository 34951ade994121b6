//! A wrapping index that finds the nearest point.
//!
//! There is about one cell for each point, so memory follows the count and not the field's area, and a
//! search reads a few cells however crowded the field is and however far the rabbit can see. Where the
//! points lie so unevenly that it would read more, it asks a [`Tree`].

use std::sync::OnceLock;

use bevy::math::{UVec2, Vec2, Vec4};

use super::{
    sketch::Sketches,
    tree::{Tree, rank},
};
use crate::sim::field::Field;

const LANES: usize = 4;
/// A search goes to the tree at a cell that is fuller than this, or to look further than this many cells.
const MOST_IN_A_CELL: u32 = 16;
const FURTHEST: f32 = 2.5;
/// That is about two points to a cell.
const MOST_WIDENING: f32 = 1.4;

pub struct Grid {
    field: Field,
    shape: UVec2,
    cells_per_unit: Vec2,
    /// How far off a place can be once it is measured in cells.
    rounding: f32,
    pub sketches: Sketches,
    planned_for: usize,
    /// One for each cell, followed by those that crowded cells overflow into.
    buckets: Vec<Bucket>,
    spare_buckets: Vec<u32>,
    /// Planted by the first search that needs it. An even spread never pays for its upkeep.
    tree: OnceLock<Tree>,
}

/// Four points in one cache line, measured at once and without a branch. Empty lanes are infinitely far.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Bucket {
    xs: Vec4,
    ys: Vec4,
    slots: [u32; LANES],
    len: u8,
    /// How many points are in the buckets that it overflows into.
    beyond: u32,
    /// A full bucket of the same cell.
    overflow: Option<u32>,
}

impl Bucket {
    const EMPTY: Self =
        Self { xs: Vec4::INFINITY, ys: Vec4::INFINITY, slots: [0; LANES], len: 0, beyond: 0, overflow: None };

    fn len(&self) -> usize {
        self.len.into()
    }

    fn get(&self, lane: usize) -> (u32, Vec2) {
        (self.slots[lane], Vec2::new(self.xs[lane], self.ys[lane]))
    }

    fn set(&mut self, lane: usize, (slot, at): (u32, Vec2)) {
        (self.slots[lane], self.xs[lane], self.ys[lane]) = (slot, at.x, at.y);
    }
}

impl Grid {
    pub fn new(field: Field, points: usize, sight: f32) -> Self {
        let shape = Self::shape_for(field, points, sight);
        let (cells_per_unit, rounding) = (shape.as_vec2() / field.size(), shape.max_element() as f32 * 1e-6);
        Self {
            field,
            shape,
            cells_per_unit,
            rounding,
            sketches: Sketches::new(shape, cells_per_unit, rounding),
            planned_for: points,
            buckets: vec![Bucket::EMPTY; shape.element_product() as usize],
            spare_buckets: Vec::new(),
            tree: OnceLock::new(),
        }
    }

    /// A sketch rules out only a look of half a cell, so cells are widened to that if it does not crowd them.
    fn shape_for(field: Field, points: usize, sight: f32) -> UVec2 {
        let cells = points.max(1) as f32;
        let (even, for_sketches) = ((field.width * field.height / cells).sqrt(), sight * 2.01);
        let side = if for_sketches <= even * MOST_WIDENING { even.max(for_sketches) } else { even };
        (field.size() / side).clamp(Vec2::ONE, Vec2::splat(cells)).as_uvec2()
    }

    pub fn suits(&self, points: usize, sight: f32) -> bool {
        (self.planned_for / 4..=self.planned_for * 3 / 2 + LANES).contains(&points)
            && self.shape == Self::shape_for(self.field, self.planned_for, sight)
    }

    pub fn insert(&mut self, slot: u32, at: Vec2) {
        self.tree.get_mut().into_iter().for_each(|tree| tree.insert((slot, at)));
        let cell = self.cell(at);
        if self.buckets[cell].len() == LANES {
            let spare = self.spare_buckets.pop().unwrap_or_else(|| {
                self.buckets.push(Bucket::EMPTY);
                self.buckets.len() as u32 - 1
            });
            self.buckets[spare as usize] = self.buckets[cell];
            let beyond = self.buckets[cell].beyond + LANES as u32;
            self.buckets[cell] = Bucket { beyond, overflow: Some(spare), ..Bucket::EMPTY };
        }
        let head = &mut self.buckets[cell];
        head.set(head.len(), (slot, at));
        head.len += 1;
        self.redraw_sketch(cell);
    }

    pub fn remove(&mut self, slot: u32, at: Vec2) {
        self.tree.get_mut().into_iter().for_each(|tree| tree.remove((slot, at)));
        let cell = self.cell(at);
        let holds = |index: usize| {
            let bucket = &self.buckets[index];
            Some((index, bucket.slots[..bucket.len()].iter().position(|&held| held == slot)?))
        };
        let Some((index, lane)) = self.chain(cell).find_map(holds) else { return };

        // The cell's newest point fills the hole, so only the first bucket is ever part empty.
        let last = self.buckets[cell].len() - 1;
        let newest = self.buckets[cell].get(last);
        self.buckets[index].set(lane, newest);
        self.buckets[cell].set(last, (0, Vec2::INFINITY));
        self.buckets[cell].len -= 1;
        if let (0, Some(next)) = (last, self.buckets[cell].overflow) {
            self.buckets[cell] = self.buckets[next as usize];
            self.spare_buckets.push(next);
        }
        self.redraw_sketch(cell);
    }

    fn redraw_sketch(&mut self, cell: usize) {
        let (bucket, corner) =
            (&self.buckets[cell], UVec2::new(cell as u32 % self.shape.x, cell as u32 / self.shape.x));
        let points =
            (0..bucket.len()).map(|lane| bucket.get(lane).1 * self.cells_per_unit - corner.as_vec2());
        self.sketches.redraw(corner, bucket.overflow.is_none().then_some(points));
    }

    /// The slot of the nearest point no further than `within`. Of equally near ones, the lowest.
    pub fn nearest(&self, from: Vec2, within: f32) -> Option<u32> {
        let within = within.min(self.field.width + self.field.height);
        let mut radius = within.min(0.5 / self.cells_per_unit.min_element());
        let is_within = |best: u64, radius: f32| best <= rank(radius * radius, u32::MAX);
        while let Some(best) = self.nearest_in_square(from, radius) {
            if is_within(best, radius) || radius >= within {
                return is_within(best, radius).then_some(best as u32);
            }
            // Where the points lie unevenly, cells that are empty are most likely among many more.
            if best >= rank(f32::INFINITY, 0) && self.tree.get().is_some() {
                break;
            }
            radius = (radius * 2.0).min(within);
        }
        let (nothing, tree) = (rank(within * within, u32::MAX), self.tree.get_or_init(|| self.plant_tree()));
        let mut best = nothing;
        tree.search(from, self.field, &mut best);
        (best < nothing).then_some(best as u32)
    }

    fn plant_tree(&self) -> Tree {
        let buckets = (0..self.shape.element_product() as usize)
            .flat_map(|cell| self.chain(cell))
            .map(|index| &self.buckets[index]);
        Tree::of(
            &mut buckets
                .flat_map(|bucket| (0..bucket.len()).map(|lane| bucket.get(lane)))
                .collect::<Vec<_>>(),
        )
    }

    /// The best [`rank`] in the cells that a square touches, unless those are too many or too full.
    #[inline]
    fn nearest_in_square(&self, from: Vec2, radius: f32) -> Option<u64> {
        // The margin covers rounding. Adding a whole field keeps cell numbers positive.
        let shape = self.shape.as_vec2();
        let reach = (radius * self.cells_per_unit + self.rounding).min(shape / 2.0);
        let middle = from * self.cells_per_unit + shape;
        let (first, last) = ((middle - reach).as_ivec2(), (middle + reach).as_ivec2());

        if reach.max_element() > FURTHEST {
            return None;
        }
        let mut best = u64::MAX;
        for row in first.y..last.y + 1 {
            for column in first.x..last.x + 1 {
                for bucket in self.chain(self.wrapped_cell(column, row)).map(|index| &self.buckets[index]) {
                    if bucket.beyond >= MOST_IN_A_CELL {
                        return None;
                    }
                    let distances = self.field.distances_squared(from, bucket.xs, bucket.ys).to_array();
                    for (distance, slot) in distances.into_iter().zip(bucket.slots) {
                        best = best.min(rank(distance, slot));
                    }
                }
            }
        }
        Some(best)
    }

    /// Columns and rows may be up to two fields too far.
    #[inline]
    fn wrapped_cell(&self, column: i32, row: i32) -> usize {
        let wrap = |index: i32, count: u32| {
            let once = (index as u32).min((index as u32).wrapping_sub(count));
            once.min(once.wrapping_sub(count))
        };
        (wrap(row, self.shape.y) * self.shape.x + wrap(column, self.shape.x)) as usize
    }

    fn cell(&self, at: Vec2) -> usize {
        let cell = (at * self.cells_per_unit).as_uvec2().min(self.shape - 1);
        (cell.y * self.shape.x + cell.x) as usize
    }

    #[inline]
    fn chain(&self, cell: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(cell), |&index| self.buckets[index].overflow.map(|next| next as usize))
    }
}
