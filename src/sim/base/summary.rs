//! How a night went, and the stars that it earns.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::sim::content::{Difficulty, HerdingTool, Id, Night, raids};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub day: u32,
    pub night: Id<Night>,
    /// The easiest that any of it was played on.
    pub difficulty: Difficulty,
    pub rabbits: u32,
    pub penned: u32,
    pub escaped: u32,
    pub coins: u32,
    /// The crops that stood when the first wave came.
    pub crops: u32,
    /// How many more should have. They count as eaten, so that an empty field earns nothing.
    pub bare: u32,
    pub eaten: u32,
    /// Out of the pumpkin.
    pub bites: u32,
    pub stars: u32,
    pub tools_earned: Vec<Id<HerdingTool>>,
}

/// What costs stars.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Harm {
    BarePlots,
    CropsEaten,
    PumpkinBites,
    Escapes,
}

impl Summary {
    pub const MOST_STARS: u32 = 3;

    pub fn new(day: u32, difficulty: Difficulty, rabbits: u32) -> Self {
        let (penned, escaped, coins, crops, bare, eaten, bites, tools_earned) = Default::default();
        let (night, stars) = (Night::on(day), Self::MOST_STARS);
        Self {
            day,
            night,
            difficulty,
            rabbits,
            penned,
            escaped,
            coins,
            crops,
            bare,
            eaten,
            bites,
            stars,
            tools_earned,
        }
    }

    fn damage_by(&self, harm: Harm) -> f32 {
        let plots = (self.crops + self.bare).max(1) as f32;
        match harm {
            Harm::BarePlots => self.bare as f32 / plots,
            Harm::CropsEaten => self.eaten as f32 / plots,
            Harm::PumpkinBites => self.bites as f32 * raids().stars.damage_each_bite,
            Harm::Escapes => 0.0,
        }
    }

    pub fn damage(&self) -> f32 {
        self.damage_by(Harm::BarePlots)
            + self.damage_by(Harm::CropsEaten)
            + self.damage_by(Harm::PumpkinBites)
    }

    fn too_many_escaped(&self) -> bool {
        self.escaped as f32 > self.rabbits as f32 * raids().stars.escape_share
    }

    pub fn stars_deserved(&self) -> u32 {
        let for_damage = raids().stars.most_damage.iter().filter(|&&most| self.damage() <= most).count();
        (for_damage as u32).saturating_sub(self.too_many_escaped().into())
    }

    /// The first thing to put right.
    pub fn worst_harm(&self) -> Harm {
        match () {
            () if self.too_many_escaped() && self.damage() <= raids().stars.most_damage[2] => Harm::Escapes,
            () if self.bare > 0 => Harm::BarePlots,
            () if self.damage_by(Harm::PumpkinBites) > self.damage_by(Harm::CropsEaten) => Harm::PumpkinBites,
            () => Harm::CropsEaten,
        }
    }

    /// The same night with one less of this.
    fn undo(&mut self, harm: Harm) {
        match harm {
            Harm::BarePlots => (self.bare, self.crops) = (self.bare - 1, self.crops + 1),
            Harm::CropsEaten => self.eaten -= 1,
            Harm::PumpkinBites => self.bites -= 1,
            Harm::Escapes => self.escaped -= 1,
        }
    }

    /// How much less of each harm would have earned another star.
    pub fn short_of_next_star(&self) -> BTreeMap<Harm, u32> {
        let (mut better, mut short) = (self.clone(), BTreeMap::new());
        while better.stars_deserved() < (self.stars_deserved() + 1).min(Self::MOST_STARS) {
            let harm = better.worst_harm();
            better.undo(harm);
            *short.entry(harm).or_default() += 1;
        }
        short
    }

    pub fn is_possible(&self) -> bool {
        let counts = [self.rabbits, self.penned, self.escaped, self.crops, self.bare, self.eaten, self.bites];
        counts.iter().all(|&count| count <= 100_000) && self.stars <= Self::MOST_STARS
    }
}
