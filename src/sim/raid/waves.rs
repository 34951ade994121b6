//! Bringing rabbits to the farm, in raids and one by one, and seeing them home.

use std::ops::Range;

use bevy::{ecs::system::SystemParam, prelude::*};
use rand::{RngExt, seq::IndexedRandom};

use super::{Grounds, Raid, RaidState, Raider, Size, Wild, burrows::BurrowSites, calendar::open_fair, walls};
use crate::sim::{
    base::{Clock, Estate, Refusal, Report, Reports, Summary, creature, map::tile_at},
    chance::{Dice, Purpose, any_heading},
    content::{Breed, Goods, Id, raids},
    rabbit::{Flee, Habitat, RabbitState, Wander},
    tick::ticks,
    units::{Land, Unit},
};

/// A large wave pours out over several ticks, so that no frame pays for all of it.
const RABBITS_A_TICK: u32 = 100;

pub(super) fn is_raid_due(clock: Res<Clock>, state: Res<RaidState>) -> bool {
    !state.calm && clock.since_dawn() + u64::from(ticks(raids().raid.warning_seconds)) == Clock::dusk()
}

/// Starts the warning for today's raid.
pub fn call_raid(
    units: Query<&Unit>,
    sites: BurrowSites,
    (clock, land): (Res<Clock>, Res<Land>),
    mut state: ResMut<RaidState>,
    mut reports: ResMut<Reports>,
) -> Result<(), Refusal> {
    let (tuning, day) = (&raids().raid, clock.day());
    if state.raid.is_some() || state.raided_on == day {
        return Err(Refusal::AlreadyRaided);
    }
    let appeal: f32 = units.iter_many(land.entities()).filter_map(Unit::crop).map(|crop| crop.appeal).sum();
    let drawn = (tuning.rabbits + appeal * tuning.rabbits_each_appeal) * state.weather.rabbits;
    let usual = drawn.round() as u32 + std::mem::take(&mut state.friends);
    let rabbits = match Size::on(day) {
        Size::Usual => usual,
        Size::Quiet => ((usual as f32 * tuning.quiet_share) as u32).max(tuning.waves),
        Size::Great => {
            usual + tuning.great_rabbits + tuning.great_rabbits_each_day * day.min(raids().day.fair_day)
        }
        Size::Fair => usual + tuning.fair_rabbits,
    };
    let burrows = sites.dig(tuning.waves, &mut clock.dice(Purpose::Night, 1));
    let starts_at = clock.daylight + u64::from(ticks(tuning.warning_seconds));
    let tally = Summary { day, rabbits, penned: 0, coins: 0, crops: 0, eaten: 0 };
    (state.raid, state.raided_on) = (Some(Raid { starts_at, burrows, waves_out: 0, tally }), day);
    reports.push(Report::RaidWarned);
    Ok(())
}

pub(super) fn run_raid(mut arrivals: Arrivals, rabbits: Query<&Raider>) {
    let (tuning, now, grounds) = (&raids().raid, arrivals.clock.daylight, &arrivals.grounds);
    let Some(raid) = &mut arrivals.state.raid else { return };
    raid.tally.crops = raid.tally.crops.max(grounds.meals.iter().filter(|meal| meal.is_crop).count() as u32);

    let next_wave_at = raid.starts_at + u64::from(ticks(tuning.wave_seconds)) * u64::from(raid.waves_out);
    if let Some(&burrow) = raid.burrows.get(raid.waves_out as usize) {
        if let Some(since) = now.checked_sub(next_wave_at) {
            let (waves, total, leaves_at) = (raid.burrows.len() as u32, raid.tally.rabbits, raid.ends_at());
            let count = (total + waves - 1 - raid.waves_out) / waves;
            let out = since.saturating_mul(RABBITS_A_TICK.into()).min(count.into()) as u32;
            let places = out..count.min(out + RABBITS_A_TICK);
            raid.waves_out += u32::from(places.end == count);
            arrivals.release(Visit { burrow, count, out_of: total, leaves_at, stray: false }, places);
            if since == 0 {
                arrivals.reports.push(Report::Wave { at: burrow });
            }
        }
    } else if now >= raid.ends_at() || rabbits.iter().all(|rabbit| rabbit.nature.stray) {
        let summary = raid.tally.clone();
        arrivals.state.raid = None;
        arrivals.state.summary = Some(summary.clone());
        arrivals.reports.push(Report::RaidEnded(summary));
        if arrivals.state.raided_on >= raids().day.fair_day {
            arrivals.reports.extend(open_fair(&mut arrivals.state, &mut arrivals.estate));
        }
    }
}

pub(super) fn let_in_a_stray(mut arrivals: Arrivals, sites: BurrowSites) {
    let (tuning, now) = (&raids().strays, arrivals.clock.daylight);
    if now < arrivals.state.next_stray_at {
        return;
    }
    let mut dice = arrivals.clock.dice(Purpose::Stray, 0);
    arrivals.state.next_stray_at =
        now + u64::from(ticks(dice.random_range(tuning.every[0]..=tuning.every[1])));
    if !arrivals.state.calm && arrivals.state.raid.is_none() && arrivals.clock.since_dawn() < Clock::dusk() {
        let burrow = sites.dig(1, &mut dice)[0];
        let leaves_at = now + u64::from(ticks(tuning.stay));
        arrivals.release(Visit { burrow, count: 1, out_of: 1, leaves_at, stray: true }, 0..1);
    }
}

