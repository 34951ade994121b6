//! Turning the pointer and the keys into commands.

mod camera;
mod farm;
mod keys;
mod meadow;
mod pointer;
mod select;

use bevy::prelude::*;
pub use farm::{Seed, Tool, tile_under};
pub use keys::CONTROLS;
pub use meadow::Brush;
pub use pointer::{Pointer, Stroke};
pub use select::Selection;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        pointer::plugin,
        camera::plugin,
        keys::plugin,
        select::plugin,
        meadow::plugin,
        farm::plugin,
    ));
}
