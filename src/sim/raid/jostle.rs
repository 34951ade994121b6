//! Rabbits take up room: those that overlap push each other apart.

use bevy::prelude::*;

use super::{Grounds, Raider, walls};
use crate::sim::{
    base::Map,
    chance::{Purpose, any_heading, dice},
    content::raids,
    field::{Field, length},
    rabbit::{Eat, Habitat},
};

/// No two rabbits that touch are further apart than this.
const CELL: f32 = 40.0;
/// A rabbit feels only the first so many of a cell, or a heap would cost the square of its size.
const FELT: usize = 16;
/// One that is eating is this many times as hard to push. If it never gave way, a seat behind it could not be reached.
const SITTING: f32 = 4.0;

/// Everyone moves at once, so a whole push from several sides would overshoot and swing back.
const DAMPING: f32 = 0.6;

#[derive(Clone, Copy)]
struct Body {
    id: u32,
    entity: Entity,
    at: Vec2,
    radius: f32,
    weight: f32,
}

/// The bodies, sorted by cell and then by id.
#[derive(Default)]
pub(in crate::sim) struct Grid {
    /// Only its shape is used, to number the cells.
    cells: Map,
    bodies: Vec<Body>,
    /// Where each cell's bodies start.
    starts: Vec<u32>,
}

impl Grid {
    fn fill(&mut self, bodies: Vec<Body>, field: Field) {
        self.cells.tiles = (field.size() / CELL).as_ivec2();
        let cell_of = |body: &Body| self.cells.index_of(self.cell_at(body.at, field));
        let mut order: Vec<_> = (0_u32..)
            .zip(&bodies)
            .map(|(index, body)| (((cell_of(body) as u64) << 32) | u64::from(body.id), index))
            .collect();
        order.sort_unstable_by_key(|&(key, _)| key);
        self.starts.clear();
        for (place, &(key, _)) in order.iter().enumerate() {
            self.starts.resize((key >> 32) as usize + 1, place as u32);
        }
        self.starts.resize(self.cells.tiles.element_product() as usize + 1, order.len() as u32);
        self.bodies = order.into_iter().map(|(_, index)| bodies[index as usize]).collect();
    }

    fn cell_at(&self, at: Vec2, field: Field) -> IVec2 {
        (at / field.size() * self.cells.tiles.as_vec2()).as_ivec2()
    }

    fn bodies_in(&self, cell: IVec2) -> &[Body] {
        let cell = self.cells.index_of(cell);
        &self.bodies[self.starts[cell] as usize..self.starts[cell + 1] as usize]
    }
}

/// Those that one cell's bodies can feel, laid out so that four are measured at once.
#[derive(Default)]
struct Neighbours<'a> {
    cell: Option<IVec2>,
    bodies: Vec<&'a Body>,
    /// The x, y and radius of each four. Empty lanes are infinitely far.
    fours: Vec<[[f32; 4]; 3]>,
}

impl<'a> Neighbours<'a> {
    fn gather(&mut self, grid: &'a Grid, cell: IVec2) {
        if self.cell.replace(cell) == Some(cell) {
            return;
        }
        self.bodies.clear();
        for step in 0..9 {
            let bodies = grid.bodies_in(cell + IVec2::new(step % 3 - 1, step / 3 - 1));
            self.bodies.extend(&bodies[..bodies.len().min(FELT)]);
        }
        self.fours.clear();
        self.fours.resize(self.bodies.len().div_ceil(4), [[f32::INFINITY; 4], [0.0; 4], [0.0; 4]]);
        for (place, body) in self.bodies.iter().enumerate() {
            let [xs, ys, radii] = &mut self.fours[place / 4];
            (xs[place % 4], ys[place % 4], radii[place % 4]) = (body.at.x, body.at.y, body.radius);
        }
    }

    /// Calls `meet` with each other one that overlaps `body` by more than `slack`.
    fn touching(&self, body: &Body, slack: f32, field: Field, mut meet: impl FnMut(&Body)) {
        for (first, &[xs, ys, radii]) in (0..).step_by(4).zip(&self.fours) {
            let reach = Vec4::from(radii) + body.radius - slack;
            let mut lanes =
                field.distances_squared(body.at, xs.into(), ys.into()).cmplt(reach * reach).bitmask();
            while lanes != 0 {
                let other = self.bodies[first + lanes.trailing_zeros() as usize];
                lanes &= lanes - 1;
                if other.id != body.id {
                    meet(other);
                }
            }
        }
    }
}

pub(in crate::sim) fn jostle(
    mut rabbits: Query<(Entity, &mut Raider, Has<Eat>)>,
    grounds: Res<Grounds>,
    mut grid: Local<Grid>,
) {
    if rabbits.is_empty() {
        return;
    }
    let (tuning, field) = (&raids().jostle, grounds.field());
    let bodies = rabbits.iter().map(|(entity, rabbit, is_eating)| {
        let radius = rabbit.nature.radius();
        let weight = radius * radius * if is_eating { SITTING } else { 1.0 };
        Body { id: rabbit.id, entity, at: rabbit.at, radius, weight }
    });
    grid.fill(bodies.collect(), field);
    let mut neighbours = Neighbours::default();
    for body in &grid.bodies {
        let mut push = Vec2::ZERO;
        neighbours.gather(&grid, grid.cell_at(body.at, field));
        neighbours.touching(body, tuning.slack, field, |other| {
            let (way, room) = (field.way(other.at, body.at), body.radius + other.radius);
            let any_way = || any_heading(&mut dice(grounds.seed, Purpose::Jostle, body.id, grounds.daylight));
            let share = other.weight / (body.weight + other.weight);
            let apart = length(way);
            push += if apart > 0.0 { way * apart.recip() } else { any_way() } * (room - apart) * share;
        });
        // Pushes that all but cancel are let go, or a packed crowd would never settle.
        if length(push) > tuning.slack / 4.0
            && let Ok((_, mut rabbit, _)) = rabbits.get_mut(body.entity)
        {
            let push = (push * DAMPING).clamp_length_max(tuning.most_push);
            let moved = if rabbit.nature.breed.burrows {
                push
            } else {
                walls::as_far_as_open(&grounds.walls, body.at, push)
            };
            rabbit.at = field.wrap(body.at + moved);
            rabbit.pace = (rabbit.pace + moved.dot(rabbit.heading)).clamp(0.0, rabbit.pace);
        }
    }
}
