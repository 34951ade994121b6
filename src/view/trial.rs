//! What is at stake in a trial: its pens, its beds, its pumpkin, and the rabbits that are on their way.

use bevy::prelude::*;

use super::{
    Canvas, Stamp,
    guides::paint_influence,
    night::paint_burrow_warning,
    rabbits::{self, Pose},
    sky,
    travellers::rabbit_size,
    units::gulp,
};
use crate::{
    art::{
        self, Picture,
        palette::{BARN, GOLD, WHITE, faded},
    },
    sim::{
        Simulation,
        base::{
            TILE,
            map::{middle_of, tile_at},
        },
        content::Season,
        raid::Herding,
        tick::ticks,
        trial::{Absence, Ground, Pen, Trial},
        units::roles::Scarecrow,
    },
};

const TO_THE_FRONT: Vec2 = Vec2::new(0.0, TILE / 2.0);

pub(super) fn light_the_day(trial: Res<Trial>, mut canvas: ResMut<Canvas>) {
    let course = trial.course();
    sky::light(
        &mut canvas,
        course.season.map_or(1, Season::first_day),
        course.hour.unwrap_or(12.0) % 24.0,
        0.0,
    );
}

pub(super) fn paint_reaches(trial: Res<Trial>, mut canvas: ResMut<Canvas>) {
    let (place, chart): (&dyn Herding, _) = (&*trial, &trial.course().chart);
    for pen in &chart.pens {
        paint_influence(&mut canvas, pen.area.center(), place.grounds().hutch_pull, GOLD);
    }
    for at in chart.all(Ground::Scarecrow).map(middle_of) {
        paint_influence(&mut canvas, at, Scarecrow::threat(at, place.estate()).radius, BARN);
    }
}

pub(super) fn paint_stakes(trial: Res<Trial>, mut canvas: ResMut<Canvas>) {
    let (chart, canvas) = (&trial.course().chart, &mut *canvas);
    chart.pens.iter().for_each(|pen| paint_pen(canvas, &trial, pen));
    if let [dogs_own, _, ..] = &chart.pens[..]
        && chart.has(Ground::Kennel)
    {
        let at = canvas.show(dogs_own.area.center()) + Vec2::new(TILE, TILE * 0.6);
        canvas.stand(at.y + TILE, Stamp::new(art::TOOL_WHISTLE, at).unlit());
    }
    for bed in &trial.stage().beds {
        let front = canvas.show(bed.at) + TO_THE_FRONT;
        canvas.lay(Stamp::new(art::PLOT_FREE, front).in_lamplight(0.4 * canvas.night));
        if bed.eaten < 1.0 {
            let crop = Stamp::new(art::CARROT_RIPE, front).stretched(1.0 - Vec2::new(0.15, 0.6) * bed.eaten);
            canvas.stand(front.y - TILE * 0.75, crop.unlit());
        }
    }
    for at in chart.all(Ground::Pumpkin).map(middle_of) {
        let picture = if trial.score().slips > 0 { art::PRIZE_PUMPKIN_NIBBLED } else { art::PRIZE_PUMPKIN };
        let at = canvas.show(at);
        canvas.stand(at.y, Stamp::new(picture, at + TO_THE_FRONT).scaled(0.75).unlit());
    }
    paint_burrows(canvas, &trial);
    trial.absent().iter().for_each(|absence| paint_swimmer(canvas, &trial, absence));
}

/// A pen that turns some rabbits away shows the ones that it takes.
fn paint_pen(canvas: &mut Canvas, trial: &Trial, pen: &Pen) {
    let (course, front) = (trial.course(), canvas.show(pen.area.center()) + Vec2::Y * TILE);
    let bulge = if trial.is_held() { Vec2::ONE } else { 1.0 + gulp(trial) * canvas.motion };
    canvas.lay(
        Stamp::new(art::WORN_EARTH, front - Vec2::Y * 34.0)
            .stretched(Vec2::new(190.0, 140.0) / art::WORN_EARTH.size()),
    );
    canvas.stand(front.y - 20.0, Stamp::new(art::HUTCH, front).stretched(bulge));
    canvas
        .stand(front.y - 19.0, Stamp::new(art::HUTCH_LIT, front).tinted(faded(WHITE, canvas.night)).unlit());
    let (taken, refused): (Vec<_>, Vec<_>) =
        course.starts().partition(|&(_, letter)| course.takes(Some(pen), letter));
    if let Some(&(_, letter)) = taken.first().filter(|_| !refused.is_empty()) {
        let (board, portrait) =
            (front - Vec2::Y * 112.0, Picture::from(course.herd(letter).looks().portrait()));
        canvas.stand(front.y - 18.0, Stamp::new(art::PEN_SIGN, board).scaled(1.35).unlit());
        let size = 54.0 / portrait.size().max_element();
        canvas.stand(front.y - 17.0, Stamp::new(portrait, board + Vec2::Y * 24.0).scaled(size).unlit());
    }
}

fn paint_burrows(canvas: &mut Canvas, trial: &Trial) {
    let course = trial.course();
    for (tile, herd) in
        course.starts().map(|(tile, letter)| (tile, course.herd(letter))).filter(|(_, herd)| herd.after > 0.0)
    {
        let at = canvas.show(middle_of(tile));
        canvas.lay(Stamp::new(art::BURROW, at));
        if let Some(ticks_left) = ticks(herd.after).checked_sub(trial.ticks()) {
            paint_burrow_warning(canvas, at, ticks_left.into());
        }
    }
}

fn paint_swimmer(canvas: &mut Canvas, trial: &Trial, absence: &Absence) {
    let &Absence { ref rabbit, since, until, swims_from: Some(from) } = absence else { return };
    let (way, size) = (trial.field().way(from, rabbit.at), rabbit_size(canvas));
    // It treads water for a moment, and then makes for the bank.
    let share = (u64::from(trial.ticks()) - since) as f32 / (until - since) as f32;
    let spot = trial.field().wrap(from + way * share * share);
    let (at, facing) = (canvas.show(spot), canvas.orientation.show_way(way).x);
    let picture = Picture::from(rabbit.nature.looks().portrait());
    canvas.stand(at.y, rabbits::hop(canvas, rabbit.id, facing, Pose::Eat, picture, at, size).unlit());
    if trial.course().chart.ground(tile_at(spot)) == Ground::Water {
        canvas.stand(
            at.y + 0.1,
            Stamp::new(art::SWIM_RING, at + Vec2::Y * 10.0 * size)
                .scaled(size * rabbit.nature.breed.size.max(0.7)),
        );
    }
}
