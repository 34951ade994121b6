//! A tame rabbit's name, over its head while it is pointed at or on parade.

use bevy::prelude::*;

use crate::{
    play::{Ceremony, Pointer, Viewport},
    sim::{base::TILE, farm::Farm},
    ui::widgets::*,
};

pub(in crate::ui) fn show(
    mut contexts: EguiContexts,
    (farm, viewport): (Res<Farm>, Res<Viewport>),
    (pointer, ceremony): (Res<Pointer>, Res<Ceremony>),
) -> Result {
    let context = contexts.ctx_mut()?;
    let tag = |name: &str, at: Vec2| {
        outlined_text(
            &on_the_field(context),
            on_screen(context, &viewport, at),
            Align2::CENTER_BOTTOM,
            name,
            if is_small(context) { 12.0 } else { 17.0 },
            egui::Color32::WHITE,
        );
    };
    if ceremony.act.is_some() {
        let marchers = farm.own_rabbits();
        for ((somebody, along), above) in
            marchers.iter().zip(ceremony.parade(marchers.len())).zip([80.0, 112.0].iter().cycle())
        {
            tag(&somebody.name, Vec2::new(along * viewport.field.width, farm.map().road_y - above));
        }
    } else if let Some(at) = pointer.over_field.filter(|_| !farm.is_being_raided()) {
        let near = farm.helpers().into_iter().filter(|helper| helper.at.distance(at) < TILE / 2.0);
        if let Some(helper) = near.min_by_key(|helper| helper.at.distance(at) as u32) {
            tag(&helper.somebody.name, helper.at - Vec2::Y * 50.0);
        }
    }
    Ok(())
}
