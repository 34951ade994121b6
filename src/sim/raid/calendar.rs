//! The calendar: each dawn's weather and upgrade, and the pedlar at dusk.

use bevy::prelude::*;
use rand::seq::IndexedRandom;

use super::RaidState;
use crate::sim::{
    base::{Clock, DayBroke, Estate, Refusal, Report, Reports, map::tiles_in},
    chance::Purpose,
    content::{Breed, Design, Id, Night, Role, Upgrade, Weather, raids},
    units::{Land, Site, build},
};

pub(super) fn note_dawn(clock: Res<Clock>, mut state: ResMut<RaidState>) {
    state.dawn_is_due |= clock.since_dawn() == 0;
}

pub(super) fn can_day_break(state: Res<RaidState>) -> bool {
    state.dawn_is_due && state.raid.is_none()
}

pub(super) fn break_day(
    clock: Res<Clock>,
    mut state: ResMut<RaidState>,
    mut reports: ResMut<Reports>,
    mut commands: Commands,
) {
    let (day, mut dice) = (clock.day(), clock.dice(Purpose::Night, 0));
    state.dawn_is_due = false;
    let weathers: Vec<_> = Id::<Weather>::all().filter(|&weather| weather != state.weather).collect();
    state.weather = weathers.choose(&mut dice).copied().unwrap_or(state.weather);
    let can_feature = |breed: &Id<Breed>| breed.day <= day && !breed.rare && *breed != state.featured;
    let breeds: Vec<_> = Id::<Breed>::all().filter(can_feature).collect();
    let newest = breeds.iter().find(|breed| breed.day == day);
    state.featured = newest.or(breeds.choose(&mut dice)).copied().unwrap_or(state.featured);
    reports.push(Report::Dawn);
    commands.trigger(DayBroke);
}

pub(super) fn offer_upgrades(
    (clock, estate, land): (Res<Clock>, Res<Estate>, Res<Land>),
    mut state: ResMut<RaidState>,
) {
    let is_useful = |upgrade: &Id<Upgrade>| {
        estate.upgrades.get(upgrade).is_none_or(|&picks| picks < upgrade.most)
            && upgrade.needs.is_none_or(|design| land.owned(design) > 0)
            && upgrade.tool.is_none_or(|tool| state.tools.owned.contains(&tool))
    };
    // A night without a raid counts as one star.
    let (stars, tuning) = (state.stars_on(clock.day() - 1).unwrap_or(1) as usize, &raids().stars);
    let (rare, plain): (Vec<_>, Vec<_>) =
        Id::<Upgrade>::all().filter(is_useful).partition(|upgrade| upgrade.rare);
    let mut dice = clock.dice(Purpose::Upgrade, 0);
    let offer = rare
        .sample(&mut dice, tuning.rare_choices[stars])
        .chain(plain.sample(&mut dice, tuning.choices[stars]));
    state.offer = offer.take(tuning.choices[stars]).copied().collect();
}

/// All that digging in a great raid turns something up.
pub(super) fn unearth_chest(clock: Res<Clock>, land: Res<Land>, mut commands: Commands) {
    let is_chest = |design: &Id<Design>| {
        design.role == Some(Role::Obstacle) && design.task.as_ref().is_some_and(|task| !task.gives.is_empty())
    };
    let Some(chest) = Id::all().find(is_chest).filter(|_| Night::on(clock.day() - 1).great) else {
        return;
    };
    let free: Vec<_> = tiles_in(land.map().farmland.inflate(-1))
        .filter(|&tile| land.check_site(&chest, tile, None).is_ok())
        .collect();
    if let Some(&tile) = free.choose(&mut clock.dice(Purpose::Land, 0)) {
        commands.queue(build(chest, Site::Tile(tile)));
    }
}

pub(super) fn welcome_pedlar(clock: Res<Clock>, mut estate: ResMut<Estate>, mut reports: ResMut<Reports>) {
    if clock.since_dawn() == Clock::dusk() {
        let day = clock.day();
        estate.pedlar_day = estate.pedlar_day.max(day);
        let wares = Id::<Design>::all()
            .filter(|design| design.shop.as_ref().is_some_and(|offer| offer.day == Some(day)));
        reports.extend(wares.map(Report::Pedlar));
    }
}

pub fn pick(
    In(upgrade): In<Id<Upgrade>>,
    mut state: ResMut<RaidState>,
    mut estate: ResMut<Estate>,
    mut reports: ResMut<Reports>,
) -> Result<(), Refusal> {
    if !state.offer.contains(&upgrade) {
        return Err(Refusal::NotOffered);
    }
    state.offer.clear();
    *estate.upgrades.entry(upgrade).or_default() += 1;
    reports.push(Report::Upgraded(upgrade));
    Ok(())
}
