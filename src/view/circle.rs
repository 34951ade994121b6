//! The blue circle of doom, and its ghost.

use bevy::prelude::*;

use super::{Canvas, Shape, Stamp};
use crate::{
    art::{
        self,
        palette::{DOOM, WHITE, faded},
    },
    play::{Attempt, Pace, Watched},
    sim::{Simulation, content::raids, rabbit::Flee, raid::Herding, trial::Run},
};

fn line_width(canvas: &Canvas) -> f32 {
    4.0_f32.clamp(2.0 / canvas.scale, 12.0 / canvas.scale)
}

pub(super) fn paint_doom(canvas: &mut Canvas, at: Vec2, radius: f32) {
    canvas.lay(Stamp::shape(Shape::Halo, at, Vec2::splat(radius), faded(DOOM, 0.5)).unlit());
    canvas.lay(Stamp::ring(at, radius, line_width(canvas), DOOM).unlit());
    // Blue alone would be lost on a blue night.
    canvas.lay(Stamp::ring(at, radius, line_width(canvas) * 0.6, faded(WHITE, 0.85 * canvas.night)).unlit());
}

/// Dotted and pale, so that it is never taken for the circle itself.
fn paint_ghost(canvas: &mut Canvas, at: Vec2) {
    const DOTS: u32 = 20;
    let (at, radius, dot) = (canvas.show(at), raids().rules.doom_radius, Vec2::splat(line_width(canvas)));
    canvas.lay(Stamp::shape(Shape::Halo, at, Vec2::splat(radius), faded(WHITE, 0.25)).unlit());
    for turn in (0..DOTS).map(|dot| dot as f32 / DOTS as f32 * std::f32::consts::TAU) {
        canvas.lay(
            Stamp::shape(Shape::Disc, at + Vec2::from_angle(turn) * radius, dot, faded(WHITE, 0.85)).unlit(),
        );
    }
    canvas.lay(Stamp::new(art::ICON_GHOST, at).tinted(faded(WHITE, 0.7)).unlit());
}

pub(super) fn paint_circle(
    (watched, attempt, pace): (Watched, Option<Res<Attempt>>, Res<Pace>),
    time: Res<Time>,
    mut canvas: ResMut<Canvas>,
    mut alarm: Local<f32>,
) {
    let on_farm = watched.farm.as_ref().and_then(|farm| farm.circle());
    let in_a_trial = watched.trial.as_ref().zip(attempt).and_then(|(trial, attempt)| {
        let now = (trial.ticks() as f32 - if trial.is_held() { 0.0 } else { pace.lag }).max(0.0);
        let at_now = |run: &Run| run.circle_at(now, trial.field());
        attempt.ghost().and_then(at_now).into_iter().for_each(|at| paint_ghost(&mut canvas, at));
        let at = attempt.watching.as_ref().map_or(attempt.circle, at_now)?;
        Some(watched.herding()?.grounds().circle_at(at))
    });
    let Some(circle) = on_farm.or(in_a_trial).or_else(|| watched.meadow.as_ref()?.pasture().threat()) else {
        return;
    };
    let any_flee = watched.simulation().is_some_and(|simulation| simulation.has_any::<Flee>());
    alarm.smooth_nudge(&f32::from(any_flee), 8.0, time.delta_secs());

    let trail = watched.farm.iter().flat_map(|farm| &farm.raid_state().trail);
    for &(at, _) in trail.filter(|(at, _)| at.distance(circle.at) > circle.radius / 2.0) {
        canvas.wrapped(at, circle.radius, |canvas, at| {
            canvas.lay(
                Stamp::shape(Shape::Glow, at, Vec2::splat(circle.radius * 0.8), faded(DOOM, 0.3)).unlit(),
            );
        });
    }
    // It stays big enough to find, however far out the view is.
    let (radius, line) = (circle.radius.max(5.0 / canvas.scale), line_width(&canvas));
    let ripple = (canvas.time * 0.8).fract() * canvas.motion;
    canvas.wrapped(circle.at, circle.safe_distance.max(radius * 1.3), |canvas, at| {
        paint_doom(canvas, at, radius);
        canvas.lay(
            Stamp::ring(at, radius * (1.05 + ripple * 0.22), line / 2.0, faded(WHITE, 0.55 * (1.0 - ripple)))
                .unlit(),
        );
        if *alarm > 0.02 {
            canvas.lay(Stamp::ring(at, circle.safe_distance, line / 2.0, faded(DOOM, 0.35 * *alarm)).unlit());
        }
    });
}
