//! The list of stamps that makes up a frame.

use bevy::prelude::*;
use bytemuck::{Pod, Zeroable};

use super::{Layer, specks::Specks};
use crate::{
    art::{
        self, Picture,
        palette::{Rgba, WHITE},
    },
    play::{Frame, Orientation, Settings, Viewport},
    sim::{content::Season, field::Field},
};

/// Marks a stamp that keeps its colours at night.
const UNLIT: u32 = 0x8000;
/// Above that is a byte for how much lamplight falls on it.
const LAMPLIGHT_SHIFT: u32 = 16;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Canvas>();
    app.add_systems(Update, begin_frame.in_set(Frame::Paint).before(Layer::Ground));
    app.add_systems(
        Update,
        (|mut canvas: ResMut<Canvas>| canvas.settle()).after(Layer::Standing).before(Layer::Air),
    );
}

/// One instance, laid out as `canvas.wgsl` reads it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Stamp {
    pub at: Vec2,
    scale: Vec2,
    angle: f32,
    tint: Rgba,
    picture: u32,
}

#[derive(Clone, Copy)]
pub enum Shape {
    Box = art::MOST_PICTURES as isize,
    Disc,
    Ring,
    /// Fades out towards its edge.
    Glow,
    /// Fades out towards its middle.
    Halo,
}

impl Stamp {
    #[inline]
    pub fn new(picture: impl Into<Picture>, at: Vec2) -> Self {
        Self { at, scale: Vec2::ONE, angle: 0.0, tint: WHITE, picture: picture.into().index() }
    }

    pub fn shape(shape: Shape, at: Vec2, half_size: Vec2, tint: Rgba) -> Self {
        Self { at, scale: half_size, angle: 0.0, tint, picture: shape as u32 }
    }

    pub fn fill(area: Rect, tint: Rgba) -> Self {
        Self::shape(Shape::Box, area.center(), area.half_size(), tint)
    }

    pub fn ring(at: Vec2, radius: f32, thickness: f32, tint: Rgba) -> Self {
        Self { angle: thickness / radius, ..Self::shape(Shape::Ring, at, Vec2::splat(radius), tint) }
    }

    pub fn stretched(self, by: Vec2) -> Self {
        Self { scale: self.scale * by, ..self }
    }

    pub fn scaled(self, by: f32) -> Self {
        self.stretched(Vec2::splat(by))
    }

    /// Pictures face right. This mirrors one whose `direction` is to the left.
    pub fn facing(self, direction: f32) -> Self {
        self.stretched(Vec2::new(1.0_f32.copysign(direction), 1.0))
    }

    pub fn turned(self, angle: f32) -> Self {
        Self { angle, ..self }
    }

    pub fn moved(self, by: Vec2) -> Self {
        Self { at: self.at + by, ..self }
    }

    pub fn tinted(self, tint: Rgba) -> Self {
        Self { tint, ..self }
    }

    /// From 0 for none to 1. The brighter of two lamps wins.
    pub fn in_lamplight(self, share: f32) -> Self {
        let picture =
            (self.picture % (1 << LAMPLIGHT_SHIFT)) | u32::from((share * 255.0) as u8) << LAMPLIGHT_SHIFT;
        Self { picture: picture.max(self.picture), ..self }
    }

    pub fn unlit(self) -> Self {
        Self { picture: self.picture | UNLIT, ..self }
    }
}

#[derive(Resource, Default)]
pub struct Canvas {
    /// Back to front.
    pub stamps: Vec<Stamp>,
    standing: Vec<(f32, Stamp)>,
    pub(super) specks: Specks,
    /// The colour that the daylight gives to everything.
    pub light: Vec3,
    /// How far the night has fallen, from 0 to 1.
    pub night: f32,
    /// The colour behind every stamp, in this light.
    pub ground: Vec3,
    /// It decides the season.
    pub day: u32,
    /// Seconds of game time, for animation.
    pub time: f32,
    /// 1, or 0 with reduced motion.
    pub motion: f32,
    /// As it is shown, like `visible` and every stamp.
    pub field: Field,
    pub orientation: Orientation,
    pub visible: Rect,
    /// Points on screen for each field unit.
    pub scale: f32,
    pub has_specks: bool,
}

