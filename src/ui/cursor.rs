//! Showing where a key or a gamepad will press: a ring round the button, or else a hand.

use bevy::prelude::*;

use super::widgets::*;
use crate::{
    art,
    play::{Pointer, Watched},
};

pub(super) fn show(mut contexts: EguiContexts, pointer: Res<Pointer>, watched: Watched) -> Result {
    let context = contexts.ctx_mut()?;
    let Some(at) = pointer.on_screen.filter(|_| pointer.device.is_steered()) else { return Ok(()) };
    let painter = context.layer_painter(egui::LayerId::new(egui::Order::Debug, egui::Id::new("cursor")));
    if let Some(button) = focused(context) {
        // Bright on dark, so that it shows on any background and to any eye.
        for (gap, stroke) in [(-1.0, (7.5, INK)), (1.0, (4.0, CARROT))] {
            painter.rect_stroke(
                button.interact_rect.expand(gap),
                11.0 + gap,
                stroke,
                egui::StrokeKind::Outside,
            );
        }
    } else if !watched.is_all_herding() || pointer.over_field.is_none() {
        let fingertip = egui::pos2(at.x, at.y) / context.zoom_factor();
        let area = egui::Rect::from_min_size(fingertip - points(6.0, 4.0), egui::Vec2::splat(34.0));
        paint_picture(&painter, art::ICON_HAND, area, egui::Color32::WHITE);
    }
    Ok(())
}
