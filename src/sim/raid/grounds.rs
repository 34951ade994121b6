//! The farm, or a trial, as a rabbit senses it.

use bevy::{math::ops, prelude::*};

use super::{Dish, Meal, Raider, Wild, flock::Flock, march::Scent, walls};
use crate::fsm::{Because, Check, Edge, Senses};
use crate::sim::{
    base::{
        TILE,
        map::{TileSet, tile_at},
    },
    chance::{Purpose, any_heading, dice},
    content::raids,
    doom::Threat,
    field::Field,
    rabbit::{Cuts, Flee, Food, Habitat, Seek},
    rules::Rules,
    tick::ticks,
};

/// Within this share of a threat's radius a rabbit forgets its herd, so a herd driven too hard splits.
const PANIC: f32 = 0.5;
/// A rabbit this near the middle of a tunnel or a second hutch is in it.
const MOUTH: f32 = 34.0;
/// A dodger changes sides this often.
const DODGE_TICKS: u64 = 30;
/// The share of its speed that a rabbit keeps in mud.
const WADING: f32 = 0.35;

/// Gathered afresh at the start of every tick, so none of it is saved.
#[derive(Resource, Default)]
pub struct Grounds {
    /// The circles, the trail, scary creatures and scarecrows.
    pub threats: Vec<Threat>,
    /// Empty while no rabbit is about or expected.
    pub meals: Vec<Meal>,
    /// A farm has one.
    pub hutches: Vec<Rect>,
    pub hutch_pull: f32,
    /// Every rabbit in the hutch's ring is following a herd in.
    pub(super) is_piping: bool,
    pub(super) tunnels: Vec<Circle>,
    /// A second hutch. Unlike a tunnel, it takes only those that are fleeing.
    pub(super) side_doors: Vec<Circle>,
    pub(super) carrots: Vec<Circle>,
    pub(in crate::sim) rallies: Vec<Circle>,
    pub(super) seed: u64,
    pub(super) daylight: u64,
    /// For each breed: its rules on the move, and while its herd gathers.
    pub(super) rules: Vec<[Rules; 2]>,
    pub(super) scent: f32,
    pub(super) scents: [Scent; 3],
    pub(super) bunching: f32,
    pub walls: TileSet,
    /// Walls that hide a threat, too.
    pub(in crate::sim) hedges: TileSet,
    pub(in crate::sim) mud: TileSet,
    pub cut: Cuts,
    pub(super) flock: Flock,
    /// Who bit what in this tick.
    pub(in crate::sim) bites: Vec<(u32, Food)>,
}

/// A middle and a radius.
pub(super) type Circle = (Vec2, f32);

/// On a creature: rabbits this near it fear nothing.
#[derive(Component, Default)]
pub struct Rally(pub Option<f32>);

impl Grounds {
    /// Tonight's rules, but for what differs by breed.
    pub fn usual_rules(&self) -> &Rules {
        &self.rules[0][0]
    }

    pub fn circle_at(&self, at: Vec2) -> Threat {
        Threat { at, radius: self.usual_rules().doom_radius, safe_distance: self.usual_rules().safe_distance }
    }

    pub fn is_homesick(&self, rabbit: &Raider) -> bool {
        self.daylight >= rabbit.nature.leaves_at
    }

    /// Which hutch's doorstep this is on.
    pub fn doorstep_at(&self, at: Vec2) -> Option<usize> {
        self.hutches.iter().position(|hutch| hutch.inflate(raids().hutch.doorstep).contains(at))
    }

    fn is_on_the_doorstep(&self, at: Vec2) -> bool {
        self.doorstep_at(at).is_some()
    }

    pub(in crate::sim) fn is_in_a_tunnel(&self, at: Vec2) -> bool {
        self.is_in_a_mouth(&self.tunnels, at)
    }

    /// Whether no hedge stands between. A threat that is on a hedge shows on its nearer side.
    #[inline]
    pub fn is_in_view(&self, threat: Vec2, from: Vec2) -> bool {
        self.hedges.is_blank() || {
            let way = self.field().way(from, threat);
            walls::can_see(&self.hedges, from, from + way.move_towards(Vec2::ZERO, TILE * 0.6))
        }
    }

    /// The threats that could matter to a rabbit here.
    fn threats_to(&self, at: Vec2) -> impl Iterator<Item = &Threat> {
        self.threats.iter().filter(move |threat| {
            self.hedges.is_blank()
                || threat.is_left_behind(self.field(), at)
                || self.is_in_view(threat.at, at)
        })
    }

    pub(super) fn is_in_a_mouth(&self, ways_in: &[Circle], at: Vec2) -> bool {
        ways_in.iter().any(|&(mouth, _)| self.field().distance(mouth, at) < MOUTH)
    }

