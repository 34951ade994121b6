//! Showing the field. Nothing here is an entity: each frame, systems stamp pictures onto the [`Canvas`].

mod art;
mod canvas;
mod circle;
mod effects;
mod ground;
mod guides;
mod meadow;
pub mod palette;
mod passes;
mod rabbits;
mod render;
mod scenery;
mod sky;
mod travellers;
mod units;
mod viewport;

pub use art::{Atlas, Picture};
use bevy::prelude::*;
pub use canvas::{Canvas, Shape, Stamp};
pub use effects::Floaters;
pub use viewport::Viewport;

use crate::game::Frame;

pub(super) fn plugin(app: &mut App) {
    app.configure_sets(
        Update,
        (Layer::Ground, Layer::Flat, Layer::Standing, Layer::Air, Layer::Top).chain().in_set(Frame::Paint),
    );
    app.add_plugins((
        art::plugin,
        viewport::plugin,
        canvas::plugin,
        passes::plugin,
        render::plugin,
        ground::plugin,
        scenery::plugin,
        meadow::plugin,
    ));
    app.add_plugins((
        units::plugin,
        travellers::plugin,
        effects::plugin,
        sky::plugin,
        guides::plugin,
        circle::plugin,
    ));
}

/// From back to front.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Layer {
    Ground,
    /// Whatever lies on the grass.
    Flat,
    /// Whatever stands on it. These are sorted by depth when the layer is done.
    Standing,
    Air,
    Top,
}