pub(super) fn send_rabbits_home(
    rabbits: Query<(Entity, &Raider), Without<Flee>>,
    (grounds, clock): (Res<Grounds>, Res<Clock>),
    (mut state, mut reports): (ResMut<RaidState>, ResMut<Reports>),
    mut commands: Commands,
) {
    let tuning = raids();
    let last_call = clock.daylight.saturating_sub(ticks(tuning.raid.straggle_seconds).into());
    for (entity, rabbit) in rabbits.iter().filter(|(_, rabbit)| grounds.is_homesick(rabbit)) {
        if grounds.field().distance(rabbit.at, rabbit.nature.home) <= tuning.burrows.mouth
            || rabbit.nature.leaves_at <= last_call
        {
            commands.entity(entity).despawn();
            state.friends = (state.friends + u32::from(rabbit.nature.full)).min(tuning.raid.most_friends);
            reports.push(Report::WentHome { at: rabbit.at });
        }
    }
}

/// Some rabbits coming out of one burrow together.
struct Visit {
    burrow: Vec2,
    count: u32,
    /// The size of the whole raid.
    out_of: u32,
    leaves_at: u64,
    stray: bool,
}

/// What it takes to let new rabbits out.
#[derive(SystemParam)]
pub(super) struct Arrivals<'w, 's> {
    clock: Res<'w, Clock>,
    grounds: Res<'w, Grounds>,
    state: ResMut<'w, RaidState>,
    estate: ResMut<'w, Estate>,
    reports: ResMut<'w, Reports>,
    commands: Commands<'w, 's>,
}

impl Arrivals<'_, '_> {
    /// Lets out the rabbits that have these `places` in the line.
    fn release(&mut self, visit: Visit, places: Range<u32>) {
        let (tuning, grounds) = (raids(), &*self.grounds);
        let open = walls::reachable(&grounds.walls, visit.burrow);
        let fenced_in = grounds.meals.iter().any(|meal| meal.is_crop && !open.has(tile_at(meal.at)));
        let share = (tuning.hutch.crowd_bounties / visit.out_of as f32).min(1.0);
        let bounty =
            (tuning.hutch.bounty + tuning.hutch.bounty_each_level * self.estate.level as f32) * share;
        for place_in_line in places {
            let id = self.state.rabbits_seen;
            self.state.rabbits_seen += 1;
            let mut dice = self.clock.dice(Purpose::Wave, id);
            let breed = self.draw_breed(fenced_in, !visit.stray && place_in_line == 0, &mut dice);
            if self.estate.records.breeds_met.insert(breed) {
                self.reports.push(Report::NewBreed(breed));
            }
            let nature = Wild {
                breed,
                home: visit.burrow,
                leaves_at: visit.leaves_at,
                stray: visit.stray,
                full: false,
                loot: Goods::default(),
                bounty: ((bounty * breed.bounty).round() as u32).max(1),
                xp: if dice.random::<f32>() < share { tuning.hutch.xp } else { 0 },
            };
            let mut rabbit = Raider::new(id, visit.burrow, any_heading(&mut dice), nature);
            // They spill out, further the more there are, and then follow their noses.
            grounds.walk(&mut rabbit, dice.random::<f32>().sqrt() * (visit.count as f32).sqrt() * 9.0);
            (rabbit.heading, rabbit.pace) = (grounds.roam(&rabbit), 0.0);
            self.commands.queue(creature::spawn(rabbit, RabbitState::Wander(Wander::out_of_step(id, 0))));
        }
    }

    fn draw_breed(&self, fenced_in: bool, leads_a_wave: bool, dice: &mut Dice) -> Id<Breed> {
        let tuning = &raids().raid;
        let is_met = |breed: &Id<Breed>| breed.day == 1 || self.estate.records.breeds_met.contains(breed);
        let known: Vec<_> =
            Id::<Breed>::all().filter(|breed| breed.day <= self.clock.day() && is_met(breed)).collect();
        // A new breed first comes at the head of a wave, where it will be noticed.
        let newcomer =
            Id::<Breed>::all().find(|breed| leads_a_wave && breed.day <= self.clock.day() && !is_met(breed));
        let burrower = Id::<Breed>::all().find(|breed| breed.burrows).filter(|_| fenced_in);
        let burrower = burrower.filter(|_| leads_a_wave || dice.random::<f32>() < tuning.burrower_share);
        let featured = Some(self.state.featured)
            .filter(|breed| is_met(breed) && dice.random::<f32>() < tuning.featured_share);
        let any = known.choose_weighted(dice, |breed| breed.weight).ok().copied();
        newcomer.or(burrower).or(featured).or(any).unwrap_or(self.state.featured)
    }
}
