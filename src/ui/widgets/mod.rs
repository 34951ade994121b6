//! The few widgets that every panel is made of.

mod button;
mod cards;
mod gestures;
mod pictures;
pub mod prompts;
pub mod room;
mod rows;

pub use bevy_egui::{
    EguiContexts,
    egui::{self, Align2, RichText, Ui, vec2 as points},
};
pub use button::{Button, is_first_click, tool_button};
pub use cards::{
    Dialog, card, focused, is_cramped, is_narrow, is_short, is_small, is_stubby, is_tight, is_upright,
    on_screen, on_the_field, scrolling, well,
};
pub use gestures::{paint_arrow, paint_hand, paint_herding};
pub use pictures::{
    amounts, bar, duration, fading, kilos, ordinal, outlined_text, paint_badge, paint_picture, paint_stars,
    picture,
};
pub use prompts::{for_device, key_for, with_key};
pub use room::{anchored, docked};
pub use rows::{beside, both_ends, captioned, entry, list_item, row, section, tabs, words};

pub use super::theme::*;
pub use crate::sim::toml_text::grouped;
