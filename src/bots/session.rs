//! A bot at a farm, and the figures that come of it.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Bot, Hand, chores};
use crate::sim::{
    Simulation, TICKS_PER_SECOND,
    base::{Report, Summary},
    content::{Deed, Design, Goods, Id, Upgrade},
    farm::Farm,
};

pub struct Session {
    pub farm: Farm,
    bot: Bot,
    seconds: u32,
    idle: Streak,
    without_news: Streak,
    level_seconds: BTreeMap<u32, u32>,
    raids: Vec<Summary>,
    edges_taken: BTreeMap<(&'static str, &'static str, &'static str), u64>,
}

#[derive(Default)]
struct Streak {
    seconds: u32,
    longest: u32,
}

impl Streak {
    fn add_second(&mut self, goes_on: bool) {
        self.seconds = if goes_on { self.seconds + 1 } else { 0 };
        self.longest = self.longest.max(self.seconds);
    }
}

/// Counts cover the farm's whole life. Streaks, raids, levels and edges cover this session.
#[derive(Debug, Serialize)]
pub struct Outcome {
    pub level: u32,
    pub day: u32,
    pub coins: u32,
    pub coins_earned: u32,
    pub crops_lost: u32,
    pub rabbits_penned: u32,
    pub pumpkin_kg: u32,
    pub bounties: u32,
    /// At the latest fair. There is none before the first.
    pub fair_place: Option<u32>,
    /// How many stages of each are built.
    pub projects: BTreeMap<Id<Design>, u32>,
    pub longest_idle_s: u32,
    pub longest_without_news_s: u32,
    pub goods_made: Goods,
    pub upgrades: BTreeMap<Id<Upgrade>, u32>,
    /// When each level was reached.
    pub level_seconds: BTreeMap<u32, u32>,
    pub raids: Vec<Summary>,
    pub edges_taken: BTreeMap<&'static str, BTreeMap<String, u64>>,
    pub hash: String,
}

impl Session {
    pub fn new(farm: Farm, bot: impl Into<Bot>) -> Self {
        let (idle, without_news, level_seconds, raids, edges_taken) = Default::default();
        Self { farm, bot: bot.into(), seconds: 0, idle, without_news, level_seconds, raids, edges_taken }
    }

    pub fn with_hand(self, hand: Hand) -> Self {
        Self { bot: Bot { hand, ..self.bot }, ..self }
    }

    pub fn play(&mut self, seconds: u32) {
        (0..seconds).for_each(|_| self.play_second());
    }

    fn play_second(&mut self) {
        for _ in 0..TICKS_PER_SECOND {
            for command in self.bot.play(&self.farm) {
                // A bot, like a player, is sometimes told no.
                let _ = self.farm.command(command);
            }
            self.farm.tick();
            for transition in self.farm.transitions() {
                let edge = transition.edge;
                *self.edges_taken.entry((edge.machine, edge.from, edge.to)).or_default() += 1;
            }
        }
        self.seconds += 1;
        let (mut news, mut busy) = (false, false);
        for report in self.farm.take_reports() {
            news |= matches!(
                report,
                Report::LevelUp(_) | Report::Pedlar(_) | Report::NewBreed(_) | Report::Asked(_)
            );
            busy |= matches!(report, Report::Started { .. });
            match report {
                Report::LevelUp(level) => drop(self.level_seconds.insert(level, self.seconds)),
                Report::RaidEnded(summary) => self.raids.push(summary),
                _ => {}
            }
        }
        self.without_news.add_second(!news);
        self.idle.add_second(
            !busy
                && !self.farm.has_rabbits()
                && !self.farm.is_being_raided()
                && !chores::any_left(&self.farm, self.bot),
        );
    }

    pub fn outcome(&self) -> Outcome {
        let estate = self.farm.estate();
        let mut edges_taken = BTreeMap::<_, BTreeMap<_, _>>::new();
        for (&(machine, from, to), &count) in &self.edges_taken {
            edges_taken.entry(machine).or_default().insert(format!("{from}->{to}"), count);
        }
        Outcome {
            level: estate.level,
            day: self.farm.clock().day(),
            coins: estate.coins(),
            coins_earned: estate.records.coins_earned,
            crops_lost: estate.records.count(Deed::LoseCrop),
            rabbits_penned: estate.records.count(Deed::Pen),
            pumpkin_kg: self.farm.raid_state().pumpkin.grams / 1000,
            bounties: estate.records.bounties,
            fair_place: self.farm.fair().places.last().copied(),
            projects: estate.projects.clone(),
            longest_idle_s: self.idle.longest,
            longest_without_news_s: self.without_news.longest,
            goods_made: estate.records.made.clone(),
            upgrades: estate.upgrades.clone(),
            level_seconds: self.level_seconds.clone(),
            raids: self.raids.clone(),
            edges_taken,
            hash: self.farm.snapshot().hash(),
        }
    }
}
