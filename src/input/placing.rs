//! Putting a unit down. Plots, fences and trimmings are laid along a drag, and anything else where the press ends.

use bevy::prelude::*;

use super::{Stroke, swipe::along};
use crate::{
    play::{Tool, tile_under},
    sim::{
        base::Tile,
        farm::{Farm, FarmCommand},
    },
};

#[derive(Default)]
pub(super) struct Placing {
    tiles_done: Vec<Tile>,
    has_placed: bool,
}

impl Placing {
    /// The tool is put away as soon as a stroke has used it, so that the next one cannot buy by accident.
    pub fn follow(&mut self, stroke: Stroke, farm: &Farm, tool: &mut Tool) -> Vec<FarmCommand> {
        let Some((design, moving)) = tool.placing(farm) else { return Vec::new() };
        let comes_in_rows = moving.is_none() && design.comes_in_rows();
        let fits = |tile| farm.land().check_site(&design, tile, moving).is_ok();
        let places: Vec<_> = match stroke {
            Stroke::Begin { at, .. } => {
                *self = default();
                Vec::from_iter(comes_in_rows.then_some(at))
            }
            Stroke::Drag { from, to } if comes_in_rows => {
                along(from, to).filter(|&at| fits(tile_under(at, &design))).collect()
            }
            Stroke::End { at, .. } if !comes_in_rows => vec![at],
            _ => Vec::new(),
        };
        let mut commands = Vec::new();
        for tile in places.into_iter().map(|at| tile_under(at, &design)) {
            if !self.tiles_done.contains(&tile) {
                self.tiles_done.push(tile);
                self.has_placed |= fits(tile);
                commands.push(
                    moving.map_or(FarmCommand::Buy { design, tile }, |unit| FarmCommand::Move { unit, tile }),
                );
            }
        }
        if self.has_placed && matches!(stroke, Stroke::End { .. }) {
            *tool = default();
        }
        commands
    }
}
