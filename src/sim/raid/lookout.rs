//! Gathering what rabbits can sense into [`Grounds`].

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{AtWork, Grounds, RaidState, Raider, Rally, Toolbelt, meals::sense_meals};
use crate::sim::{
    base::{Clock, Estate, Identity, Map, Place, Scary, map::TileSet},
    content::{Breed, Effect, Id, Perk, raids},
    doom::Threat,
    rabbit::{Eat, Flee},
    rules::Rules,
    tick::ticks,
    units::{
        Free, Land, Unit,
        kinds::Decoration,
        roles::{Hutch, ProjectSite, Scarecrow},
    },
};

/// Fills in `Grounds` for a farm that has not ticked yet.
pub(in crate::sim) fn look_around(world: &mut World) {
    for sensed in [
        world.run_system_cached(sense_the_night),
        world.run_system_cached(sense_threats),
        world.run_system_cached(sense_meals),
    ] {
        sensed.expect("a farm has all its resources");
    }
}

pub(super) fn sense_the_night(
    mut grounds: ResMut<Grounds>,
    projects: Query<&Unit, With<ProjectSite>>,
    (clock, state, estate, land): (Res<Clock>, Res<RaidState>, Res<Estate>, Res<Land>),
) {
    let (tuning, weather) = (raids(), state.weather.get());
    let hardness = state.difficulty.hardness();
    let practice = ((clock.day() - 1) as f32 / (tuning.raid.full_pace_day - 1) as f32).min(1.0);
    let pace = tuning.raid.first_pace.lerp(1.0, practice);
    let years = 1.0 + tuning.raid.faster_each_year * (clock.year().min(tuning.day.hardest_year) - 1) as f32;
    let hunger = (1.0 - estate.perk(Perk::Mud)) * hardness.speed * pace * years;
    let base = Rules {
        sight: tuning.rules.sight * weather.sight,
        doom_radius: circle_radius(&estate),
        safe_distance: (tuning.rules.safe_distance + estate.perk(Perk::LongShadow)) * weather.safe_distance,
        bites: (tuning.rules.bites as f32 * (1.0 + estate.perk(Perk::ToughCrops)) * hardness.bites / pace)
            .round() as u32,
        ..tuning.rules
    };
    grounds.set_rules(base, weather.speed, hunger);
    grounds.scent *= weather.scent;
    grounds.bunching += estate.perk(Perk::Flocking);
    grounds.is_piping =
        estate.perk(Perk::PiedPiper) > 0.0 && state.streak(clock.daylight) >= tuning.hutch.herd;
    grounds.hutches.splice(.., [land.hutch]);
    let hutches = projects.iter().filter(|site| estate.perk_of(site.design, Perk::SecondHutch).is_some());
    grounds.side_doors = hutches.map(|hutch| (hutch.area().center(), raids().hutch.pull)).collect();
    grounds.begin_tick(&clock, &land.walls, &state.tools, &estate);
}

impl Grounds {
    /// `speed` multiplies all three speeds, and `hunger` the two that lead to food.
    pub(in crate::sim) fn set_rules(&mut self, base: Rules, speed: f32, hunger: f32) {
        let senses = &raids().senses;
        let by_breed = Id::<Breed>::all().map(|breed| breed.speed * speed).map(|speed| Rules {
            wander_speed: base.wander_speed * speed * hunger,
            seek_speed: base.seek_speed * speed * hunger,
            flee_speed: base.flee_speed * speed,
            ..base
        });
        self.rules.clear();
        self.rules
            .extend(by_breed.map(|rules| [rules, Rules { wander_speed: senses.gathering_speed, ..rules }]));
        (self.scent, self.bunching) = (senses.scent, senses.bunching);
    }

    /// Takes in the time, the walls, and what the tools add to them.
    pub(in crate::sim) fn begin_tick(
        &mut self,
        clock: &Clock,
        walls: &TileSet,
        tools: &Toolbelt,
        estate: &Estate,
    ) {
        (self.seed, self.daylight, self.hutch_pull) = (clock.seed, clock.daylight, Hutch::pull(estate));
        let reaches = |effect| tools.working(effect).map(|work| (work.at, work.reach(estate))).collect();
        (self.carrots, self.tunnels) = (reaches(Effect::Carrot), reaches(Effect::Tunnel));
        if self.walls != *walls {
            self.walls = walls.clone();
        }
        tools.working(Effect::Gate).flat_map(AtWork::gate_tiles).for_each(|tile| self.walls.set(tile, true));
    }