    pub(super) fn is_at_a_door(&self, at: Vec2) -> bool {
        self.is_on_the_doorstep(at) || self.is_in_a_mouth(&self.side_doors, at)
    }

    fn first_within(&self, circles: &[Circle], at: Vec2) -> Option<Vec2> {
        circles
            .iter()
            .find(|&&(middle, radius)| self.field().distance(middle, at) <= radius)
            .map(|circle| circle.0)
    }

    pub(super) fn carrot_near(&self, at: Vec2) -> Option<Vec2> {
        self.first_within(&self.carrots, at)
    }

    pub(super) fn meal_index(&self, food: Food) -> Option<usize> {
        self.meals.binary_search_by_key(&(food.slot, food.generation), Meal::key).ok()
    }

    pub(super) fn likes(&self, rabbit: &Raider, dish: Dish) -> bool {
        dish == Dish::Pumpkin || !rabbit.nature.breed.only_pumpkin
    }

    fn wants(&self, rabbit: &Raider, dish: Dish) -> bool {
        match self.carrot_near(rabbit.at) {
            _ if self.is_homesick(rabbit) => false,
            Some(_) => dish == Dish::ThrownCarrot,
            None => self.daylight >= rabbit.nature.sets_off_at && self.likes(rabbit, dish),
        }
    }

    fn can_get(&self, rabbit: &Raider, meal: &Meal) -> bool {
        meal.eater.is_none_or(|eater| eater == rabbit.id)
            && self.wants(rabbit, meal.dish)
            && (rabbit.nature.breed.burrows || walls::can_see(&self.walls, rabbit.at, meal.at))
    }

    /// The one whose `reach` comes nearest.
    fn nearest_threat(&self, rabbit: &Raider, reach: impl Fn(&Threat) -> f32) -> Option<Threat> {
        let gap = |threat: &Threat| self.field().distance(threat.at, rabbit.at) - reach(threat);
        self.threats_to(rabbit.at).copied().min_by(|a, b| gap(a).total_cmp(&gap(b)))
    }

    fn is_rallied(&self, rabbit: &Raider) -> bool {
        self.first_within(&self.rallies, rabbit.at).is_some()
    }

    fn rings(&self) -> impl Iterator<Item = Circle> {
        self.hutches.iter().map(|hutch| (hutch.center(), self.hutch_pull))
    }

    fn is_piped(&self, at: Vec2) -> bool {
        self.is_piping && self.rings().any(|(middle, pull)| self.field().distance(at, middle) <= pull)
    }

    /// A heading for the hutch or a tunnel, if a rabbit running this way would notice one.
    fn veer(&self, at: Vec2, heading: Vec2) -> Option<Vec2> {
        self.rings().chain(self.tunnels.iter().chain(&self.side_doors).copied()).find_map(|(door, pull)| {
            let way = self.field().way(at, door);
            let is_ahead =
                || heading.dot(way.normalize_or_zero()) >= ops::cos(raids().hutch.pull_degrees.to_radians());
            (way.length() <= pull && (is_ahead() || self.is_piped(at)))
                .then(|| (way.normalize_or(heading) + heading * 0.25).normalize())
        })
    }
}

impl Senses for Grounds {
    fn now(&self) -> u64 {
        self.daylight
    }

    fn is_cut(&self, edge: &Edge) -> bool {
        self.cut.has(edge)
    }
}

impl Habitat for Grounds {
    type Nature = Wild;

    fn field(&self) -> Field {
        self.walls.map.field()
    }

    fn rules(&self, rabbit: &Raider) -> &Rules {
        let is_gathering = self.daylight < rabbit.nature.sets_off_at && rabbit.nature.detour.is_none();
        &self.rules[rabbit.nature.breed.index()][usize::from(is_gathering)]
    }

    fn threatens(&self, rabbit: &Raider) -> impl Check {
        let (nerve, radius) = (rabbit.nature.breed.nerve, self.rules(rabbit).rabbit_radius);
        let is_within = |threat: Threat, reach: f32| {
            Threat { radius: reach * nerve, ..threat }.touches(self.field(), rabbit.at, radius)
        };
        let frightens = |&threat: &Threat| {
            is_within(threat, threat.radius)
                || (is_within(threat, threat.safe_distance * raids().senses.alarm - radius)
                    && self.flock.is_stirring(rabbit.at, &self.walls.map))
        };
        let is_scared = self.threats_to(rabbit.at).any(frightens) || self.is_piped(rabbit.at);
        Because(is_scared && !self.is_rallied(rabbit), move || {
            let nearest = self.nearest_threat(rabbit, |threat| threat.radius * nerve);
            let is_caught = is_scared
                && !nearest.is_some_and(|threat| {
                    threat.radius * nerve + radius > self.field().distance(threat.at, rabbit.at)
                });
            let aside = match () {
                () if self.is_rallied(rabbit) => "; rallied by the King",
                () if is_caught => "; its herd is running",
                () => "",
            };
            Threat::describe(nearest, self.field(), rabbit.at, "touches at", |threat| {
                threat.radius * nerve + radius
            }) + aside
        })
    }

