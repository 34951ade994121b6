//! The thirty trials, their solutions, and which of them is today's.

use std::sync::{Arc, OnceLock};

use super::{Claim, Course, Link, Mirror};
use crate::asset_text::asset_text;

pub struct Chapter {
    pub title: &'static str,
    pub trials: &'static [Entry],
}

pub struct Entry {
    pub name: &'static str,
    text: fn() -> &'static str,
    solution: fn() -> &'static str,
    course: OnceLock<Arc<Course>>,
}

macro_rules! chapters {
    ($($title:literal: $($name:literal),+;)+) => {
        [$(Chapter {
            title: $title,
            trials: {
                static TRIALS: [Entry; [$($name),+].len()] = [$(Entry {
                    name: $name,
                    text: || asset_text!("trials/", $name, ".toml"),
                    solution: || asset_text!("trials/solutions/", $name, ".run"),
                    course: OnceLock::new(),
                }),+];
                &TRIALS
            },
        }),+]
    };
}

pub static CHAPTERS: [Chapter; 5] = chapters! {
    "The paddock": "first-steps", "mind-the-gap", "snail-shell", "short-cut", "the-parade", "may-day";
    "The garden": "lucky-clover", "carrot-patch", "hide-and-seek", "scarecrow-rows", "two-doors", "garden-party";
    "The lane": "look-both-ways", "the-footbridge", "muddy-bottom", "swing-gates", "island-hopping", "market-day";
    "The show": "the-parting", "change-ends", "black-sheep", "the-sieve", "good-dog", "best-in-show";
    "The flood": "broad-broom", "bottleneck", "mill-race", "no-brakes", "no-way-out", "the-flood";
};

impl Entry {
    pub fn course(&self) -> Arc<Course> {
        let load = || {
            let course = Course::parse((self.text)().as_bytes());
            let course = course.unwrap_or_else(|why| panic!("assets/trials/{}.toml: {why}", self.name));
            Arc::new(Course { name: Some(self.name), ..course })
        };
        self.course.get_or_init(load).clone()
    }

    /// A run that earns gold.
    pub fn solution(&self) -> Option<Claim> {
        Link::parse((self.solution)()).ok()?.claim
    }
}

pub fn all() -> impl Iterator<Item = &'static Entry> + Clone {
    CHAPTERS.iter().flat_map(|chapter| chapter.trials)
}

pub fn named(name: &str) -> Option<&'static Entry> {
    all().find(|entry| entry.name.eq_ignore_ascii_case(name))
}

pub fn after(name: &str) -> Option<&'static Entry> {
    all().skip_while(|entry| entry.name != name).nth(1)
}

/// The trial of a day, counted in UTC from 1970. Each has its turn before any comes again, mirrored another way.
pub fn of_day(day: u64) -> Link {
    // It shares no factor with thirty, and takes each day to another chapter.
    const STRIDE: u64 = 7;
    let count = all().count() as u64;
    let entry = all().nth((day % count * STRIDE % count) as usize).expect("it is less than the count");
    let mirror = [Mirror::Across, Mirror::Down, Mirror::Both][((day + day / count) % 3) as usize];
    Link { mirror, ..entry.course().into() }
}
