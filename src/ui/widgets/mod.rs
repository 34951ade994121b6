//! The few widgets that every panel is made of.

mod cards;
mod pictures;
mod push;

pub use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2, RichText, Ui, vec2 as points},
};
pub use cards::{Dialog, anchored, card, is_narrow, is_short, on_screen, on_the_field, row, well};
pub use pictures::{amounts, bar, duration, fading, outlined_text, paint_badge, paint_picture, picture};
pub use push::Push;

pub use super::theme::*;
pub use crate::sim::toml_text::grouped;