    fn is_safe(&self, rabbit: &Raider, flee: &Flee) -> impl Check {
        let is_going_in = self.is_on_the_doorstep(rabbit.at) || self.is_piped(rabbit.at);
        let patience = ticks(raids().senses.cornered_seconds);
        let is_safe = flee.cornered_for >= patience
            || self.is_rallied(rabbit)
            || (!is_going_in
                && self.threats_to(rabbit.at).all(|threat| threat.is_left_behind(self.field(), rabbit.at)));
        Because(is_safe, move || {
            let nearest = self.nearest_threat(rabbit, |threat| threat.safe_distance);
            let gap =
                Threat::describe(nearest, self.field(), rabbit.at, "safe at", |threat| threat.safe_distance);
            format!("{gap}; cornered {} ticks of {patience}", flee.cornered_for)
        })
    }

    fn escape(&self, rabbit: &Raider) -> (Vec2, f32) {
        if self.is_on_the_doorstep(rabbit.at) {
            return (rabbit.heading, 0.0);
        }
        let (breed, mut away, mut is_panicking) = (rabbit.nature.breed, Vec2::ZERO, false);
        for threat in self.threats_to(rabbit.at) {
            let distance = self.field().distance(threat.at, rabbit.at);
            let nearness = (1.0 - distance / threat.safe_distance).max(0.0);
            away += threat.away(self.field(), rabbit.at, rabbit.heading) * nearness;
            is_panicking |= distance < threat.radius * PANIC;
        }
        let Some(away) = away.try_normalize() else {
            return (self.veer(rabbit.at, rabbit.heading).unwrap_or(rabbit.heading), f32::MAX);
        };
        // Under 1, so that the herd can bend a rabbit's flight but never reverse it.
        let bunching = if is_panicking { 0.0 } else { (self.bunching * breed.bunching).min(0.95) };
        let heading = (away + self.flock.pull(rabbit.at, &self.walls.map) * bunching).normalize_or(away);
        let side =
            if (self.daylight / DODGE_TICKS + u64::from(rabbit.id)).is_multiple_of(2) { 1.0 } else { -1.0 };
        let dodged = || Vec2::from_angle(breed.dodge.to_radians() * side).rotate(heading).normalize();
        (self.veer(rabbit.at, heading).unwrap_or_else(dodged), f32::MAX)
    }

    fn best_food(&self, rabbit: &Raider, sight: f32, _: Option<&Seek>) -> Option<Seek> {
        let mut best = None::<(f32, &Meal)>;
        for meal in &self.meals {
            let distance = self.field().distance(rabbit.at, meal.at);
            let effort = distance / meal.appeal;
            if distance <= sight && best.is_none_or(|(least, _)| effort < least) && self.can_get(rabbit, meal)
            {
                best = Some((effort, meal));
            }
        }
        best.map(|(_, meal)| Seek { food: meal.food, at: meal.at })
    }

    fn offers(&self, rabbit: &Raider, food: Food) -> impl Check {
        let meal = self.meal_index(food).map(|index| &self.meals[index]);
        Because(meal.is_some_and(|meal| self.can_get(rabbit, meal)), move || match meal {
            Some(meal) => {
                let others = usize::from(meal.eater.is_some_and(|eater| eater != rabbit.id));
                format!(
                    "food {:.0} away, others at it {others}, meals eaten {} of {}",
                    self.field().distance(rabbit.at, meal.at),
                    rabbit.nature.meals_eaten,
                    rabbit.nature.breed.meals
                )
            }
            None => "no food there".into(),
        })
    }

    fn bite(&mut self, rabbit: &Raider, food: Food) {
        if self.daylight.is_multiple_of(rabbit.nature.breed.chew) {
            self.bites.push((rabbit.id, food));
        }
    }

    fn roam(&self, rabbit: &Raider) -> Vec2 {
        any_heading(&mut dice(self.seed, Purpose::Heading, rabbit.id, self.daylight))
    }

    fn walk(&self, rabbit: &mut Raider, distance: f32) {
        let is_wading = !self.mud.is_blank() && self.mud.has(tile_at(rabbit.at));
        let distance = if is_wading { distance * WADING } else { distance };
        if rabbit.nature.breed.burrows {
            rabbit.hop(self.field(), distance)
        } else {
            walls::slide(&self.walls, rabbit, distance)
        }
    }
}
