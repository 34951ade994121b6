//! Showing how: an arrow at the thing, or a hand that makes the gesture.

use bevy::math::{
    Vec2,
    curve::{Curve, SmoothStepCurve},
};
use bevy_egui::egui::{self, Align2, Color32, Context, Pos2, vec2 as points};

use super::{GOLD, INK, fading, on_screen, on_the_field, paint_picture};
use crate::{art, play::Viewport, sim::base::TILE};

/// A hand that comes up behind a rabbit, and the way from there to the hutch.
pub fn paint_herding(context: &Context, viewport: &Viewport, rabbit: Vec2, hutch: Vec2) {
    let along = |distance: f32| {
        on_screen(context, viewport, rabbit + (hutch - rabbit).normalize_or_zero() * distance)
    };
    paint_dots(context, along(TILE * 0.7), along((rabbit.distance(hutch) - TILE * 1.4).max(TILE * 0.7)));
    paint_hand(context, along(-TILE * 2.4), along(-TILE));
}

/// From 0 to 1 every `seconds`, or halfway for good with reduced motion.
fn phase(context: &Context, seconds: f64) -> f32 {
    let is_calm = context.global_style().animation_time == 0.0;
    if is_calm { 0.5 } else { (context.input(|input| input.time) / seconds).fract() as f32 }
}

/// A bobbing arrow whose tip is just above `tip`.
pub fn paint_arrow(context: &Context, tip: Pos2) {
    let bob = (phase(context, 0.63) * std::f32::consts::PI).sin() * 9.0;
    let area = Align2::CENTER_BOTTOM.anchor_size(tip - points(0.0, 2.0 + bob), points(38.0, 38.0));
    paint_picture(&on_the_field(context), art::ICON_ARROW, area, Color32::WHITE);
}

pub fn paint_hand(context: &Context, from: Pos2, to: Pos2) {
    let way = phase(context, 1.5);
    let fingertip = from.lerp(to, SmoothStepCurve.sample_clamped(way));
    let area = egui::Rect::from_min_size(fingertip - points(8.0, 6.0), points(46.0, 46.0));
    let tint = fading((way.min(1.0 - way) * 7.0).min(1.0));
    paint_picture(&on_the_field(context), art::ICON_HAND, area, tint);
}

/// Dots that march towards `to`.
fn paint_dots(context: &Context, from: Pos2, to: Pos2) {
    const GAP: f32 = 16.0;
    let (painter, step, shift) = (on_the_field(context), (to - from).normalized() * GAP, phase(context, 0.5));
    for dot in 0..(from.distance(to) / GAP) as u32 {
        painter.circle(from + step * (dot as f32 + shift), 3.2, GOLD, (1.2, INK));
    }
}
