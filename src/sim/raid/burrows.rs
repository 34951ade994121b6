//! Choosing where rabbits come up.

use bevy::{ecs::system::SystemParam, prelude::*};
use rand::RngExt;

use super::walls;
use crate::sim::{
    base::map::{middle_of, tile_at},
    chance::Dice,
    content::raids,
    units::{Land, Unit, kinds::Plant},
};

#[derive(SystemParam)]
pub struct BurrowSites<'w, 's> {
    land: Res<'w, Land>,
    plots: Query<'w, 's, &'static Unit, With<Plant>>,
}

impl BurrowSites<'_, '_> {
    /// Empty tiles a fair run from the plots, the hutch and each other, or the best that a crowded farm has.
    pub(super) fn dig(&self, count: u32, dice: &mut Dice) -> Vec<Vec2> {
        let (sites, tuning) = (self.survey_sites(), &raids().burrows);
        let mut burrows: Vec<Vec2> = Vec::new();
        for _ in 0..count {
            let has_one_within =
                |reach: f32, at: Vec2| burrows.iter().any(|other| other.distance(at) < reach);
            let best = sites.iter().min_by_key(|&&(at, faults @ [is_walled, ..])| {
                let overlaps = has_one_within(tuning.mouth * 2.0, at);
                (is_walled, overlaps, faults, has_one_within(tuning.from_hutch, at), dice.random::<u32>())
            });
            burrows.push(best.expect("the farm has an inland").0);
        }
        burrows
    }

    /// Each inland tile with its faults. The worst comes first, so that the lists sort from best to worst.
    fn survey_sites(&self) -> Vec<(Vec2, [bool; 6])> {
        let (tuning, walls, hutch) = (&raids().burrows, &self.land.walls, self.land.hutch.center());
        let inland = self.land.map().inland(tuning.from_edges);
        let plots: Vec<_> = self.plots.iter().map(|plot| plot.area().center()).collect();
        let faults = |at: Vec2| {
            let from_plots = plots.iter().map(|plot| plot.distance(at)).fold(f32::MAX, f32::min);
            let (is_walled, is_too_near) = (walls::blocks(walls, at), from_plots < tuning.from_crops[0]);
            [
                is_walled,
                is_too_near,
                // The costly one is not worked out for a site that has lost already.
                is_walled || is_too_near || !plots.iter().any(|&plot| walls::can_see(walls, at, plot)),
                (0..2).any(|down| self.land.occupant(tile_at(at) + IVec2::Y * down).is_some()),
                at.distance(hutch) < tuning.from_hutch,
                from_plots > tuning.from_crops[1],
            ]
        };
        let tiles = self.land.map().every_tile().map(middle_of);
        tiles.filter(|&at| inland.contains(at)).map(|at| (at, faults(at))).collect()
    }
}
