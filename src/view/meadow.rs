//! Painting the Meadow, from one rabbit to millions.

use bevy::prelude::*;

use super::{
    Canvas, Stamp, heat,
    rabbits::{self, Pose, REACH},
    specks::Speck,
};
use crate::{
    art::{self, Picture},
    fsm::MachineState,
    play::{Lens, Pace},
    sim::{
        meadow::{Meadow, Pasture},
        rabbit::{Eat, Flee, Rabbit, Seek, Wander},
        tick::SECONDS_PER_TICK,
    },
};

const COATS: [&str; 3] = ["white", "common", "grey"];
const MANY_CARROTS: usize = 3000;
const RABBIT_SIZE: f32 = 0.85;
/// A rabbit is about this many units wide, and however far away it is drawn up to this many points wide.
const WIDTH: f32 = 44.0;
const SPECK: f32 = 5.0;
/// A picture is at most this many times as wide as its share of the field.
const MOST_OVERLAP: f32 = 3.0;

pub(super) fn paint(meadow: If<Res<Meadow>>, pace: Res<Pace>, lens: Res<Lens>, mut canvas: ResMut<Canvas>) {
    let (rules, carrots) = (meadow.pasture().rules, meadow.pasture().carrots.count());
    let elbow_room = |things: usize| (canvas.field.size().element_product() / things as f32).sqrt() / WIDTH;
    // Specks grow until they show, but not until they hide each other.
    let enlarged = (SPECK / canvas.scale / WIDTH).min(elbow_room(meadow.population()) * 1.4).max(1.0);
    // On a field that is tiny or packed, full-size pictures would fill each pixel thousands of times over.
    let largest = |things| (elbow_room(things) * MOST_OVERLAP).min(canvas.field.half_shorter_side() / REACH);
    let carrot_size = enlarged.min(largest(carrots));
    let style = Style {
        size: (enlarged * RABBIT_SIZE * (rules.rabbit_radius / 12.0).clamp(0.4, 5.0))
            .min(largest(meadow.population())),
        lag: pace.lag,
        longest_step: rules.wander_speed.max(rules.seek_speed).max(rules.flee_speed) * SECONDS_PER_TICK,
        with_markers: lens.is_open && lens.markers,
    };
    // From afar, a crowd's carrots would only add to the noise.
    if !canvas.has_specks || carrots < MANY_CARROTS {
        paint_carrots(&mut canvas, meadow.pasture(), carrot_size);
    }
    let tables: Vec<_> = (Table::all::<Eat>(&meadow, Pose::Eat))
        .chain(Table::all::<Wander>(&meadow, Pose::Wander))
        .chain(Table::all::<Seek>(&meadow, Pose::Seek))
        .chain(Table::all::<Flee>(&meadow, Pose::Flee))
        .collect();
    if canvas.has_specks {
        paint_specks(&mut canvas, &tables, style);
        heat::paint(&mut canvas, &meadow);
    } else {
        tables.iter().for_each(|table| paint_rabbits(&mut canvas, table, style));
    }
}

/// The rabbits of one warren that are in one state.
struct Table<'a> {
    rabbits: &'a [Rabbit],
    pose: Pose,
    coats: [Picture; COATS.len()],
}

impl<'a> Table<'a> {
    fn all<S: MachineState>(meadow: &'a Meadow, pose: Pose) -> impl Iterator<Item = Self> {
        let coats = COATS.map(|coat| Pose::pictures(coat)[pose as usize]);
        meadow.rabbits_in::<S>().map(move |rabbits| Self { rabbits, pose, coats })
    }

    fn coat_of(&self, rabbit: &Rabbit) -> Picture {
        self.coats[rabbit.id as usize % COATS.len()]
    }
}

#[derive(Clone, Copy)]
struct Style {
    size: f32,
    lag: f32,
    longest_step: f32,
    with_markers: bool,
}

fn paint_carrots(canvas: &mut Canvas, pasture: &Pasture, enlarged: f32) {
    let (carrot, shadow) = (art::MEADOW_CARROT, art::SHADOW);
    let might_show = canvas.might_show(25.0 * enlarged);
    for (at, bites) in pasture.carrots.iter().filter(|&(at, _)| might_show(at)) {
        let size = enlarged * (1.0 - 0.75 * (bites as f32 / pasture.rules.bites as f32).min(1.0));
        canvas.wrapped(at, 25.0 * enlarged, |canvas, at| {
            if !canvas.has_specks {
                canvas.lay(rabbits::shadow(shadow, at, size * 0.8));
            }
            canvas.lay(Stamp::new(carrot, at).scaled(size));
        });
    }
}

fn paint_specks(canvas: &mut Canvas, tables: &[Table], Style { size, lag, longest_step, .. }: Style) {
    let might_show = canvas.might_show(REACH * size + longest_step);
    (canvas.specks.size, canvas.specks.depth) = (size, canvas.stamps.len());
    canvas.specks.paint(tables, move |table, sheet| {
        let speck = |rabbit| Speck::new(table.coat_of(rabbit), rabbit.earlier(lag), rabbit.heading.x);
        sheet.extend(table.rabbits.iter().filter(|rabbit| might_show(rabbit.at)).map(speck));
    });
}

fn paint_rabbits(canvas: &mut Canvas, table: &Table, Style { size, lag, longest_step, with_markers }: Style) {
    let (shadow, marker) = (art::SHADOW, table.pose.marker());
    let might_show = canvas.might_show(REACH * size + longest_step);
    for rabbit in table.rabbits.iter().filter(|rabbit| might_show(rabbit.at)) {
        canvas.wrapped(rabbit.earlier(lag), REACH * size, |canvas, at| {
            canvas.lay(rabbits::shadow(shadow, at, size));
            canvas.stand(at.y, rabbits::hopping(canvas, rabbit, table.pose, table.coat_of(rabbit), at, size));
            if with_markers {
                canvas.stand(f32::MAX, Stamp::new(marker, at - Vec2::Y * 58.0 * size).scaled(size.min(1.0)));
            }
        });
    }
}
