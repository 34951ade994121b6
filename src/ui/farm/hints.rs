//! Showing how: an arrow at the thing, or a hand that makes the gesture.

use bevy::prelude::*;
use bevy_egui::egui::{Color32, Context, Pos2};

use crate::{
    art,
    play::Viewport,
    sim::{
        base::TILE,
        content::{Aim, Design, Id},
        farm::Farm,
        rabbit::RabbitState,
        raid::Raider,
    },
    ui::widgets::*,
};

pub(super) fn point_at(aim: Aim, context: &Context, farm: &Farm, viewport: &Viewport) {
    let place = |at: Vec2| on_screen(context, viewport, at);
    let above = |area: Rect| paint_arrow(context, place(Vec2::new(area.center().x, area.min.y - TILE * 0.4)));
    let ground_under = |design: Id<Design>| {
        let areas = farm.units().filter(|seen| seen.unit.design == design).map(|seen| seen.unit.area());
        areas.reduce(|all, area| all.union(area))
    };
    match aim {
        Aim::Shop => {}
        Aim::Unit(design) => ground_under(design).into_iter().for_each(above),
        Aim::Swipe(design) => {
            let Some(area) = ground_under(design) else { return };
            let reach = Vec2::X * (area.half_size().x + TILE / 3.0);
            paint_hand(context, place(area.center() - reach), place(area.center() + reach));
        }
        Aim::Rabbit => {
            let hutch = farm.hutch().center();
            let places = farm.all::<Raider, RabbitState>().into_iter().map(|(_, rabbit, _)| rabbit.at);
            let Some(rabbit) = places.min_by_key(|at| at.distance(hutch) as u32) else {
                return above(farm.hutch());
            };
            let along = |distance: f32| place(rabbit + (hutch - rabbit).normalize_or_zero() * distance);
            paint_dots(
                context,
                along(TILE * 0.7),
                along((rabbit.distance(hutch) - TILE * 1.4).max(TILE * 0.7)),
            );
            paint_hand(context, along(-TILE * 2.4), along(-TILE));
        }
    }
}

/// From 0 to 1 every `seconds`, or halfway for good with reduced motion.
fn phase(context: &Context, seconds: f64) -> f32 {
    let is_calm = context.global_style().animation_time == 0.0;
    if is_calm { 0.5 } else { (context.input(|input| input.time) / seconds).fract() as f32 }
}

/// A bobbing arrow whose tip is just above `tip`.
pub(super) fn paint_arrow(context: &Context, tip: Pos2) {
    let bob = (phase(context, 0.63) * std::f32::consts::PI).sin() * 9.0;
    let area = Align2::CENTER_BOTTOM.anchor_size(tip - points(0.0, 2.0 + bob), points(38.0, 38.0));
    paint_picture(&on_the_field(context), art::ICON_ARROW, area, Color32::WHITE);
}

fn paint_hand(context: &Context, from: Pos2, to: Pos2) {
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
