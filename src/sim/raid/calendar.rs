//! The calendar: each dawn's weather and upgrade, the pedlar at dusk, and in the end the county fair.

use bevy::prelude::*;
use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};

use super::{RaidState, Size};
use crate::sim::{
    base::{Clock, Estate, Refusal, Report, Reports, map::tiles_in},
    chance::Purpose,
    content::{Breed, Deed, Design, Id, Role, Upgrade, Weather, raids},
    units::{Land, Site, build},
};

const CHOICES: usize = 3;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub coins_earned: u32,
    pub rabbits_penned: u32,
    pub goods_met: u32,
    pub level: u32,
}

impl Score {
    pub fn of(estate: &Estate) -> Self {
        Self {
            coins_earned: estate.records.coins_earned,
            rabbits_penned: estate.records.count(Deed::Pen),
            goods_met: estate.records.made.iter().count() as u32,
            level: estate.level,
        }
    }

    /// What each line counts, the count, and its points.
    pub fn lines(&self) -> [(&'static str, u32, u32); 4] {
        let points = &raids().fair;
        [
            ("Coins earned", self.coins_earned, points.coins_earned),
            ("Rabbits penned", self.rabbits_penned, points.rabbits_penned),
            ("Kinds of goods made", self.goods_met, points.goods_met),
            ("Level", self.level, points.level),
        ]
        .map(|(label, count, each)| (label, count, (count as f32 * each) as u32))
    }

    pub fn total(&self) -> u32 {
        self.lines().iter().fold(0, |total, &(_, _, points)| total.saturating_add(points))
    }

    pub fn ribbon(&self) -> &'static str {
        raids().fair.ribbons.iter().rfind(|(from, _)| *from <= self.total()).map_or("", |(_, ribbon)| ribbon)
    }
}

pub(super) fn is_dawn(clock: Res<Clock>) -> bool {
    clock.since_dawn() == 0
}

pub(super) fn break_day(
    clock: Res<Clock>,
    mut state: ResMut<RaidState>,
    mut estate: ResMut<Estate>,
    mut reports: ResMut<Reports>,
) {
    let (day, mut dice) = (clock.day(), clock.dice(Purpose::Night, 0));
    let weathers: Vec<_> = Id::<Weather>::all().filter(|&weather| weather != state.weather).collect();
    state.weather = weathers.choose(&mut dice).copied().unwrap_or(state.weather);
    let can_feature = |breed: &Id<Breed>| breed.day <= day && !breed.rare && *breed != state.featured;
    let breeds: Vec<_> = Id::<Breed>::all().filter(can_feature).collect();
    let newest = breeds.iter().find(|breed| breed.day == day);
    state.featured = newest.or(breeds.choose(&mut dice)).copied().unwrap_or(state.featured);
    if day > raids().day.fair_day {
        reports.extend(open_fair(&mut state, &mut estate));
    }
    reports.push(Report::Dawn);
}

pub(super) fn offer_upgrades(
    (clock, estate, land): (Res<Clock>, Res<Estate>, Res<Land>),
    mut state: ResMut<RaidState>,
) {
    let is_useful = |upgrade: &Id<Upgrade>| {
        estate.upgrades.get(upgrade).is_none_or(|&picks| picks < upgrade.most)
            && upgrade.needs.is_none_or(|design| land.owned(design) > 0)
    };
    let upgrades: Vec<_> = Id::<Upgrade>::all().filter(is_useful).collect();
    state.offer = upgrades.sample(&mut clock.dice(Purpose::Upgrade, 0), CHOICES).copied().collect();
}

/// All that digging in a great raid turns something up.
pub(super) fn unearth_chest(clock: Res<Clock>, land: Res<Land>, mut commands: Commands) {
    let is_chest = |design: &Id<Design>| {
        design.role == Some(Role::Obstacle) && design.task.as_ref().is_some_and(|task| !task.gives.is_empty())
    };
    let Some(chest) = Id::all().find(is_chest).filter(|_| Size::on(clock.day()) == Size::Quiet) else {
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

/// The fair is judged once: when its raid ends, or the next morning if there was none.
pub(super) fn open_fair(state: &mut RaidState, estate: &mut Estate) -> Option<Report> {
    (state.raid.is_none() && estate.records.count(Deed::Fair) == 0).then(|| {
        estate.records.note(Deed::Fair);
        state.fair = Some(Score::of(estate));
        Report::Fair
    })
}
