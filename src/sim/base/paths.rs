//! The shortest way round the walls, from every tile at once.

use std::collections::VecDeque;

use bevy::prelude::*;

use super::map::{Tile, TileSet};

const STRAIGHT: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
const DIAGONAL: [IVec2; 4] = [IVec2::ONE, IVec2::NEG_ONE, IVec2::new(1, -1), IVec2::new(-1, 1)];

#[derive(Clone, Debug, Default)]
pub struct Paths {
    walls: TileSet,
    goals: Vec<Tile>,
    /// For each tile, the steps to the nearest goal.
    steps: Vec<u16>,
}

impl Paths {
    /// It costs nothing unless the walls or the goals have changed.
    pub fn lead_to(&mut self, goals: Vec<Tile>, walls: &TileSet) {
        if self.goals == goals && self.walls == *walls {
            return;
        }
        let map = walls.map;
        let mut steps = vec![u16::MAX; map.tiles.element_product() as usize];
        goals.iter().for_each(|&goal| steps[map.index_of(goal)] = 0);
        let mut frontier: VecDeque<_> = goals.iter().map(|&goal| (goal, 0)).collect();
        while let Some((tile, taken)) = frontier.pop_front() {
            for next in STRAIGHT.map(|step| tile + step) {
                let known = &mut steps[map.index_of(next)];
                if *known == u16::MAX && !walls.has(next) {
                    *known = taken + 1;
                    frontier.push_back((next, taken + 1));
                }
            }
        }
        *self = Self { walls: walls.clone(), goals, steps };
    }

    fn steps_from(&self, tile: Tile) -> u16 {
        self.steps.get(self.walls.map.index_of(tile)).copied().unwrap_or(u16::MAX)
    }

    pub fn reaches(&self, tile: Tile) -> bool {
        self.steps_from(tile) < u16::MAX
    }

    /// The step to take from a tile. It never cuts a wall's corner. There is none from a goal, or with no way.
    pub fn step_from(&self, tile: Tile) -> Option<IVec2> {
        let is_open =
            |step: &IVec2| self.reaches(tile + step.with_x(0)) && self.reaches(tile + step.with_y(0));
        let steps = STRAIGHT.into_iter().chain(DIAGONAL.into_iter().filter(is_open));
        let best = steps.min_by_key(|&step| self.steps_from(tile + step))?;
        (self.steps_from(tile + best) < self.steps_from(tile)).then_some(best)
    }
}
