//! A night from its warning to its summary, and the strays of the day.

use bevy::prelude::*;
use rand::RngExt;

use super::{
    Grounds, Played, Raid, RaidState, Raider, Wave,
    arrivals::{Arrivals, Visit},
    burrows::BurrowSites,
};
use crate::sim::{
    base::{Clock, Pest, Refusal, Report, Reports, Summary},
    chance::Purpose,
    content::{Layout, Night, raids},
    rabbit::{Flee, Habitat},
    tick::{after, ticks},
    units::{Unit, kinds::Plant},
};

pub(super) fn is_raid_due(clock: Res<Clock>, state: Res<RaidState>) -> bool {
    !state.is_calm() && after(clock.since_dawn(), raids().raid.warning_seconds) == Clock::dusk()
}

impl RaidState {
    /// How many a raid on this day would bring, as things stand.
    pub fn rabbits_expected(&self, day: u32) -> u32 {
        let (tuning, night) = (&raids().raid, Night::on(day));
        let usual = tuning.rabbits + tuning.rabbits_each_day * (day.min(raids().day.fair_day) - 1) as f32;
        let drawn = usual * night.rabbits * self.weather.rabbits * self.difficulty.hardness().rabbits;
        (drawn.round() as u32 + self.friends).max(night.waves)
    }
}

/// How many plots should be sown for a night to earn all its stars, and how many are.
pub fn plots_needed_and_sown<'a>(plots: impl Iterator<Item = &'a Unit>) -> (u32, u32) {
    let (all, sown) =
        plots.fold((0, 0), |(all, sown), plot| (all + 1, sown + u32::from(plot.crop().is_some())));
    ((all as f32 * raids().stars.sown_share).ceil() as u32, sown)
}

/// Starts the warning for today's raid. Strays that are still about are counted in.
pub fn call_raid(
    strays: Query<(), With<Raider>>,
    (sites, clock): (BurrowSites, Res<Clock>),
    mut state: ResMut<RaidState>,
    mut reports: ResMut<Reports>,
) -> Result<(), Refusal> {
    let (day, night) = (clock.day(), Night::on(clock.day()));
    if state.raid.is_some() || state.raided_on == day {
        return Err(Refusal::AlreadyRaided);
    }
    sites.plan(&clock, &mut state.plan);
    let (rabbits, starts_at) =
        (state.rabbits_expected(day), after(clock.daylight, raids().raid.warning_seconds));
    let waves = (0..night.waves).zip(state.plan.burrows.iter().cycle()).map(|(turn, &burrow)| Wave {
        burrow,
        starts_at: after(starts_at, night.apart * (turn / night.together) as f32),
        rabbits: (rabbits + turn) / night.waves,
        out: 0,
    });
    let tally = Summary::new(day, state.difficulty, rabbits + strays.iter().count() as u32);
    state.raid = Some(Raid {
        starts_at,
        called_on: state.difficulty,
        waves: waves.collect(),
        spoiled: Vec::new(),
        tally,
    });
    (state.raided_on, state.friends, state.pumpkin.bites) = (day, 0, 0);
    reports.push(Report::RaidWarned);
    Ok(())
}

pub(super) fn release_waves(mut arrivals: Arrivals) {
    let (now, width) = (arrivals.clock.daylight, arrivals.land.map().field().width);
    let Some(Raid { waves, tally, .. }) = &mut arrivals.state.raid else { return };
    let (night, mut visits) = (tally.night, Vec::new());
    for wave in waves.iter_mut().filter(|wave| wave.starts_at <= now) {
        let poured = (now - wave.starts_at + 1) as f32 / ticks(night.pour).max(1) as f32;
        let places = wave.out..((wave.rabbits as f32 * poured).ceil() as u32).min(wave.rabbits);
        if !places.is_empty() {
            let (burrow, sets_off_at) = (wave.burrow, after(wave.starts_at, night.gather).max(now));
            let outwards = if burrow.x < width / 2.0 { Vec2::NEG_X } else { Vec2::X };
            let (leaves_at, detour) = (
                after(sets_off_at, raids().raid.stay_seconds),
                (night.layout == Layout::Edge).then_some(outwards),
            );
            wave.out = places.end;
            visits.push((
                Visit { burrow, night: Some(night), out_of: tally.rabbits, sets_off_at, leaves_at, detour },
                places,
            ));
        }
    }
    for (visit, places) in visits {
        arrivals.reports.extend((places.start == 0).then_some(Report::Wave { at: visit.burrow }));
        arrivals.release(visit, places);
    }
}

