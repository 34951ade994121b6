//! Choosing where rabbits come up.

use std::f32::consts::TAU;

use bevy::{ecs::system::SystemParam, prelude::*};
use rand::RngExt;

use super::{Plan, RaidState, walls};
use crate::sim::{
    base::{
        Clock, TILE,
        map::{middle_of, tile_at},
    },
    chance::{Dice, Purpose, any_heading, dice},
    content::{Layout, Night, raids},
    units::{Land, Unit, kinds::Plant},
};

/// Tonight's burrows are known from dawn, so that the day can be spent getting ready for them.
pub(super) fn mark_burrows(sites: BurrowSites, clock: Res<Clock>, mut state: ResMut<RaidState>) {
    if state.raid.is_none() {
        sites.plan(&clock, &mut state.plan);
    }
}

#[derive(SystemParam)]
pub struct BurrowSites<'w, 's> {
    land: Res<'w, Land>,
    plots: Query<'w, 's, &'static Unit, With<Plant>>,
}

impl BurrowSites<'_, '_> {
    /// Brings a plan up to today.
    pub(super) fn plan(&self, clock: &Clock, plan: &mut Plan) {
        let day = clock.day();
        if plan.day != day || plan.burrows.is_empty() {
            let (night, mut dice) = (Night::on(day), dice(clock.seed, Purpose::Night, 1, day.into()));
            *plan = Plan { day, burrows: self.dig(night.burrows, night.layout, &mut dice) };
        }
    }

    /// Empty tiles a fair run from the plots, the hutch and each other, or the best that a crowded farm has.
    pub(super) fn dig(&self, count: u32, layout: Layout, dice: &mut Dice) -> Vec<Vec2> {
        let tiles: Vec<_> = self.plots.iter().filter_map(Unit::tile).collect();
        let crops = middle_of(tiles.iter().sum::<IVec2>() / tiles.len().max(1) as i32);
        let (sites, tuning, width) = (self.survey_sites(), &raids().burrows, self.land.map().field().width);
        // A wide field has room on its sides, so two burrows face each other across it.
        let first_bearing = (any_heading(dice) * Vec2::new(4.0, 1.0)).normalize();
        let mut burrows: Vec<Vec2> = Vec::new();
        for turn in 0..count {
            let bearing = Vec2::from_angle(TAU * turn as f32 / count as f32).rotate(first_bearing);
            let off_layout = |at: Vec2| match layout {
                Layout::Scattered => 0,
                Layout::Around => ((1.0 - bearing.dot((at - crops).normalize_or_zero())) * 8.0) as u32,
                Layout::Edge => ((at.x.min(width - at.x) - tuning.from_edges) / TILE / 2.0) as u32,
            };
            let has_one_within =
                |reach: f32, at: Vec2| burrows.iter().any(|other| other.distance(at) < reach);
            let best = sites.iter().min_by_key(|&&(at, is_walled, too_near, faults)| {
                let overlaps = has_one_within(tuning.mouth * 2.0, at);
                let misfit = too_near + off_layout(at);
                (is_walled, overlaps, misfit, has_one_within(tuning.apart, at), faults, dice.random::<u32>())
            });
            burrows.push(best.expect("the farm has an inland").0);
        }
        burrows
    }

    /// Each inland tile, whether it is built on, how many tiles too near it is, and its lesser faults.
    fn survey_sites(&self) -> Vec<(Vec2, bool, u32, [bool; 2])> {
        let (tuning, hutch) = (&raids().burrows, self.land.hutch.center());
        let inland = self.land.map().inland(tuning.from_edges);
        let plots: Vec<_> = self.plots.iter().map(|plot| plot.area().center()).collect();
        let survey = |at: Vec2| {
            let from_plots = plots.iter().map(|plot| plot.distance(at)).fold(f32::MAX, f32::min);
            let too_near = (tuning.from_crops[0] - from_plots).max(tuning.from_hutch - at.distance(hutch));
            let is_hidden = (0..2).any(|down| self.land.occupant(tile_at(at) + IVec2::Y * down).is_some());
            let faults = [is_hidden, from_plots > tuning.from_crops[1]];
            (at, walls::blocks(&self.land.walls, at), (too_near / TILE).ceil() as u32, faults)
        };
        let road = self.land.map().road_y;
        let is_usable = |at: &Vec2| inland.contains(*at) && (at.y - road).abs() > TILE;
        self.land.map().every_tile().map(middle_of).filter(is_usable).map(survey).collect()
    }
}
