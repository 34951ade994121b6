//! The farm as a rabbit senses it.

use bevy::{math::ops, prelude::*};
use rand::{RngExt, seq::IndexedRandom};

use super::{Raider, Wild, flock::Flock, walls};
use crate::fsm::Senses;
use crate::sim::{
    base::map::TileSet,
    chance::{Purpose, any_heading, dice},
    content::raids,
    doom::Threat,
    field::Field,
    rabbit::{Flee, Food, Habitat, Seek},
    rules::Rules,
    tick::ticks,
};

/// Gathered afresh from the farm at the start of every tick, so none of it is saved.
#[derive(Resource, Default)]
pub struct Grounds {
    /// The circle, its trail, scary creatures and scarecrows.
    pub threats: Vec<Threat>,
    /// In id order.
    pub meals: Vec<Meal>,
    pub hutch: Rect,
    pub hutch_pull: f32,
    pub(super) seed: u64,
    pub(super) daylight: u64,
    /// One set for each breed.
    pub(super) rules: Vec<Rules>,
    pub(super) scent: f32,
    pub(super) bunching: f32,
    pub(super) raid_is_hungry: bool,
    pub(super) walls: TileSet,
    pub(super) flock: Flock,
    /// Who bit what in this tick.
    pub(super) bites: Vec<(u32, u32)>,
}

/// A crop or a lure. Its `food.slot` is the unit's id.
#[derive(Clone, Copy, Debug)]
pub struct Meal {
    pub food: Food,
    pub at: Vec2,
    pub appeal: f32,
    pub is_crop: bool,
    /// A crop has one eater at a time.
    pub eater: Option<u32>,
}

impl Grounds {
    /// Tonight's rules, but for what differs by breed.
    pub fn usual_rules(&self) -> &Rules {
        &self.rules[0]
    }

    pub fn circle_at(&self, at: Vec2) -> Threat {
        Threat { at, radius: self.usual_rules().doom_radius, safe_distance: self.usual_rules().safe_distance }
    }

    pub fn is_homesick(&self, rabbit: &Raider) -> bool {
        self.daylight >= rabbit.nature.leaves_at
    }

    fn wants(&self, rabbit: &Raider, meal: &Meal) -> bool {
        let has_appetite = !rabbit.nature.full && (rabbit.nature.stray || self.raid_is_hungry);
        !self.is_homesick(rabbit) && (has_appetite || !meal.is_crop)
    }

    fn can_get(&self, rabbit: &Raider, meal: &Meal) -> bool {
        self.wants(rabbit, meal)
            && meal.eater.is_none_or(|eater| eater == rabbit.id)
            && (rabbit.nature.breed.burrows || walls::can_see(&self.walls, rabbit.at, meal.at))
    }

    /// A heading for the hutch, if a rabbit running this way would notice it.
    fn veer(&self, at: Vec2, heading: Vec2) -> Option<Vec2> {
        let way = self.field().way(at, self.hutch.center());
        let ahead = heading.dot(way.normalize_or_zero()) >= ops::cos(raids().hutch.pull_degrees.to_radians());
        (ahead && way.length() <= self.hutch_pull)
            .then(|| (way.normalize_or(heading) + heading * 0.25).normalize())
    }
}

impl Senses for Grounds {
    fn now(&self) -> u64 {
        self.daylight
    }
}

impl Habitat for Grounds {
    type Nature = Wild;

    fn field(&self) -> Field {
        self.walls.map.field()
    }

    fn rules(&self, rabbit: &Raider) -> &Rules {
        &self.rules[rabbit.nature.breed.index()]
    }

    fn threatens(&self, rabbit: &Raider) -> bool {
        let (nerve, radius) = (rabbit.nature.breed.nerve, self.rules(rabbit).rabbit_radius);
        self.threats.iter().any(|&threat| {
            Threat { radius: threat.radius * nerve, ..threat }.touches(self.field(), rabbit.at, radius)
        })
    }

    fn is_safe(&self, rabbit: &Raider, flee: &Flee) -> bool {
        flee.cornered_for >= ticks(raids().senses.cornered_seconds)
            || self.threats.iter().all(|threat| threat.is_left_behind(self.field(), rabbit.at))
    }

    fn escape(&self, rabbit: &Raider) -> (Vec2, f32) {
        let push = |threat: &Threat| {
            let nearness =
                (1.0 - self.field().distance(threat.at, rabbit.at) / threat.safe_distance).max(0.0);
            threat.away(self.field(), rabbit.at, rabbit.heading) * nearness
        };
        let away = self.threats.iter().map(push).sum::<Vec2>().normalize_or(rabbit.heading);
        // Under 1, so that the herd can bend a rabbit's flight but never reverse it.
        let bunching = (self.bunching * rabbit.nature.breed.bunching).min(0.95);
        let heading = (away + self.flock.pull(rabbit.at, &self.walls.map) * bunching).normalize_or(away);
        (self.veer(rabbit.at, heading).unwrap_or(heading), f32::MAX)
    }

    fn best_food(&self, rabbit: &Raider, _: Option<&Seek>) -> Option<Seek> {
        let sight = self.rules(rabbit).sight;
        let in_sight = self.meals.iter().map(|meal| (self.field().distance(rabbit.at, meal.at), meal));
        in_sight
            .filter(|&(distance, meal)| distance <= sight && self.can_get(rabbit, meal))
            .min_by(|(a, first), (b, second)| (a / first.appeal).total_cmp(&(b / second.appeal)))
            .map(|(_, meal)| Seek { food: meal.food, at: meal.at })
    }

    fn offers(&self, rabbit: &Raider, food: Food) -> bool {
        self.meals.iter().any(|meal| meal.food == food && self.can_get(rabbit, meal))
    }

    fn bite(&mut self, rabbit: &Raider, food: Food) {
        self.bites.push((rabbit.id, food.slot));
    }

    fn roam(&self, rabbit: &Raider) -> Vec2 {
        let mut dice = dice(self.seed, Purpose::Heading, rabbit.id, self.daylight);
        let aimless = any_heading(&mut dice);
        if dice.random::<f32>() >= self.scent {
            return aimless;
        }
        let smell = |meal: &Meal| if self.wants(rabbit, meal) { meal.appeal } else { 0.0 };
        let goal = if self.is_homesick(rabbit) {
            Some(rabbit.nature.home)
        } else {
            self.meals.choose_weighted(&mut dice, smell).ok().map(|meal| meal.at)
        };
        goal.map_or(aimless, |goal| self.field().way(rabbit.at, goal).normalize_or(aimless))
    }

    fn walk(&self, rabbit: &mut Raider, distance: f32) {
        if rabbit.nature.breed.burrows {
            rabbit.hop(self.field(), distance)
        } else {
            walls::slide(&self.walls, rabbit, distance)
        }
    }
}
