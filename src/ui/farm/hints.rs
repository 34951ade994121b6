//! Pointing at what a goal or a lesson is about.

use bevy::prelude::*;
use bevy_egui::egui::Context;

use crate::{
    play::Viewport,
    sim::{base::TILE, content::Aim, farm::Farm, rabbit::RabbitState, raid::Raider},
    ui::widgets::*,
};

/// The ground under the units that are meant.
pub(super) fn area_of(aim: Aim, farm: &Farm) -> Option<Rect> {
    let (Aim::Unit(design) | Aim::Swipe(design)) = aim else { return None };
    let areas = farm.units().filter(|seen| seen.unit.design == design).map(|seen| seen.unit.area());
    areas.reduce(|all, area| all.union(area))
}

pub(super) fn point_at(aim: Aim, context: &Context, farm: &Farm, viewport: &Viewport) {
    let place = |at: Vec2| on_screen(context, viewport, at);
    let above = |area: Rect| paint_arrow(context, place(Vec2::new(area.center().x, area.min.y - TILE * 0.4)));
    match aim {
        Aim::Shop => {}
        Aim::Unit(_) => area_of(aim, farm).into_iter().for_each(above),
        Aim::Swipe(_) => {
            let Some(area) = area_of(aim, farm) else { return };
            let reach = Vec2::X * (area.half_size().x + TILE / 3.0);
            paint_hand(context, place(area.center() - reach), place(area.center() + reach));
        }
        Aim::Rabbit => {
            let hutch = farm.hutch().center();
            let places = farm.all::<Raider, RabbitState>().into_iter().map(|(_, rabbit, _)| rabbit.at);
            let Some(rabbit) = places.min_by_key(|at| at.distance(hutch) as u32) else {
                return above(farm.hutch());
            };
            paint_herding(context, viewport, rabbit, hutch);
        }
    }
}