    /// The circle and the planted ones are the first threats.
    pub(in crate::sim) fn begin_threats(&mut self, circle: Option<Vec2>, tools: &Toolbelt, estate: &Estate) {
        let circle = circle.map(|at| self.circle_at(at));
        let flight = self.usual_rules().safe_distance - self.usual_rules().doom_radius;
        let planted = tools.working(Effect::Circle).map(|work| (work.at, work.reach(estate)));
        let planted = planted.map(|(at, radius)| Threat { at, radius, safe_distance: radius + flight / 2.0 });
        self.threats.clear();
        self.threats.extend(circle.into_iter().chain(planted));
    }
}

/// The creatures that frighten rabbits, and those that embolden them.
#[derive(SystemParam)]
pub(in crate::sim) struct Company<'w, 's> {
    creatures: Query<'w, 's, (&'static Identity, &'static Place, &'static Scary)>,
    leaders: Query<'w, 's, (&'static Place, &'static Rally)>,
}

impl Company<'_, '_> {
    pub fn add_to(&self, grounds: &mut Grounds) {
        grounds.rallies =
            self.leaders.iter().filter_map(|(place, rally)| Some((place.at, rally.0?))).collect();
        let mut creatures: Vec<_> = self.creatures.iter().collect();
        creatures.sort_unstable_by_key(|&(identity, ..)| identity);
        grounds.threats.extend(creatures.into_iter().filter_map(
            |(_, &Place { at, .. }, &scary)| match scary {
                Scary::Within { radius, safe_distance } => Some(Threat { at, radius, safe_distance }),
                Scary::Harmless => None,
            },
        ));
    }
}

pub(in crate::sim) fn circle_radius(estate: &Estate) -> f32 {
    raids().rules.doom_radius + estate.perk(Perk::WideCircle)
}

/// Where a lantern tower's beam falls, if this is one and a raid is on.
pub fn beam_of(site: &Unit, state: &RaidState, estate: &Estate, clock: &Clock) -> Option<Threat> {
    let (tuning, radius) =
        (&raids().lantern, state.raid.as_ref().and(estate.perk_of(site.design, Perk::Lantern))?);
    let turn = u64::from(ticks(tuning.turn_seconds));
    let way = Vec2::from_angle((clock.daylight % turn) as f32 / turn as f32 * std::f32::consts::TAU);
    Some(Threat {
        at: site.area().center() + way * tuning.reach,
        radius,
        safe_distance: radius + tuning.flight,
    })
}

/// The order matters, because a fleeing rabbit adds them up.
pub(super) fn sense_threats(
    mut grounds: ResMut<Grounds>,
    company: Company,
    scarecrows: Query<(&Unit, &Decoration), (With<Scarecrow>, With<Free>)>,
    projects: Query<&Unit, With<ProjectSite>>,
    (state, estate, clock): (Res<RaidState>, Res<Estate>, Res<Clock>),
) {
    let radius = grounds.usual_rules().doom_radius;
    let trail =
        state.trail.iter().map(|&(at, _)| Threat { at, radius: radius * 0.6, safe_distance: radius * 1.2 });
    let mut scarecrows: Vec<_> = scarecrows.iter().filter(|(_, decoration)| !decoration.worn_out).collect();
    scarecrows.sort_unstable_by_key(|(unit, _)| unit.id);
    let scarecrows = scarecrows.into_iter().map(|(unit, _)| Scarecrow::threat(unit.area().center(), &estate));

    grounds.begin_threats(state.circle, &state.tools, &estate);
    grounds.threats.extend(trail);
    company.add_to(&mut grounds);
    grounds.threats.extend(scarecrows);
    grounds.threats.extend(projects.iter().filter_map(|site| beam_of(site, &state, &estate, &clock)));
}

pub(in crate::sim) fn sense_rabbits(
    mut grounds: ResMut<Grounds>,
    eating: Query<(&Raider, &Eat)>,
    fleeing: Query<&Raider, With<Flee>>,
    map: Res<Map>,
) {
    grounds.bites.clear();
    grounds.flock.gather(fleeing.iter(), &map);
    for (rabbit, eat) in &eating {
        if let Some(index) = grounds.meal_index(eat.food) {
            let meal = &mut grounds.meals[index];
            // Two can sit down on the same tick. The elder stays.
            meal.eater = Some(meal.eater.map_or(rabbit.id, |eater| eater.min(rabbit.id)));
        }
    }
}
