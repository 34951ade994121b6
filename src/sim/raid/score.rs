//! The county fair's score.

use serde::{Deserialize, Serialize};

use super::RaidState;
use crate::sim::{
    base::Estate,
    content::{Deed, raids},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub coins_earned: u32,
    pub rabbits_penned: u32,
    pub goods_met: u32,
    pub level: u32,
    pub stars: u32,
    /// Each star is worth more on a harder night.
    pub star_points: u32,
    pub pumpkin_kg: u32,
}

impl Score {
    pub fn of(estate: &Estate, state: &RaidState) -> Self {
        let weighted =
            state.stars.iter().map(|&(_, stars, difficulty)| stars as f32 * difficulty.hardness().points);
        Self {
            stars: state.stars.iter().map(|&(_, stars, _)| stars).sum(),
            star_points: (weighted.sum::<f32>() * raids().fair.star).round() as u32,
            pumpkin_kg: state.pumpkin.grams / 1000,
            coins_earned: estate.records.coins_earned,
            rabbits_penned: estate.records.count(Deed::Pen),
            goods_met: estate.records.made.iter().count() as u32,
            level: estate.level,
        }
    }

    /// What each line counts, the count, and its points.
    pub fn lines(&self) -> [(&'static str, u32, u32); 6] {
        let (points, line) =
            (&raids().fair, |label, count: u32, each: f32| (label, count, (count as f32 * each) as u32));
        [
            ("Stars", self.stars, self.star_points),
            line("Kilos of pumpkin", self.pumpkin_kg, points.pumpkin_kg),
            line("Coins earned", self.coins_earned, points.coins_earned),
            line("Rabbits penned", self.rabbits_penned, points.rabbits_penned),
            line("Kinds of goods made", self.goods_met, points.goods_met),
            line("Level", self.level, points.level),
        ]
    }

    pub fn total(&self) -> u32 {
        self.lines().iter().fold(0, |total, &(_, _, points)| total.saturating_add(points))
    }

    pub fn ribbon(&self) -> &'static str {
        raids().fair.ribbons.iter().rfind(|(from, _)| *from <= self.total()).map_or("", |(_, ribbon)| ribbon)
    }
}