impl Canvas {
    pub fn begin(&mut self, viewport: &Viewport) {
        self.stamps.clear();
        self.specks.clear();
        (self.field, self.visible, self.scale, self.light) =
            (viewport.orientation.size().into(), viewport.visible(), viewport.scale(), Vec3::ONE);
        self.orientation = viewport.orientation;
        (self.night, self.day, self.has_specks) = (0.0, 1, viewport.has_specks());
        self.ground = self.grass();
    }

    pub fn season(&self) -> &'static Season {
        Season::on(self.day).get()
    }

    pub fn grass(&self) -> Vec3 {
        Vec4::from(self.season().grass.map(f32::from)).truncate() / 255.0
    }

    /// Over everything so far.
    #[inline]
    pub fn lay(&mut self, stamp: Stamp) {
        self.stamps.push(stamp);
    }

    /// In front of whatever stands further up the field than `depth`.
    #[inline]
    pub fn stand(&mut self, depth: f32, stamp: Stamp) {
        self.standing.push((depth, stamp));
    }

    /// Sorts what is standing, and lays it down.
    pub fn settle(&mut self) {
        self.standing.sort_by(|a, b| a.0.total_cmp(&b.0));
        self.stamps.extend(self.standing.drain(..).map(|(_, stamp)| stamp));
    }

    /// A quick first test for a crowd: whether anything this near a place could show, on either side of the wrap.
    pub fn might_show(&self, radius: f32) -> impl Fn(Vec2) -> bool + Copy + use<> {
        let (middle, reach, size) =
            (self.visible.center(), self.visible.half_size() + radius, self.field.size());
        move |at| {
            let gap = (at - middle).abs();
            let is_near = gap.min(size - gap).cmple(reach);
            is_near.x & is_near.y
        }
    }

    /// Where a place of the simulation is shown.
    #[inline]
    pub fn show(&self, at: Vec2) -> Vec2 {
        self.orientation.show(at)
    }

    /// Calls `paint` for each place where a thing shows: none if it is out of view, and up to four if it
    /// straddles the field's edges.
    #[inline]
    pub fn wrapped(&mut self, at: Vec2, radius: f32, mut paint: impl FnMut(&mut Self, Vec2)) {
        let (at, size, view) = (self.show(at), self.field.size(), self.visible.inflate(radius));
        if at.cmpge(Vec2::splat(radius)).all() && at.cmple(size - radius).all() {
            if view.contains(at) {
                paint(self, at);
            }
            return;
        }
        let on_field = Rect { min: Vec2::ZERO, max: size }.inflate(radius).intersect(view);
        for shift in [-1.0, 0.0, 1.0].into_iter().flat_map(|x| [-1.0, 0.0, 1.0].map(|y| Vec2::new(x, y))) {
            if on_field.contains(at + shift * size) {
                paint(self, at + shift * size);
            }
        }
    }

    /// A wave from -1 to 1, at `hertz`, that reduced motion flattens.
    pub fn wave(&self, hertz: f32, offset: f32) -> f32 {
        ((self.time * hertz + offset) * std::f32::consts::TAU).sin() * self.motion
    }
}

fn begin_frame(
    mut canvas: ResMut<Canvas>,
    viewport: Res<Viewport>,
    time: Res<Time>,
    settings: Res<Settings>,
) {
    canvas.begin(&viewport);
    (canvas.time, canvas.motion) = (time.elapsed_secs_wrapped(), settings.motion());
}

/// A number from 0 to 1 that is always the same for `key`, for scattering things that need no simulation.
#[inline]
pub(super) fn noise(key: u32) -> f32 {
    let mixed = (key ^ (key >> 15)).wrapping_mul(0x9e37_79b1);
    ((mixed ^ (mixed >> 13)).wrapping_mul(0x85eb_ca6b) >> 8) as f32 / (1 << 24) as f32
}
