//! The calendar: each dawn's weather and upgrade, the pedlar at dusk, and in the end the county fair.

use bevy::prelude::*;
use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};

use super::Size;
use crate::sim::{
    chance::Purpose,
    content::{Breed, Deed, Design, Id, Role, Upgrade, Weather, raids},
    farm::{
        Clock, Estate, Hands, Refusal, Report, Site,
        land::{FARMLAND, tiles_in},
    },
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

pub(super) fn break_day(mut hands: Hands) {
    if hands.clock.since_dawn() != 0 {
        return;
    }
    let (day, mut dice) = (hands.clock.day(), hands.clock.dice(Purpose::Night, 0));
    let weathers: Vec<_> = Id::<Weather>::all().filter(|&weather| weather != hands.nights.weather).collect();
    hands.nights.weather = weathers.choose(&mut dice).copied().unwrap_or(hands.nights.weather);
    let can_feature = |breed: &Id<Breed>| breed.day <= day && !breed.rare && *breed != hands.nights.featured;
    let breeds: Vec<_> = Id::<Breed>::all().filter(can_feature).collect();
    let newest = breeds.iter().find(|breed| breed.day == day);
    hands.nights.featured = newest.or(breeds.choose(&mut dice)).copied().unwrap_or(hands.nights.featured);

    let is_useful = |upgrade: &Id<Upgrade>| {
        hands.estate.upgrades.get(upgrade).is_none_or(|&picks| picks < upgrade.most)
            && upgrade.needs.is_none_or(|design| hands.owned(design) > 0)
    };
    let upgrades: Vec<_> = Id::<Upgrade>::all().filter(is_useful).collect();
    hands.nights.offer =
        upgrades.sample(&mut hands.clock.dice(Purpose::Upgrade, 0), CHOICES).copied().collect();

    if Size::on(day) == Size::Quiet {
        hands.unearth_chest();
    }
    hands.open_fair_if_due(false);
    hands.report(Report::Dawn);
}

pub(super) fn welcome_pedlar(mut hands: Hands) {
    if hands.clock.since_dawn() == Clock::dusk() {
        let day = hands.clock.day();
        hands.estate.pedlar_day = hands.estate.pedlar_day.max(day);
        let wares = Id::<Design>::all()
            .filter(|design| design.shop.as_ref().is_some_and(|offer| offer.day == Some(day)));
        wares.for_each(|design| hands.report(Report::Pedlar(design)));
    }
}

impl Hands<'_, '_> {
    pub(in crate::sim) fn pick(&mut self, upgrade: Id<Upgrade>) -> Result<(), Refusal> {
        if !self.nights.offer.contains(&upgrade) {
            return Err(Refusal::NotOffered);
        }
        self.nights.offer.clear();
        *self.estate.upgrades.entry(upgrade).or_default() += 1;
        self.report(Report::Upgraded(upgrade));
        Ok(())
    }

    /// The fair is judged when its raid ends, or the next morning if there was none.
    pub(super) fn open_fair_if_due(&mut self, raid_just_ended: bool) {
        let fair_day = raids().day.fair_day;
        let is_due =
            if raid_just_ended { self.nights.raided_on >= fair_day } else { self.clock.day() > fair_day };
        if is_due && self.nights.raid.is_none() && self.estate.records.count(Deed::Fair) == 0 {
            self.estate.records.note(Deed::Fair);
            self.nights.fair = Some(Score::of(&self.estate));
            self.report(Report::Fair);
        }
    }

    /// All that digging in a great raid turns something up.
    fn unearth_chest(&mut self) {
        let is_chest = |design: &Id<Design>| {
            design.role == Some(Role::Obstacle)
                && design.task.as_ref().is_some_and(|task| !task.gives.is_empty())
        };
        let Some(chest) = Id::all().find(is_chest) else { return };
        let free: Vec<_> = tiles_in(FARMLAND.inflate(-1))
            .filter(|&tile| self.land.check_site(&chest, tile, None).is_ok())
            .collect();
        if let Some(&tile) = free.choose(&mut self.clock.dice(Purpose::Land, 0)) {
            self.build(chest, Site::Tile(tile));
        }
    }
}
