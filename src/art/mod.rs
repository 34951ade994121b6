//! The pictures and colours that the field and the panels share.
//!
//! Each picture is a constant, such as [`ICON_CLOSE`], so code that names a missing one does not compile.

mod atlas;
pub mod palette;

pub use atlas::{Atlas, FIRST_PICTURES, MIP_LEVELS, strip};
use bevy::prelude::*;

/// Where a picture is in the atlas, in pixels.
pub struct Cutout {
    name: &'static str,
    pub corner: [u32; 2],
    pub size: [u32; 2],
    pub anchor: [f32; 2],
    /// Pixels for each field unit.
    pub density: f32,
    /// Where its bytes start, in its file.
    start: usize,
}

// The generated anchors may happen to look like well-known constants.
#[allow(clippy::approx_constant)]
mod generated {
    use super::{Cutout, Picture};
    include!(concat!(env!("OUT_DIR"), "/pictures.rs"));
}
pub use generated::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Picture(u32);

impl Picture {
    pub fn find(name: &str) -> Option<Self> {
        CUTOUTS.binary_search_by_key(&name, |cutout| cutout.name).ok().map(|index| Self(index as u32))
    }

    /// For a name that comes from the data. One that is missing shows as a warning sign. A test makes sure that none is.
    pub fn named(name: &str) -> Self {
        Self::find(name).unwrap_or(ICON_WARNING)
    }

    /// Its place in [`CUTOUTS`].
    pub fn index(self) -> u32 {
        self.0
    }

    /// In field units.
    pub fn size(self) -> Vec2 {
        let cutout = &CUTOUTS[self.0 as usize];
        UVec2::from(cutout.size).as_vec2() / cutout.density
    }

    pub fn uv(self) -> Rect {
        let Cutout { corner, size, .. } = CUTOUTS[self.0 as usize];
        let share = |pixels: UVec2| pixels.as_vec2() / UVec2::from(ATLAS_SIZE).as_vec2();
        Rect { min: share(corner.into()), max: share(UVec2::from(corner) + UVec2::from(size)) }
    }
}

/// The data names its pictures with strings that it puts together.
impl From<String> for Picture {
    fn from(name: String) -> Self {
        Self::named(&name)
    }
}