pub(super) fn judge_the_night(
    plots: Query<&Unit, With<Plant>>,
    clock: Res<Clock>,
    (mut state, mut reports): (ResMut<RaidState>, ResMut<Reports>),
) {
    let Some(Raid { starts_at, tally, spoiled, .. }) = &mut state.raid else { return };
    if clock.daylight <= *starts_at {
        let (needed, sown) = plots_needed_and_sown(plots.iter());
        let gone = plots.iter().filter(|plot| spoiled.contains(&plot.id) && plot.crop().is_none()).count();
        tally.crops = sown + gone as u32;
        tally.bare = needed.saturating_sub(tally.crops);
    }
    let before = tally.stars;
    tally.stars = tally.stars_deserved();
    if tally.stars < before && clock.daylight > *starts_at {
        reports.push(Report::StarLost(tally.worst_harm()));
    }
}

/// The night is over when the last of them is in or home, and the last herd has had its moment.
pub(super) fn end_raid(
    pests: Query<(), With<Pest>>,
    clock: Res<Clock>,
    (mut state, mut reports): (ResMut<RaidState>, ResMut<Reports>),
) {
    const LAST_LOOK_SECONDS: f32 = 2.0;
    let is_over = pests.is_empty() && clock.daylight >= after(state.combo.0, LAST_LOOK_SECONDS);
    let are_all_out = |raid: &mut Raid| raid.waves.iter().all(|wave| wave.out == wave.rabbits);
    let Some(Raid { mut tally, called_on, .. }) = state.raid.take_if(|raid| is_over && are_all_out(raid))
    else {
        return;
    };
    tally.tools_earned = state.tools.earn(tally.day);
    state.played.push(Played { day: tally.day, stars: tally.stars, called_on, easiest: tally.difficulty });
    state.summary = Some(tally.clone());
    reports.push(Report::RaidEnded(tally));
}

pub(super) fn let_in_a_stray(mut arrivals: Arrivals, sites: BurrowSites) {
    let (tuning, now) = (&raids().strays, arrivals.clock.daylight);
    if now < arrivals.state.next_stray_at {
        return;
    }
    let mut dice = arrivals.clock.dice(Purpose::Stray, 0);
    arrivals.state.next_stray_at = after(now, dice.random_range(tuning.every[0]..=tuning.every[1]));
    if !arrivals.state.is_calm()
        && arrivals.state.raid.is_none()
        && arrivals.clock.since_dawn() < Clock::dusk()
    {
        let (burrow, leaves_at) = (sites.dig(1, Layout::Scattered, &mut dice)[0], after(now, tuning.stay));
        arrivals.release(
            Visit { burrow, night: None, out_of: 1, sets_off_at: now, leaves_at, detour: None },
            0..1,
        );
    }
}

/// A straggler digs down where it is. One that is being driven holds out longer, but not for ever.
pub(super) fn send_rabbits_home(
    rabbits: Query<(Entity, &Raider, Has<Flee>)>,
    (grounds, clock): (Res<Grounds>, Res<Clock>),
    (mut state, mut reports): (ResMut<RaidState>, ResMut<Reports>),
    mut commands: Commands,
) {
    let tuning = raids();
    for (entity, rabbit, flees) in rabbits.iter().filter(|(_, rabbit, _)| grounds.is_homesick(rabbit)) {
        let is_home = grounds.field().distance(rabbit.at, rabbit.nature.home) <= tuning.burrows.mouth;
        let patience = tuning.raid.straggle_seconds * if flees { 2.0 } else { 1.0 };
        if (is_home && !flees) || clock.daylight >= after(rabbit.nature.leaves_at, patience) {
            commands.entity(entity).despawn();
            state.friends =
                (state.friends + u32::from(rabbit.nature.is_full())).min(tuning.raid.most_friends);
            state.tally().into_iter().for_each(|tally| tally.escaped += 1);
            reports.push(Report::WentHome { at: rabbit.at });
        }
    }
}
