//! Bringing rabbits to the farm, in raids and one by one, and seeing them home.

use std::ops::Range;

use bevy::prelude::*;
use rand::{RngExt, seq::IndexedRandom};

use super::{Grounds, Raid, Raider, Size, Summary, Wild, walls};
use crate::sim::{
    chance::{Dice, Purpose, any_heading},
    content::{Breed, Goods, Id, raids},
    farm::{Clock, FIELD, Hands, Refusal, Report, land::tile_at},
    rabbit::{Flee, Habitat, Wander},
    tick::ticks,
};

/// A large wave pours out over several ticks, so that no frame pays for all of it.
const RABBITS_A_TICK: u32 = 100;

pub(super) fn run_raid(mut hands: Hands, grounds: Res<Grounds>, rabbits: Query<&Raider>) {
    let (tuning, now) = (&raids().raid, hands.clock.daylight);
    if !hands.nights.calm
        && hands.clock.since_dawn() + u64::from(ticks(tuning.warning_seconds)) == Clock::dusk()
    {
        // Refused if the bell has already brought today's raid.
        let _ = hands.call_raid();
    }
    let Some(raid) = &mut hands.nights.raid else { return };
    raid.tally.crops = raid.tally.crops.max(grounds.meals.iter().filter(|meal| meal.is_crop).count() as u32);

    let next_wave_at = raid.starts_at + u64::from(ticks(tuning.wave_seconds)) * u64::from(raid.waves_out);
    if let Some(&burrow) = raid.burrows.get(raid.waves_out as usize) {
        if let Some(since) = now.checked_sub(next_wave_at) {
            let (waves, total, leaves_at) = (raid.burrows.len() as u32, raid.tally.rabbits, raid.ends_at());
            let count = (total + waves - 1 - raid.waves_out) / waves;
            let out = since.saturating_mul(RABBITS_A_TICK.into()).min(count.into()) as u32;
            let places = out..count.min(out + RABBITS_A_TICK);
            raid.waves_out += u32::from(places.end == count);
            hands.release(&grounds, Visit { burrow, count, out_of: total, leaves_at, stray: false }, places);
            if since == 0 {
                hands.report(Report::Wave { at: burrow });
            }
        }
    } else if now >= raid.ends_at() || rabbits.iter().all(|rabbit| rabbit.nature.stray) {
        let summary = raid.tally.clone();
        hands.nights.raid = None;
        hands.nights.summary = Some(summary.clone());
        hands.report(Report::RaidEnded(summary));
        hands.open_fair_if_due(true);
    }
}

pub(super) fn let_in_a_stray(mut hands: Hands, grounds: Res<Grounds>) {
    let (tuning, now) = (&raids().strays, hands.clock.daylight);
    if now < hands.nights.next_stray_at {
        return;
    }
    let mut dice = hands.clock.dice(Purpose::Stray, 0);
    hands.nights.next_stray_at = now + u64::from(ticks(dice.random_range(tuning.every[0]..=tuning.every[1])));
    if !hands.nights.calm && hands.nights.raid.is_none() && hands.clock.since_dawn() < Clock::dusk() {
        let burrow = hands.dig_burrows(1, &mut dice)[0];
        let leaves_at = now + u64::from(ticks(tuning.stay));
        hands.release(&grounds, Visit { burrow, count: 1, out_of: 1, leaves_at, stray: true }, 0..1);
    }
}

pub(super) fn send_rabbits_home(
    rabbits: Query<(Entity, &Raider), Without<Flee>>,
    grounds: Res<Grounds>,
    mut hands: Hands,
) {
    let tuning = raids();
    let last_call = hands.clock.daylight.saturating_sub(ticks(tuning.raid.straggle_seconds).into());
    for (entity, rabbit) in rabbits.iter().filter(|(_, rabbit)| grounds.is_homesick(rabbit)) {
        if FIELD.distance(rabbit.at, rabbit.nature.home) <= tuning.burrows.mouth
            || rabbit.nature.leaves_at <= last_call
        {
            hands.commands.entity(entity).despawn();
            hands.nights.friends =
                (hands.nights.friends + u32::from(rabbit.nature.full)).min(tuning.raid.most_friends);
            hands.report(Report::WentHome { at: rabbit.at });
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

impl Hands<'_, '_> {
    /// Starts the warning for today's raid.
    pub(in crate::sim) fn call_raid(&mut self) -> Result<(), Refusal> {
        let (tuning, day) = (&raids().raid, self.clock.day());
        if self.nights.raid.is_some() || self.nights.raided_on == day {
            return Err(Refusal::AlreadyRaided);
        }
        let appeal: f32 = self.units().filter_map(|(unit, _)| unit.crop()).map(|crop| crop.appeal).sum();
        let drawn = (tuning.rabbits + appeal * tuning.rabbits_each_appeal) * self.nights.weather.rabbits;
        let usual = drawn.round() as u32 + std::mem::take(&mut self.nights.friends);
        let rabbits = match Size::on(day) {
            Size::Usual => usual,
            Size::Quiet => ((usual as f32 * tuning.quiet_share) as u32).max(tuning.waves),
            Size::Great => {
                usual + tuning.great_rabbits + tuning.great_rabbits_each_day * day.min(raids().day.fair_day)
            }
            Size::Fair => usual + tuning.fair_rabbits,
        };
        let burrows = self.dig_burrows(tuning.waves, &mut self.clock.dice(Purpose::Night, 1));
        let starts_at = self.clock.daylight + u64::from(ticks(tuning.warning_seconds));
        let tally = Summary { day, rabbits, penned: 0, coins: 0, crops: 0, eaten: 0 };
        (self.nights.raid, self.nights.raided_on) =
            (Some(Raid { starts_at, burrows, waves_out: 0, tally }), day);
        self.report(Report::RaidWarned);
        Ok(())
    }

    /// Lets out the rabbits that have these `places` in the line.
    fn release(&mut self, grounds: &Grounds, visit: Visit, places: Range<u32>) {
        let tuning = raids();
        let open = walls::reachable(&grounds.walls, visit.burrow);
        let fenced_in = grounds.meals.iter().any(|meal| meal.is_crop && !open.has(tile_at(meal.at)));
        let share = (tuning.hutch.crowd_bounties / visit.out_of as f32).min(1.0);
        let bounty =
            (tuning.hutch.bounty + tuning.hutch.bounty_each_level * self.estate.level as f32) * share;
        for place_in_line in places {
            let id = self.nights.rabbits_seen;
            self.nights.rabbits_seen += 1;
            let mut dice = self.clock.dice(Purpose::Wave, id);
            let breed = self.draw_breed(fenced_in, !visit.stray && place_in_line == 0, &mut dice);
            if self.estate.records.breeds_met.insert(breed) {
                self.report(Report::NewBreed(breed));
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
            self.commands.spawn((rabbit, Wander::out_of_step(id, 0)));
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
        let featured = Some(self.nights.featured)
            .filter(|breed| is_met(breed) && dice.random::<f32>() < tuning.featured_share);
        let any = known.choose_weighted(dice, |breed| breed.weight).ok().copied();
        newcomer.or(burrower).or(featured).or(any).unwrap_or(self.nights.featured)
    }
}
