//! Rabbits take up room: those that overlap push each other apart.

use bevy::prelude::*;

use super::{Grounds, Raider, walls};
use crate::sim::{
    chance::{Purpose, any_heading, dice},
    content::raids,
    field::Field,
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
    cells: IVec2,
    bodies: Vec<(u32, Body)>,
    /// Where each cell's bodies start.
    starts: Vec<u32>,
}

impl Grid {
    fn fill(&mut self, bodies: impl Iterator<Item = Body>, field: Field) {
        self.cells = (field.size() / CELL).as_ivec2();
        let mut sorted = std::mem::take(&mut self.bodies);
        sorted.clear();
        sorted.extend(bodies.map(|body| (self.index_of(self.cell_at(body.at, field)), body)));
        sorted.sort_unstable_by_key(|(cell, body)| (*cell, body.id));
        self.starts.clear();
        for (place, &(cell, _)) in sorted.iter().enumerate() {
            self.starts.resize(cell as usize + 1, place as u32);
        }
        self.starts.resize(self.cells.element_product() as usize + 1, sorted.len() as u32);
        self.bodies = sorted;
    }

    fn cell_at(&self, at: Vec2, field: Field) -> IVec2 {
        (at / field.size() * self.cells.as_vec2()).as_ivec2()
    }

    fn index_of(&self, cell: IVec2) -> u32 {
        let cell = cell.rem_euclid(self.cells);
        (cell.y * self.cells.x + cell.x) as u32
    }

    fn near(&self, at: Vec2, field: Field) -> impl Iterator<Item = &Body> {
        let middle = self.cell_at(at, field);
        (0..9).flat_map(move |step| {
            let cell = self.index_of(middle + IVec2::new(step % 3 - 1, step / 3 - 1)) as usize;
            let bodies = &self.bodies[self.starts[cell] as usize..self.starts[cell + 1] as usize];
            bodies.iter().take(FELT).map(|(_, body)| body)
        })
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
    grid.fill(bodies, field);
    for (_, body) in &grid.bodies {
        let mut push = Vec2::ZERO;
        for other in grid.near(body.at, field).filter(|other| other.id != body.id) {
            let (way, room) = (field.way(other.at, body.at), body.radius + other.radius);
            if way.length_squared() < (room - tuning.slack) * (room - tuning.slack) {
                let any_way =
                    || any_heading(&mut dice(grounds.seed, Purpose::Jostle, body.id, grounds.daylight));
                let share = other.weight / (body.weight + other.weight);
                push += way.try_normalize().unwrap_or_else(any_way) * (room - way.length()) * share;
            }
        }
        // Pushes that all but cancel are let go, or a packed crowd would never settle.
        if push.length() > tuning.slack / 4.0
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
