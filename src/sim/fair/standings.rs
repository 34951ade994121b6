//! Everyone's points, as they would be if the fair were today.

use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::Fair;
use crate::sim::{
    base::{Clock, Estate},
    chance::{Purpose, dice},
    content::{Difficulty, Id, Perk, Rival, fair, raids},
    helper::Helper,
    raid::RaidState,
};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Standings {
    pub own: Points,
    /// The best first.
    pub rivals: Vec<(Id<Rival>, u32)>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Points {
    pub stars: u32,
    pub pumpkin: u32,
    pub exhibits: u32,
    pub favourite: u32,
    pub last_night: u32,
}

impl Points {
    /// In the order in which they are judged.
    pub fn lines(self) -> [u32; 5] {
        [self.stars, self.pumpkin, self.exhibits, self.favourite, self.last_night]
    }

    pub fn total(self) -> u32 {
        self.lines().into_iter().fold(0, u32::saturating_add)
    }
}

pub fn points_as_favourite(helper: &Helper, estate: &Estate) -> u32 {
    let tuning = &fair().favourite;
    let for_its_coat = helper.somebody.looks.coat.map_or(tuning.plain, |coat| coat.points);
    let points = for_its_coat + tuning.each_day * helper.days_loved.min(tuning.most_days);
    (points as f32 * (1.0 + estate.perk(Perk::Grooming))).round() as u32
}

impl Standings {
    pub fn of(
        entry: &Fair,
        clock: &Clock,
        state: &RaidState,
        estate: &Estate,
        favourite: Option<&Helper>,
    ) -> Self {
        let last_day = *entry.days().end();
        let nights = || state.played.iter().filter(|night| entry.days().contains(&night.day));
        let stars_on = |is_last: bool| {
            let counted = nights().filter(|night| (night.day == last_day) == is_last);
            counted.map(|night| night.stars as f32 * night.easiest.hardness().points).sum::<f32>()
        };
        let own = Points {
            stars: entry.head_start.saturating_add((stars_on(false) * fair().star).round() as u32),
            pumpkin: (state.pumpkin.grams as f32 / 1000.0 * fair().pumpkin_kg) as u32,
            exhibits: entry.exhibits.iter().map(|&good| entry.points_for(good, clock, estate)).sum(),
            favourite: favourite.map_or(0, |helper| points_as_favourite(helper, estate)),
            last_night: (stars_on(true) * entry.last_night_star()).round() as u32,
        };
        // Rivals score day by day, at the difficulty on which its raid was called, so a late change gains nothing.
        let past = entry.days().zip(1..).filter_map(|(day, of_the_year)| {
            let played_on = nights().find(|night| night.day == day).map(|night| night.called_on);
            let is_over = day < clock.day() && state.raid.as_ref().is_none_or(|raid| raid.tally.day != day);
            Some((of_the_year, played_on.or(is_over.then_some(Difficulty::Calm))?))
        });
        let past: Vec<_> = past.collect();
        let points_of = |rival| {
            past.iter()
                .map(|&(day, difficulty)| {
                    days_work(rival, clock.seed, entry.year, day)
                        * entry.keenness()
                        * difficulty.hardness().rivals
                })
                .sum::<f32>() as u32
        };
        let mut rivals: Vec<_> = Id::all().map(|rival| (rival, points_of(rival))).collect();
        rivals.sort_by_key(|&(_, points)| std::cmp::Reverse(points));
        Self { own, rivals }
    }

    /// From 1. A tie goes to the player, unless nobody has scored yet.
    pub fn place(&self) -> u32 {
        self.place_with(self.own.total())
    }

    pub fn place_with(&self, total: u32) -> u32 {
        1 + self.rivals.iter().filter(|&&(_, points)| points > total || total == 0).count() as u32
    }
}

/// What a rival gains on one day of a year. Like a player, they gain more as it goes on.
fn days_work(rival: Id<Rival>, seed: u64, year: u32, day: u32) -> f32 {
    let (tuning, calendar) = (&fair().rivals, &raids().day);
    let before = (calendar.fair_day - 1) as f32;
    let share = if day == calendar.fair_day {
        tuning.last_night_share
    } else {
        (1.0 - tuning.last_night_share) / before * (0.7 + 0.6 * day as f32 / (before + 1.0))
    };
    let mut dice =
        dice(seed, Purpose::Fair, rival.index() as u32 + 1, u64::from(year * calendar.fair_day + day));
    let luck =
        1.0 + tuning.luck * dice.random_range(-1.0..1.0) * if day == calendar.fair_day { 0.5 } else { 1.0 };
    rival.points as f32 * share * luck
}
