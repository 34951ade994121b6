//! A course as it is laid out for play: its walls, its food, and where each rabbit starts.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    Course, Ground, Input, Letter, Route,
    course::{Herd, Mood},
};
use crate::sim::{
    base::{
        END_OF_TIME,
        map::{TileSet, middle_of},
    },
    chance::{Purpose, any_heading, dice},
    raid::{Raider, Toolbelt, Wild, can_see, huddle},
    tick::ticks,
};

#[derive(Resource)]
pub struct Stage {
    pub course: Arc<Course>,
    /// The latest sample.
    pub input: Input,
    pub tools: Toolbelt,
    /// Every rabbit as it starts, by id.
    pub entrants: Vec<(Letter, Raider)>,
    pub beds: Vec<Bed>,
    pub(super) clover: Vec<Vec2>,
    pub(super) scarecrows: Vec<Vec2>,
    pub(super) kennel: Option<Vec2>,
    pub(super) pumpkin: Option<Vec2>,
    /// With the gates as they start, and then the other way.
    walls: [TileSet; 2],
    /// The walls and the water. A rabbit knows to go round these, and a gate takes it by surprise.
    pub obstacles: TileSet,
    /// The dog drives every rabbit to the first pen.
    pub(super) dogs_route: Option<Route>,
}

#[derive(Clone, Copy, Debug)]
pub struct Bed {
    pub at: Vec2,
    /// From 0 to 1.
    pub eaten: f32,
}

impl Stage {
    pub(super) fn new(course: Arc<Course>) -> Self {
        let chart = &course.chart;
        let spots = |ground| chart.all(ground).map(middle_of);
        let obstacles = chart.set_of(|ground| ground.is_wall() || ground == Ground::Water);
        let with_gates =
            |starts_open| chart.set_of(|ground| ground.is_wall() || ground == Ground::Gate { starts_open });
        let first_pen = chart.pens.first().filter(|_| chart.has(Ground::Kennel));
        Self {
            input: default(),
            tools: Toolbelt { owned: course.tools.clone(), chosen: course.tools.clone(), ..default() },
            entrants: line_up(&course),
            beds: spots(Ground::Bed).map(|at| Bed { at, eaten: 0.0 }).collect(),
            clover: spots(Ground::Clover).collect(),
            scarecrows: spots(Ground::Scarecrow).collect(),
            kennel: spots(Ground::Kennel).next(),
            pumpkin: spots(Ground::Pumpkin).next(),
            walls: [false, true].map(with_gates),
            dogs_route: first_pen.map(|pen| Route::to(&[pen.area], &obstacles)),
            obstacles,
            course: course.clone(),
        }
    }

    pub fn herd_of(&self, rabbit: &Raider) -> Letter {
        self.entrants[rabbit.id as usize].0
    }

    pub fn circle(&self) -> Option<Vec2> {
        self.input.circle(self.course.chart.map.field())
    }

    /// How many times the gates have swung, and how far they are towards the next, from 0 to 1.
    pub fn gate_swings(&self, now: u64) -> (u64, f32) {
        let spell = u64::from(ticks(self.course.rules.gate_seconds));
        (now / spell, (now % spell) as f32 / spell as f32)
    }

    pub(super) fn walls_at(&self, now: u64) -> &TileSet {
        &self.walls[self.gate_swings(now).0 as usize % 2]
    }

    pub(super) fn standing_beds(&self) -> impl Iterator<Item = (u32, Vec2)> {
        (0..).zip(&self.beds).filter(|(_, bed)| bed.eaten < 1.0).map(|(slot, bed)| (slot, bed.at))
    }
}

fn line_up(course: &Course) -> Vec<(Letter, Raider)> {
    let (field, mut entrants) = (course.chart.map.field(), Vec::new());
    let barriers = course.chart.set_of(|ground| {
        ground.is_wall()
            || matches!(ground, Ground::Water | Ground::Bridge | Ground::Road | Ground::Gate { .. })
    });
    for (tile, letter) in course.starts() {
        let (herd, middle) = (course.herd(letter), middle_of(tile));
        // One from a burrow comes up in its mouth, and is jostled out.
        let spread = herd.looks().breed.size * if herd.after > 0.0 || herd.count == 1 { 0.02 } else { 0.95 };
        let seats = (0..herd.count * 4).map(|seat| field.wrap(middle + huddle(seat) * spread));
        let seats = seats.filter(|&at| can_see(&barriers, middle, at)).chain(std::iter::repeat(middle));
        for at in seats.take(herd.count as usize) {
            let id = entrants.len() as u32;
            let heading = any_heading(&mut dice(0, Purpose::Birth, id, 0));
            entrants.push((letter, Raider::new(id, at, heading, nature(&herd, at))));
        }
    }
    entrants
}

fn nature(herd: &Herd, home: Vec2) -> Wild {
    let detour = match herd.mood {
        Mood::Calm | Mood::Homing | Mood::Hungry => None,
        Mood::Left => Some(Vec2::NEG_X),
        Mood::Right => Some(Vec2::X),
        Mood::Up => Some(Vec2::NEG_Y),
        Mood::Down => Some(Vec2::Y),
    };
    let sets_off_at = if herd.mood == Mood::Hungry { 0 } else { END_OF_TIME };
    Wild { coat: herd.looks().coat, sets_off_at, detour, ..Wild::new(herd.looks().breed, home) }
}
