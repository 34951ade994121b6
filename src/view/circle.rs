//! The blue circle of doom.

use bevy::prelude::*;

use super::{Canvas, Shape, Stamp};
use crate::{
    art::palette::{DOOM, WHITE, faded},
    play::Watched,
    sim::rabbit::Flee,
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

pub(super) fn paint_circle(
    watched: Watched,
    time: Res<Time>,
    mut canvas: ResMut<Canvas>,
    mut alarm: Local<f32>,
) {
    let on_farm = watched.farm.as_ref().and_then(|farm| farm.circle());
    let Some(circle) = on_farm.or_else(|| watched.meadow.as_ref()?.pasture().threat()) else { return };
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
